import { describe, expect, test } from 'vitest';
import { skillTemplate } from '../../../app/linting/skill-template';
import { features } from '../../../rubric/instructions/kind/features';
import { translator } from '../../../rubric/language';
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
    '«Look at the invoices.» Work out which are late. Once you know, draft a reminder.',
    '«I want you to go through the invoices with me.» Point out the odd ones.',
    '«Describe the invoice:»\n\n1. Sender\n2. Amount\n3. Terms',
    '---\nname: example\ndescription: Invoices\ndisable-model-invocation: true\n---\n«Send the invoice.» One page is enough.',
    '## «Gather the invoices»\n\nAll of them.\n\n## Draft the note\n\nOne page.\n\n## Send it\n\nBy mail.',
    '«把用户给的发票翻译成中文。»先通读，再逐行翻译。',
    '---\nname: example\ndescription: Style guidelines for invoices\n---\nWrite dates in full. Keep lines short. Cut filler.',
    '## Commands\n\nThere is one.\n\n## Output\n\nJSON.\n\n## Options\n\nThere are none.',
    '---\nname: example\ndescription: Explains invoices\nargument-hint: x\n---\nAmounts are in cents.',
    'Use cents. Prefer ISO dates. Keep the currency. Name the sender.',
    `## Best practices\n\n${STEPS}`,
    `## Examples\n\n${STEPS}`,
    '## Columns\n\n1. Net amount\n2. Due date\n3. Currency',
    '## 设计原则\n\n1. 使用整数\n2. 保留原文件\n3. 记录汇率',
    'Amounts are in cents. Use ISO dates.',
    '# Sums\n\n## Commands\n\n```sh\npython scripts/sum.py a.csv\n```',
    '## Steps\n\n1. Lea el archivo de las facturas.\n2. Si falla, pida una copia para el total.\n3. Nunca edite los datos.',
    '## Steps\n\n1. ファイルを読み込む\n2. 失敗したらユーザーに知らせる\n3. 元のファイルは編集しない',
    '',
  ]);
});

test('the share of code that makes reference material is the same whatever the line ends and emoji', () => {
  const isCode = (text) => features.sourceCode(lintText(text).parsed);
  const skills = [1, 2, 3, 4, 5, 6].map(
    (lines) => `${HEADER}## Output\n\nOne table. It has totals.\n\n\`\`\`py\n${'x = 1\n'.repeat(lines)}\`\`\`\n`,
  );
  const verdicts = [0, 0, 1, 1, 1, 1];
  expect(skills.map(isCode)).toEqual(verdicts);
  const adorned = skills.map((text) => text.replaceAll('\n', '\r\n').replace('table', `table ${'🧾'.repeat(40)}`));
  expect(adorned.map(isCode)).toEqual(verdicts);
});

test.each([
  ['missing-failure-modes', 'info', sound(''), 'Nothing in this workflow'],
  ['missing-blacklist', 'info', sound(''), 'This workflow has no list'],
  ...['Run `git push`.', 'Send the invoice.', 'Call `Notion:notion-update-page`.', 'Apply the fixes.'].flatMap(
    (step) => [
      ['missing-failure-modes', 'warning', sound(`4. ${step}`), 'fails, so the agent may improvise'],
      ['missing-blacklist', 'warning', sound(`4. ${step}`), 'rules nothing out'],
    ],
  ),
  ['missing-failure-modes', 'warning', sound('4. Save it to `sum.json`.'), 'if "Save it to sum.json" fails'],
  ['missing-failure-modes', 'warning', sound('4. Delete the old `csv` files.'), 'if "Delete the old csv files" fails'],
  ['missing-failure-modes', 'info', sound('4. Run `python scripts/count.py`.'), 'plainly'],
  ['missing-failure-modes', 'info', sound('4. Follow `release.md`, then run `git push`.'), 'plainly'],
  ['missing-blacklist', 'info', sound('4. Run `git push`.\n\nReport only sums. Ask instead of guessing.'), 'no list'],
  ['missing-blacklist', 'info', sound('4. Save it to `sum.json`.'), 'This workflow has no list'],
  ['missing-failure-modes', 'warning', sound('4. Run `docker exec books sum`.'), 'if `docker exec` fails'],
  ['missing-blacklist', 'info', sound('4. Ask the user first, then run `git push`.'), 'This workflow has no list'],
  [
    'missing-failure-modes',
    'info',
    'Describe the invoice:\n\n1. Sender\n2. Amount\n3. Terms',
    'If this skill is a task',
  ],
  ['missing-blacklist', 'info', 'Describe the invoice:\n\n1. Sender\n2. Amount\n3. Terms', 'If this skill is a task'],
  [
    'missing-failure-modes',
    'info',
    sound('Exports time out. A token expires. Uploads fail.'),
    'speaks of things that go wrong',
  ],
])('%s is only as loud as it is sure: %s for %j', (rule, severity, body, words) => {
  const found = lintText(HEADER + body).findings.find((finding) => finding.rule === rule);
  expect(found).toMatchObject({ severity, message: expect.stringContaining(words) });
});

