import fc from 'fast-check';

const margins = ['', '', '', '', '  ', '   ', '    ', '\t', '> ', '- ', '1. ', '2) ', '4. ', '   - '];
const lines = [
  ...[
    '',
    '',
    '',
    '# Title',
    '## Steps',
    '## Step 1: Read',
    '### Step 3',
    '## 第二步：汇总',
    '### 2.1 Sum',
    '---',
    '===',
  ],
  ...[
    '```',
    '```bash',
    '````',
    '~~~',
    '<!--',
    '-->',
    '<pre>',
    '</pre>',
    '<rules>',
    '[d]: e.md',
    '| a | b |',
    '|---|---|',
  ],
  ...[
    '**Step 2:** Sum `a|b`.',
    'See [x](y.md), [r][d] and ![i](z).',
    'Go to step 9. 跳到第十步。',
    '🎉 *Retry* as needed.',
  ],
  ...[
    'git push --force',
    'Run `rm -rf data`.',
    '必要时重试，尽量简短。',
    '[TODO: more]',
    'a\\',
    '`',
    'Write the report.',
  ],
  'A line that breaks.  ',
];

/** Markdown whose blocks open, nest and stay unclosed in every way. */
export const markdown = fc
  .tuple(
    fc.array(fc.tuple(fc.constantFrom(...margins), fc.constantFrom(...lines)), { maxLength: 40, size: 'max' }),
    fc.constantFrom('\n', '\n', '\r\n'),
  )
  .map(([rows, eol]) => rows.map(([margin, line]) => margin + line).join(eol));

/** `FUZZ_RUNS=50000` makes a long fuzz of the same properties. */
export const fuzzing = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
