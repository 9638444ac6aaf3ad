import { describe, expect, test } from 'vitest';
import { fixed, fixes, HEADER, lintText, reports, STEPS } from './marked';

const sound = (rest) => `## Steps\n\n${STEPS}\n${rest}`;
const lacking = (rest) => `## «Steps»\n\n${STEPS}\n${rest}`;

describe('a workflow, as against reference material', () => {
  reports('missing-failure-modes', [
    '## «Step 1: Read»\n\nRead it.\n\n## Step 2: Sum\n\nSum it.',
    `1. «Read the CSV.»\n2. Write the total.\n3. Check it.`,
    '## «工作流程»\n\n### 1. 读取\n\n读取文件。\n\n### 2. 汇总\n\n写出总额。',
    '«First read the CSV.» Then sum each month. Finally, write the report.',
    '## «Workflow»\n\n```\n1. Read\n2. Sum\n3. Report\n```',
    `## Best practices\n\n${STEPS}`,
    `## Examples\n\n${STEPS}`,
    '## Columns\n\n1. Net amount\n2. Due date\n3. Currency',
    '## 设计原则\n\n1. 使用整数\n2. 保留原文件\n3. 记录汇率',
    'Amounts are in cents. Use ISO dates.',
    '',
  ]);
});

describe('missing-failure-modes', () => {
  reports('missing-failure-modes', [
    ...[
      'If the script fails, show the bad row.',
      'Ask for the path if the file is not found.',
      'If no invoice matches, say so.',
      'On error, stop.',
      'If a row has no amount, stop and show it.',
      'Rates missing → use last month’s.',
      'Fall back to the cached rates.',
      'For errors, read the [troubleshooting guide](t.md) in t.md.',
      '| Error | Fix |\n|---|---|\n| E2 | Log in |',
      '## Troubleshooting\n\nA locked file means that Excel has it open.',
      '```bash\n# if the upload fails, run it again\nupload\n```',
      '脚本失败时，展示出错的行。',
      '如果找不到文件，询问用户。',
      '行数不一致：停止并列出缺少的发票。',
    ].map(sound),
    ...[
      '',
      '## Error handling\n\nTODO',
      '## Error handling\n\nTBD: write this part later',
      '## 异常处理\n',
      '| Error | Fix |\n|---|---|',
      'List the failed payments.',
      '没有口径的数字就只是噪声。',
      'If the user wants a chart, draw one.',
      'Use this skill when the totals are wrong.',
      '当用户遇到对账错误时激活此技能。',
    ].map(lacking),
  ]);

  const blanks = '[TODO: what to try first] | [TODO: what to do if that fails too] |';
  const head = '| Symptom | First remedy | Fallback |\n| --- | --- | --- |';
  const calls =
    '1. Run `python scripts/total.py a.csv`.\n2. Run `curl https://a.io/x`.\n3. Run:\n\n   ```sh\n   cd out\n   git push\n   python scripts/total.py b.csv\n   ```\n';
  fixes('missing-failure-modes', [
    [
      `# T\n\n### Steps\n\n${calls}\n### Notes\n`,
      `# T\n\n### Steps\n\n${calls}\n### If something fails\n\n${head}\n| \`total.py\` exits with an error | ${blanks}\n| \`curl a.io\` times out or is refused | ${blanks}\n| \`git push\` fails or is not installed | ${blanks}\n\n### Notes\n`,
    ],
    [
      sound('## Error handling\n\nTODO'),
      sound(`## Error handling\n\nTODO\n\n${head}\n| [TODO: what can go wrong] | ${blanks}\n`),
    ],
    [
      sound('```\nunclosed'),
      sound(`\`\`\`\nunclosed\n\`\`\`\n\n## If something fails\n\n${head}\n| [TODO: what can go wrong] | ${blanks}\n`),
    ],
  ]);

  test("keeps the skill's line ends and language, whatever the reader's", () => {
    const skill = `${HEADER}## 步骤\n\n1. 读取文件\n2. 运行 \`./scripts/sum.sh\` 汇总金额\n`.replaceAll('\n', '\r\n');
    const table =
      '| 症状 | 首选处理 | 兜底方案 |\r\n| --- | --- | --- |\r\n| `sum.sh` 报错退出 | [待填：先怎么处理] | [待填：仍然失败时怎么办] |';
    expect(fixed('missing-failure-modes', skill)).toBe(`${skill}\r\n## 失败处理\r\n\r\n${table}\r\n`);
  });

  test('offers what lessons know, as plain cells', () => {
    const knownFailures = ([command]) => [
      { symptom: `${command}\nhangs`, remedy: 'Run `a | b` <!-- ![x](y)', source: 'L' },
    ];
    expect(fixed('missing-failure-modes', `## Steps\n\n${calls}`, { knownFailures })).toContain(
      '| python scripts/total.py b.csv hangs | Run `a \\| b` \\<!-- !\\[x](y) | Stop and tell the user. |\n',
    );
  });

  test('marks each blank as a tab stop', () => {
    const { findings } = lintText(HEADER + sound(''));
    const [edit] = findings.find(({ rule }) => rule === 'missing-failure-modes').fixes()[0].edits;
    expect(edit.blanks.map(({ start, end }) => edit.text.slice(start, end))).toEqual(edit.text.match(/\[TODO.*?\]/g));
  });
});