describe('missing-failure-modes', () => {
  reports('missing-failure-modes', [
    ...[
      'If the script fails, show the bad row.',
      'Ask for the path if the file is not found.',
      'If no invoice matches, say so.',
      'On error, stop the export.',
      'If a row has no amount, stop and show it.',
      'Rates missing → use last month’s.',
      'Fall back to the cached rates.',
      'For errors, read the [troubleshooting guide](t.md) in t.md.',
      '| Error | Fix |\n|---|---|\n| E2 | Log in |',
      '## Troubleshooting\n\nA locked file means that Excel has it open.',
      '```bash\n# if the upload fails, run it again\nupload\n```',
      'If there is no rate for the day, take the last one.',
      'If the export, the upload or the sum fails, show the log.',
      "If that doesn't help, restart the exporter.",
      'If a total looks off, pause and ask.',
      'If it fails, the token is old. Log in again.',
      'If no month is given, ask for one.',
      'Is the file missing? Export it again.',
      'Upload fails: fix the header.',
      '| Situation | Action |\n|---|---|\n| Upload fails | Send it by mail |',
      '## Edge cases\n\n- One row only: copy its amount',
      '## Common issues\n\n### Excel has the file open\n\nClose the workbook first.',
      '**Rate not found:**\n\n- Ask for it.',
      'If there are multiple matches, list them.',
      'Use the cached export, or stop and ask the user.',
      'Fix the bad rows and export again.',
      'The upload may be rejected. In that case, log in first.',
      'Exit code 3 means that the bank is closed; use the cached rates.',
      'When the file has no rows, tell the user.',
      'Without network access, use the cached rates.',
      'See [the guide](errors.md).',
      '上传可能被拒绝。此时先登录。',
      'If the rates file does not exist, ask for it.',
      '缺汇率时，向用户询问。',
      '腳本失敗時，顯示出錯的行。',
      '上传失败必须记录原因。',
      '无汇率表则取上月汇率。',
      'Stop on the first error in a row.',
      'If the chart tool is not found, proceed without it.',
      'If the exporter is missing, install or update it.',
      'On failure rerun the export with a smaller range.',
      'After the third try, escalate to a human.',
      'The totals should agree. If not, report the gap.',
      'Correct all errors in the ledger first.',
      'Use the old exporter only when the new one is unavailable.',
      'When more than one invoice matches, list them.',
      'On a non-zero exit, relay the message.',
      '| 输出 | 下一步 |\n|---|---|\n| `上传失败` | 让用户检查网络 |',
      '不在主分支：中止。',
      '无 Node 环境时改用 Python。',
      'Fix the rows until the totals agree.',
      'Ask the owner about anything unclear.',
      '若税号缺失，推荐人工核实。',
      'If the rates are inconsistent, defer to the bank.',
      'If the cache is available, use it; otherwise download the rates.',
      'The rates should be there; run the setup if not.',
      '没有发票则直接结束。',
      '若无汇率，提示用户补充。',
      '遇到冲突，保留较新的一行。',
      '上传失败，回到第二步。',
      '脚本失败时，展示出错的行。',
      '如果找不到文件，询问用户。',
      '行数不一致：停止并列出缺少的发票。',
      '- **Upload rejected**: run `bank login`.',
      '- Missing amount column: ask the user which one to use.',
      '- 上传被拒绝：先执行 `bank login`。',
      '没有金额列的话，问用户用哪一列。',
      'A rejected upload means that the token is old. Log in first.',
      'Recover from a rejected upload with `bank login`.',
    ].map(sound),
    ...[
      '',
      '## Error handling\n\nTODO',
      '## Error handling\n\nTBD: write this part later',
      '## 异常处理\n',
      '| Error | Fix |\n|---|---|',
      'List the failed payments.',
      '- **Failed payments**: put them last.',
      '- List the failed payments: run `bank list`.',
      'Handle failed payments with care.',
      'If the user wants a chart, mark the failed payments.',
      'If no month is given, use the last one.',
      'If the totals are wrong, nobody will trust the report.',
      'If the folder does not exist, create it.',
      'If the report already exists, update it.',
      'If unsure, take the later date.',
      'If no template is there, create one.',
      '| Severity | Meaning | Action |\n|---|---|---|\n| High | An amount is wrong | Put it first |',
      '合并不冲突的行，然后请用户过目。',
      '如果不超过十行，直接展示。',
      '## Anti-patterns\n\n| Problem | Fix |\n|---|---|\n| Long notes | Cut them |',
      '如果目录不存在，则创建。',
      '没有问题时直接说明。',
      'If no argument, use the current folder.',
      'If nothing is wrong, say so.',
      '**No exceptions:**\n\n- Round last',
      'Retry if needed.',
      'If anything goes wrong, retry.',
      'If a page breaks the house style, tidy it.',
      'If a page breaks the house style, then fix it.',
      'Check if any invoices are missing.',
      'Explain what happens when a payment fails.',
      'Ask: "What if this payment fails?"',
      '## Example\n\n> If the payment fails, show a banner.',
      '## Edge cases\n\n- Zero amounts and very long names',
      '## What to review\n\n### Error handling\n\n- Are all the errors logged?',
      '说明付款失败时会发生什么。',
      '分析异常日志时，按时间排序。',
      '如果没有特别说明，默认使用人民币。',
      '没有口径的数字就只是噪声。',
      'If the user wants a chart, draw one.',
      'Use this skill when the totals are wrong.',
      '当用户遇到对账错误时激活此技能。',
    ].map(lacking),
  ]);

  const blanks = '[TODO: what to try first] | [TODO: what to do if that fails too] |';
  const remedy = '[TODO: what to try first] | Stop and tell the user. |';
  const head = '| Symptom | First remedy | Fallback |\n| --- | --- | --- |';
  const calls =
    '1. Run `python scripts/total.py a.csv`.\n2. Run `curl https://a.io/x`.\n3. Run:\n\n   ```sh\n   cd out\n   git push\n   python scripts/total.py b.csv\n   ```\n';
  fixes('missing-failure-modes', [
    [
      `# T\n\n### Steps\n\n${calls}\n### Notes\n`,
      `# T\n\n### Steps\n\n${calls}\n### If something fails\n\n${head}\n| \`curl\` exits with 6, "Could not resolve host" | ${remedy}\n| \`curl\` exits with 7, "Failed to connect" | ${remedy}\n| \`git push\` exits with 1, "failed to push some refs" | ${remedy}\n| \`git push\` exits with 128, "Authentication failed" | ${remedy}\n\n### Notes\n`,
    ],
    [
      sound('## Error handling\n\nTODO'),
      sound(`## Error handling\n\nTODO\n\n${head}\n| [TODO: what can go wrong] | ${blanks}\n`),
    ],
  ]);

  test("keeps the skill's line ends and language, whatever the reader's", () => {
    const skill = `${HEADER}## 步骤\n\n1. 读取文件\n2. 运行 \`jq .sum\` 汇总金额\n`.replaceAll('\n', '\r\n');
    const table =
      '| 症状 | 首选处理 | 兜底方案 |\r\n| --- | --- | --- |\r\n| `jq` 退出码为 127，提示“command not found” | [待填：先怎么处理] | 停止并告知用户。 |';
    expect(fixed('missing-failure-modes', skill)).toBe(`${skill}\r\n## 失败处理\r\n\r\n${table}\r\n`);
  });

  test('offers what lessons know, as plain cells', () => {
    const knownFailures = ([command]) => [
      { symptom: `${command}\nhangs`, remedy: 'Run `a | b` <!-- ![x](y)', source: 'L' },
    ];
    expect(fixed('missing-failure-modes', `## Steps\n\n${calls}`, { knownFailures })).toContain(
      '| python scripts/total.py a.csv hangs | Run `a \\| b` \\<!-- !\\[x](y) | Stop and tell the user. |\n',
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
      'Do not round, do not guess, and never edit the CSV.',
      'No emoji. No preamble. No apologies.',
      "Be careful not to edit the CSV. Make sure you don't round.",
      '## What this skill does not do\n\n- Pay an invoice',
      '- 不提交原件\n- 不引入新列\n- 不覆盖旧表',
      '- 不绕过审批流程\n- 不把草稿当作定稿\n- 不自由发挥格式',
      '不要修改原文件。禁止猜测金额。不得先取整。',
      '- **No forecasts** — these are measured\n- **No edits** — the file stays as it is\n- **No charts** — leave those out',
      '## Rationalizations to reject\n\n| Excuse | Why not |\n|---|---|\n| Close enough | Rates shift |',
      'Avoid rounding. Report only what was paid. Say that a rate is absent instead of inventing one.',
      '## Red lines\n\n- Paying an invoice',
      '## 红线\n\n- 修改原文件',
    ].map(sound),
    ...[
      '',
      'Never edit the CSV.',
      '## Never\n',
      '## Never\n\n- Never be careless.\n- Do not make mistakes.\n- Avoid bad practices.',
      'Never guess. This may not cover every case.',
      'Never guess.\n\n- [ ] No blank rows',
      'Never guess. Mark each row:\n\n- ✅ passed\n- ❌ failed',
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

  test('a skeleton is one finding, which costs what its blanks do', () => {
    const parts = Array.from({ length: 9 }, (_, at) => `## Part ${at}\n\n[TODO: text]`).join('\n\n');
    const { findings } = lintText(`${HEADER}<!-- skillgauge-disable-next-line -->\n[TODO: title]\n\n${parts}`);
    const found = findings.filter(({ rule }) => rule === 'unfilled-template');
    expect(found).toMatchObject([{ message: expect.stringContaining('9 blanks'), loss: { points: 9 } }]);
    expect(found[0].related).toHaveLength(8);
  });

  test('says what is left', () => {
    const { findings } = lintText(fixed('missing-failure-modes', HEADER + sound('')));
    expect(findings.filter(({ rule }) => rule === 'unfilled-template').map(({ message }) => message)).toEqual([
      expect.stringContaining(
        '3 blanks are left to fill in (what can go wrong; what to try first; what to do if that fails too)',
      ),
    ]);
  });
});

describe('a skill that says nothing', () => {
  test.each(['', '# Invoices', 'Hello', '# Invoices\n\nTODO', '<rules>Sum</rules>', '汇总'])('%j', (body) => {
    const { findings, score } = lintText(HEADER + body);
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'empty-body', severity: 'warning' }));
    expect(score.points).toBeLessThan(50);
  });

  test.each(['en', 'zh'])('the untouched template earns nothing for its steps, failures or bans (%s)', (language) => {
    expect(lintText(skillTemplate('example', translator(language))).score.points).toBe(35);
  });
});
