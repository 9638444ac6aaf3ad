import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { noticesOf } from './notices.mjs';
import { satteriWasm } from './satteri-wasm.mjs';

/** Changes with whatever could change a finding, so that no build reads another's lint cache. */
const buildId = globSync([
  'package.json',
  'package-lock.json',
  '{rubric,workspace,library,app/linting,cli/linting}/**/*.ts',
])
  .sort()
  .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
  .digest('hex');

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  metafile: true,
  logLevel: 'warning',
  define: { 'process.env.SKILLGAUGE_BUILD': JSON.stringify(buildId) },
  // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Optional parts of just-bash: two native codecs, and a JavaScript engine that the built-in agent is not given.
  external: ['vscode', 'node-liblzma', '@mongodb-js/zstd', 'run', '#fast-parser'],
};

/** Only Sätteri's tree reader is used, so the import of its native binary can be dropped. */
const withoutNativeBinding = {
  name: 'without-native-binding',
  setup: ({ onResolve }) => onResolve({ filter: /^#binding$/ }, () => ({ external: true, sideEffects: false })),
};

/** Packages that linting seldom needs. Node scans all of a bundle at its start, so each has a file of its own. */
const RARE_PACKAGES = ['lru-cache', '@lezer/javascript', '@lezer/python', 'picomatch', 'simple-git'];
const withoutRarePackages = {
  name: 'without-rare-packages',
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(?:${RARE_PACKAGES.join('|')})$`) }, ({ path }) => ({
      path: `./packages/${path}.js`,
      external: true,
    })),
};

async function writeSchemas() {
  const { outputFiles } = await build({ ...shared, entryPoints: ['scripts/schemas.ts'], write: false });
  const module = {};
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url));
  await mkdir('dist/schemas', { recursive: true });
  for (const [name, schema] of Object.entries(module.exports.schemas)) {
    await writeFile(`dist/schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}

await rm('dist', { recursive: true, force: true });
const [, ...builds] = await Promise.all([
  writeSchemas(),
  build({
    ...shared,
    entryPoints: { extension: 'client/extension.ts', server: 'server/main.ts', lint: 'cli/linting/main.ts' },
    outdir: 'dist',
    plugins: [withoutRarePackages],
    // tinyglobby makes a `require` from it.
    define: { ...shared.define, 'import.meta.url': '__filename' },
  }),
  build({ ...shared, entryPoints: RARE_PACKAGES.map((name) => ({ in: name, out: name })), outdir: 'dist/packages' }),
  build({ ...shared, entryPoints: ['workspace/fast-parser.ts'], outdir: 'dist', plugins: [withoutNativeBinding] }),
  build({ ...shared, entryPoints: { 'document-worker': 'workspace/documents/worker.ts' }, outdir: 'dist' }),
  // Split, so that a command loads only its own code.
  build({
    ...shared,
    entryPoints: { main: 'cli/main.ts', 'editor-child': 'cli/editor-child.ts', remark: 'cli/remark/plugin.ts' },
    format: 'esm',
    splitting: true,
    outdir: 'dist/cli',
    outExtension: { '.js': '.mjs' },
    banner: {
      js: 'import{createRequire as createBundleRequire}from"node:module";const require=createBundleRequire(import.meta.url);',
    },
  }),
]);
await writeFile('dist/THIRD-PARTY-NOTICES.txt', noticesOf(builds));
await cp('cli/remark/types.d.mts', 'dist/remark.d.mts');
await cp(satteriWasm(), 'dist/satteri.wasm');
await cp('scripts/launcher.cjs', 'dist/cli.js');
