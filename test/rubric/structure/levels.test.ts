import { expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { HEADER } from '../instructions/marked';
import { afterFix, bodyFindings, skillWith } from './skill';

const SUM = { 'scripts/sum.py': '' };
const block = (...lines) => ['```bash', ...lines, '```'].join('\n');
const guide = (text) => ({ ...SUM, 'references/guide.md': text });
const SEE_GUIDE = 'See `references/guide.md`.';
const steps = (step, rest = '') => `## Steps\n\n1. Read the report.\n2. ${step}\n3. Check the total.\n\n${rest}`;

test.each([
  ['broken-path', ['warning'], SEE_GUIDE, guide('Run `python sum.py`, then `python total.py`.')],
  ['broken-path', ['warning'], SEE_GUIDE, guide('Run `total.py`.')],
  ['broken-path', ['warning'], SEE_GUIDE, guide('运行 `total.py`。')],
  ['broken-path', [], SEE_GUIDE, { 'references/guide.md': 'Run `total.py`.' }],
  ['broken-path', [], SEE_GUIDE, guide('```sh\npython total.py\n```')],
  [
    'broken-path',
    ['error'],
    'See [a](reference/tax.md), [b](reference/fees.md).',
    { 'references/tax.md': '', 'references/fees.md': '' },
  ],
  ['unportable-path', ['info'], 'Read `docs/vision.md`.', { '../../docs/vision.md': '' }],
  ['unportable-path', ['warning'], 'Run `scripts/scan.py`.', { '../../scripts/scan.py': '' }],
  ['unportable-path', ['info'], 'See `scripts/scan.py` for the rules.', { '../../scripts/scan.py': '' }],
  ['broken-path', [], SEE_GUIDE, guide('Run `python manage.py migrate`.')],
  ['broken-path', ['info'], 'Run `python scripts/deploy.py`.', {}],
  ['broken-path', ['warning'], 'Run `python scripts/deploy.py`.', SUM],
  ['broken-path', ['warning'], SEE_GUIDE, guide('Run `./total.py`. `total.py` prints the sum.')],
  ['broken-path', ['error'], '## Scripts\n\n- `scripts/deploy.py`', SUM],
  ['broken-path', ['info', 'info'], SEE_GUIDE, guide('Run `python scripts/fit.py` and `python scripts/plot.py`.')],
  ['broken-path', ['warning'], SEE_GUIDE, guide('Run `python scripts/sum.py` and `python scripts/plot.py`.')],
  ['broken-path', ['info'], 'A plan that was brought in stays in `references/plan.md`.', {}],
  ['broken-path', ['warning'], 'Go through `references/plan.md`.', {}],
  ['broken-path', [], 'It writes `references/dark.md` and `references/light.md`.', {}],
  ['broken-path', ['info'], 'See [the rule](#r101).\n\n## R101: No tabs', {}],
  ['broken-path', ['warning'], 'See [the rule](#r10).\n\n## R101: No tabs', {}],
  [
    'broken-path',
    [],
    'Open `${CLAUDE_PLUGIN_ROOT}/build/clock.js`.',
    { '../../plugin.json': '', '../../.gitignore': 'build/' },
  ],
  ['broken-reference-link', ['info'], SEE_GUIDE, guide('![Chart](images/chart.png) [中文](README-zh.md)')],
  ['broken-reference-link', [], SEE_GUIDE, guide('---\nsource: "https://example.com/tax"\n---\nSee [fees](fees.md).')],
  [
    'broken-reference-link',
    [],
    SEE_GUIDE,
    guide('# 税\n\n> 原文：[税则](https://example.com/tax)\n\n见 [费用](fees.md)。'),
  ],
  ['broken-reference-link', ['warning'], SEE_GUIDE, guide('Rates come from https://example.com. See [fees](fees.md).')],
  ['broken-path', ['warning'], 'Check the limits in `scripts/chart.py`.', SUM],
  ['broken-path', ['info'], SEE_GUIDE, guide('```json\n{ "command": "${CLAUDE_SKILL_DIR}/scripts/hook.sh" }\n```')],
  ['unportable-path', [], 'Read `../../rates.md`.', { '../../rates.md': '', '../../.qoder-plugin/plugin.json': '' }],
  ['unportable-path', [], '```sh\ncd <example-root>\npython scripts/sum.py\n```', SUM],
  ['unstated-assumption', ['info'], '```json\n{ "cwd": "/Users/sarah/shop" }\n```', {}],
  ['damaged-text', ['warning'], 'See `a.md` and `b.md`.', { 'a.md': '../x/a.md', 'b.md': '../x/b.md' }],
  ['unportable-path', ['info'], '## Set up\n\n```sh\ncd site\n```\n\n## Totals\n\nRun `python scripts/sum.py`.', SUM],
  ['unguarded-destructive-action', ['info'], '## Commands\n\n- Run `git reset --hard` to start again.', {}],
  ...[
    block('git add .', 'git commit', 'git tag v1', 'git push --force'),
    block('# Publish it, and do not wait', 'git push --force'),
    'Then:\n\n- Commit it.\n- Run `git push --force`.',
  ].map((last) => ['unguarded-destructive-action', ['warning'], `${steps('Sum it.')}\n\n## Publish\n\n${last}`, {}]),
  ['unportable-path', ['info'], steps('Read `docs/vision.md`.'), { '../../docs/vision.md': '' }],
  ['unportable-path', ['warning'], 'Call `../../scripts/scan.py` last.', { '../../scripts/scan.py': '' }],
  [
    'unportable-path',
    ['warning'],
    `## Start\n\n${block('python scripts/sum.py site', 'cd site')}\n\n## Pack\n\n${block('python scripts/sum.py')}`,
    SUM,
  ],
  [
    'missing-failure-modes',
    ['warning'],
    steps('Follow `references/guide.md`, then run `git push`.'),
    guide('Be brief.'),
  ],
  [
    'missing-failure-modes',
    ['info'],
    steps('Follow `references/guide.md`, then run `git push`.'),
    guide('If the push fails, pull first.'),
  ],
  ...[
    'Edit `rates.json` if necessary.',
    '按需修改配置文件。',
    'Overwrite `sum.csv` if needed.',
    'Consider deleting the old backups.',
    'Set a sufficient timeout.',
  ].map((step) => ['vague-wording', ['warning'], steps(step), {}]),
  ['vague-wording', ['info'], steps('Adjust the tone as needed.'), {}],
  ['vague-wording', ['info'], steps('Delete the cache if needed for a clean build.'), {}],
  ['vague-wording', [], steps('Push it when possible; if infeasible, say why.'), {}],
  [
    'unguarded-destructive-action',
    ['info'],
    `${steps('Sum it.')}## Stopping\n\n${block('docker compose down -v')}`,
    {},
  ],
  ...[
    [['warning'], ''],
    [[], '## Phase 3: Currency differences\n\nConvert them.'],
  ].map(([levels, rest]) => [
    'step-without-action',
    levels,
    `## Steps\n\n- Phase 1: Read the file\n- Phase 2: Sum the rows\n- Phase 3: Currency differences\n\n${rest}`,
    {},
  ]),
  ['broken-path', ['info'], block('python scripts/training/run_recipe.py'), {}],
  ['unguarded-destructive-action', [], steps('Review the SQL for statements such as `DROP TABLE`.'), {}],
  ['unguarded-destructive-action', [], steps('Audit the jobs for calls to `terraform destroy`.'), {}],
  ...['If the title is too long, shorten it.', '如果标题太长，就缩短。', '如果出现任何问题，重试即可。'].map((rest) => [
    'missing-failure-modes',
    ['warning'],
    steps('Run `git push`.', rest),
    {},
  ]),
  ['missing-failure-modes', [], steps('Run `git push`.', '报错见 `references/guide.md`。'), guide('先拉取。')],
  ['broken-path', [], SEE_GUIDE, guide('Run `python sum.py`. Write `total.py`, then run `python total.py`.')],
  ['broken-path', ['warning'], SEE_GUIDE, guide('Run `python example/scripts/total.py`.')],
  ['broken-path', [], "See ledger's `references/rates.md` and `references/fees.md`.", {}],
  ['broken-path', [], '运行 `python scripts/smoke.py`。\n\n建议再补：\n\n- `scripts/smoke.py`', SUM],
  ['broken-path', [], 'See `history.md`.', { ...SUM, 'history.md': 'Run `python scripts/old.py`.' }],
  ['broken-path', ['warning'], 'Run `{baseDir}/scan.sh`.', { '../../scan.sh': '' }],
  ['broken-path', ['error'], 'Read `references/tax/vat.md` and `references/tax/duty.md`.', guide('')],
  ['broken-path', [], '## Branch B\n\nSee **Branch B step 2** above.', {}],
  [
    'broken-reference-link',
    ['warning'],
    'See `references/guide.md` and `references/rates.md`.',
    { ...guide('See [tax](tax.md).'), 'references/rates.md': 'See [tax](tax.md).' },
  ],
  ['unportable-path', ['info'], 'See `example/references/guide.md`.', guide('')],
  ['unportable-path', ['warning'], 'Run `python example/scripts/sum.py`.', SUM],
  ['undeclared-dependency', [], 'Run `bun scripts/sum.ts`.', { 'scripts/sum.ts': "import 'pdf-lib';" }],
  [
    'script-mismatch',
    ['error'],
    `Run \`python scripts/sum.py --all\`. ${SEE_GUIDE}`,
    {
      ...guide('Run `python scripts/sum.py --all`.'),
      'scripts/sum.py': 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--out")\np.parse_args()\n',
    },
  ],
  [
    'unhandled-failure',
    ['info'],
    steps('Run `bash scripts/sum.sh`.'),
    { 'scripts/sum.sh': 'command -v jq || { echo "jq is missing (brew install jq)"; exit 3; }\n' },
  ],
  [
    'broken-path',
    ['info', 'info'],
    block('bash ${CLAUDE_PLUGIN_ROOT}/hooks/check.sh', 'source ${CLAUDE_PLUGIN_ROOT}/lib/common.sh'),
    { '../../.claude-plugin/plugin.json': '' },
  ],
  ['broken-path', [], "## Examples\n\n- `references/guide.md`\n- ledger's `references/rates.md`", guide('')],
  ['broken-path', [], `**Planned:**\n\n${block('python scripts/plot.py')}`, SUM],
  ['broken-path', [], '## 参考\n\n后续可扩展：\n\n- `references/rates.md`', guide('')],
  [
    'broken-path',
    ['error'],
    `Sum the planned payments first.\n\n${block('python scripts/sum.py', 'python scripts/plot.py')}`,
    SUM,
  ],
  ['broken-path', [], `\`\`\`python\n# scripts/plot.py\nprint(1)\n\`\`\`\n\n${block('python scripts/plot.py')}`, SUM],
  ['broken-path', ['info'], '**Guides:**\n\n- `guides/setup.md`: how to set it up', guide('')],
  [
    'broken-path',
    ['info'],
    `${block('git clone URL/plotter')}\n\n${SEE_GUIDE}`,
    guide('Run `python scripts/plot.py`.'),
  ],
  ['unportable-path', [], 'Run `python /abs/path/example/scripts/sum.py`.', SUM],
  ['broken-path', [], block('SKILL_DIR=$(ls -d ~/skills/ledger | tail -1)', 'python $SKILL_DIR/scripts/plot.py'), SUM],
  ['broken-path', [], 'See `plans/move.md`.', { ...SUM, 'plans/move.md': 'Run `python scripts/plot.py`.' }],
  ['broken-path', ['warning'], block('echo see SCRIPTS/sum.py'), SUM],
  ['broken-path', ['error'], block('python SCRIPTS/sum.py'), SUM],
  ['broken-path', [], "Consult `/books:ledger`'s `references/rates.md`.", guide('')],
  ['broken-path', [], 'Save the sums to [sums.md](./sums.md).\n\n- [sums.md](./sums.md)', {}],
  ['broken-path', [], '把结果保存到[汇总](./sums.md)。', {}],
  ['broken-path', ['error'], 'Write as [the guide](references/style.md) says.', guide('')],
  ['broken-path', [], block('TOOLS=~/.claude/skills/ledger/scripts', 'python $TOOLS/plot.py'), SUM],
  ['broken-path', [], block('python skills/example/skills/example/scripts/sum.py'), SUM],
  ['unportable-path', [], block('git clone URL', 'bash scripts/link.sh'), { '../../scripts/link.sh': '' }],
  [
    'script-mismatch',
    [],
    block('scripts/sum.py (nightly)'),
    {
      'scripts/sum.py':
        'import argparse\np = argparse.ArgumentParser()\np.add_subparsers().add_parser("all")\np.parse_args()',
    },
  ],
  ['missing-blacklist', ['info'], steps('Save the page with `notion-create-pages`.'), {}],
  ['step-sequence', [], '## Step 1: Read\n\n## Steps 2–3: Sum\n\n## Step 4: Check', {}],
  ['step-sequence', [], steps('Log in before Phase 5.'), {}],
  ['step-sequence', [], steps('Return to CDD Step 4. Proceed to Step 5.'), {}],
  ['missing-failure-modes', ['warning'], steps('Send the report to finance.'), {}],
  ['missing-failure-modes', ['warning'], steps('将结果上传到服务器。'), {}],
  ['vague-wording', [], steps('超过 100 行时，按需删除最旧的记录。'), {}],
  [
    'unguarded-destructive-action',
    [],
    steps('运行 `kubectl delete ns a`。', '## 安全规则\n\n- 执行 `kubectl delete` 前必须征得用户确认。'),
    {},
  ],
])('%s gives %j for %j', (rule, levels, body, files) => {
  const { findings } = lint(skillWith(HEADER + body, { files }));
  expect(findings.filter((found) => found.rule === rule).map(({ severity }) => severity)).toEqual(levels);
});

test.each([
  ['assets/starter/SKILL.md', '../../SKILL.md', 'info'],
  ['references/skill.md', '../SKILL.md', 'info'],
  ['evals/old/a/b/c/d/starter/SKILL.md', `${'../'.repeat(7)}SKILL.md`, 'info'],
  ['skills/starter/SKILL.md', '../../SKILL.md', 'error'],
  ['assets/starter/SKILL.md', '../../README.md', 'error'],
])('a dead link in %s, below %s, is an %s', (place, above, level) => {
  const setting = { path: `/project/examples/outer/${place}`, files: { [above]: '' } };
  const [finding] = bodyFindings('broken-path', 'See [the rates](references/rates.md).', setting);
  expect(finding.severity).toBe(level);
});

test('a skill that writes skills may be showing a script of theirs', () => {
  const header = HEADER.replace(/description: .*/, 'description: Writes new agent skills.');
  const text = header + block('python scripts/sum.py', 'python scripts/extract.py');
  const found = lint(skillWith(text, { files: SUM })).findings.filter(({ rule }) => rule === 'broken-path');
  expect(found.map(({ severity }) => severity)).toEqual(['warning']);
});

test('a file that a named neighbour has is offered as the one meant', () => {
  const body = 'Use `../ledger/SKILL.md` first.\n\nRead `references/rates.md`.';
  const files = { '../ledger/SKILL.md': '', '../ledger/references/rates.md': '' };
  const [{ message }] = bodyFindings('broken-path', body, { files });
  expect(message).toContain('Did you mean `../ledger/references/rates.md`?');
});

test('the links that a move of the skill has broken are one finding, with one fix', () => {
  const body = 'See [tax](../../libs/tax/SKILL.md) and [fees](../../fees/SKILL.md).';
  const findings = bodyFindings('broken-path', body, { files: { '../tax/SKILL.md': '', '../fees/SKILL.md': '' } });
  expect(findings.map((finding) => afterFix(body, finding))).toEqual([
    'See [tax](../tax/SKILL.md) and [fees](../fees/SKILL.md).',
  ]);
});

const CALL = 'python scripts/sum.py --all';

test.each([
  [[], `#### ❌ INCORRECT\n\n${block('# Has no such flag', CALL)}`],
  [[], `**Wrong:**\n\n${block(CALL)}`],
  [[], `错误示例：\n\n${block(CALL)}`],
  [[], block('# Wrong: it has no such flag', CALL)],
  [[], block(`${CALL}  # Wrong`)],
  [['error'], `#### ❌ INCORRECT\n\n${block('# ✅ Instead', CALL)}`],
  [['error'], block('# Wrong', 'python scripts/sum.py --none', '', '# Correct', CALL)],
  [['error'], block('# Invalid rows are skipped', CALL)],
  [['error'], `## 错误处理\n\n${block(CALL)}`],
])('a command that is shown as a mistake is no order: %j for %j', (levels, text) => {
  const script = 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--out")\np.parse_args()\n';
  const { findings } = lint(skillWith(`${HEADER}${text}\n`, { files: { 'scripts/sum.py': script } }));
  expect(findings.filter(({ rule }) => rule === 'script-mismatch').map(({ severity }) => severity)).toEqual(levels);
});
