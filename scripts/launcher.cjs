#!/usr/bin/env node
// Becomes dist/cli.js. Compiling is half the time of linting one skill, so `lint` has a bundle of its own, with the
// bytecode that the build saved from a run. Another version of Node rejects the bytecode and compiles as usual.
if (process.argv[2] === 'lint') {
  const { existsSync, readFileSync, writeFileSync } = require('node:fs');
  const { Script } = require('node:vm');
  // V8 compiles a pattern twice, to interpret it first. Ours are large and soon used again. The change of flag comes
  // before the bytecode is read, which must match it, and after Node's own modules have been read from theirs.
  for (const name of ['child_process', 'crypto', 'os', 'worker_threads']) require(`node:${name}`);
  require('node:v8').setFlagsFromString('--no-regexp-tier-up');
  const [filename, bytecode] = [`${__dirname}/cli/lint.js`, `${__dirname}/cli/lint.bytecode`];
  const script = new Script(`(function (require, __filename) {${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  if (process.env.SKILLGAUGE_SAVE_BYTECODE)
    process.on('exit', () => writeFileSync(bytecode, script.createCachedData()));
  // Node's own modules alone: js-yaml would load an optional parser wherever it found one.
  script.runInThisContext()((name) => require(name.replace(/^(node:)?/, 'node:')), filename);
} else {
  import('./cli/main.mjs');
}
