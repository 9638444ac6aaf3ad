// Runs a TypeScript script that imports the source, which Node 20 cannot do by itself.
//   node scripts/run.mjs SCRIPT [ARGUMENT…]
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';

const [script] = process.argv.splice(2, 1);
const { outputFiles } = await build({
  entryPoints: [script],
  bundle: true,
  platform: 'node',
  packages: 'external',
  external: ['#fast-parser'],
  // It can only be imported, so it is bundled.
  alias: { 'string-argv': './node_modules/string-argv/index.js' },
  define: { 'import.meta.url': JSON.stringify(import.meta.url) },
  write: false,
});
compileFunction(outputFiles[0].text, ['require'], { filename: script })(createRequire(import.meta.url));
