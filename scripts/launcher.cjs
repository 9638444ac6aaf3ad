#!/usr/bin/env node
// Becomes dist/cli.js. `lint` has a bundle of its own, since one file loads faster than the chunks of the others.
if (process.argv[2] === 'lint') require('./lint.js');
else if (process.argv[2] === '--editor-child') import('./cli/editor-child.mjs');
else import('./cli/main.mjs');