describe('missing-blacklist', () => {
  reports('missing-blacklist', [
    ...[
      "Never edit the CSV. Don't guess an amount. You must not round.",
      'Do NOT:\n\n- Edit the CSV\n- Guess',
      '## Anti-patterns\n\n- Rounding early',
      '- ❌ Rounding early\n- ❌ Guessing',
      "| Do | Don't |\n|---|---|\n| Sum | Guess |",
      '不要修改原文件。禁止猜测金额。不得先取整。',
      '## 红线\n\n- 修改原文件',
    ].map(sound),
    ...[
      '',
      'Never edit the CSV.',
      '## Never\n',
      'Totals do not include tax. Old rates never change. Sort first to avoid gaps.',
      'Say "do not pay" or "never mind the fee".',
      '问用户要不要图表。先排序，以避免遗漏。',
    ].map(lacking),
  ]);

  const instead = 'Instead, [TODO: what to do instead].';
  const open = `- Never [TODO: what the agent must not do]. ${instead}\n`;
  fixes('missing-blacklist', [
    [
      sound('Run `git push --force origin main`.\n'),
      sound(
        `Run \`git push --force origin main\`.\n\n## Never\n\n- Never run \`git push --force\` without the user's yes. ${instead}\n${open}${open}`,
      ),
    ],
  ]);
});

describe('unfilled-template', () => {
  reports('unfilled-template', [
    'If «[TODO: condition]», then [TODO: action].',
    '---\nname: example\ndescription: "Totals invoices. «[TODO: when]»"\n---\n',
    '如果«[待填：条件]»，则重试。',
    '| a | b |\n|---|---|\n| x | «[TODO: one]» |\n| y | [TODO: two] |',
    'Search for `[TODO: x]` and TODO comments.',
    '```\n[TODO: x]\n```',
  ]);

  const bare = HEADER + sound('Run `rm -rf data`. Retry if needed.\n');
  const scoreOf = (text) => lintText(text).score;
  test.each(['missing-failure-modes', 'missing-blacklist', 'vague-wording'])(
    'the template for %s earns nothing until it is filled in',
    (rule) => {
      const inserted = fixed(rule, bare);
      expect(scoreOf(inserted)).toEqual(scoreOf(bare));
      const filled = inserted.replace(/\[TODO.*?\]/g, 'ask for a new export');
      expect(scoreOf(filled).points).toBeGreaterThan(scoreOf(bare).points);
    },
  );

  test('says what is left', () => {
    const { findings } = lintText(fixed('missing-failure-modes', HEADER + sound('')));
    expect(findings.filter(({ rule }) => rule === 'unfilled-template').map(({ message }) => message)).toEqual([
      expect.stringContaining(
        '3 blanks are left to fill in (what can go wrong; what to try first; what to do if that fails too)',
      ),
    ]);
  });
});
