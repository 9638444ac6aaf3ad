import { describe, expect, test } from 'vitest';
import { afterFix, bodyFindings, findingsIn, marked } from './skill';

const files = {
  'scripts/total.py': '',
  'references/columns.md':
    '# Columns\n\n## 🚀 Tax & `<rate>`\n\n## 税率\n\n## Notes\n\n## Notes\n\n<a id="legacy"></a>\n',
  'references/tax notes.md': '',
  'references/术语.md': '',
  'themes/plain.css': '',
  'starter/scripts/setup.sh': '',
  'forms.md': '\uFEFF# Forms\n',
  'references/q&a.md': '',
  '../ledger-api/references/limits.md': '',
  '../../scripts/release.sh': '',
};
const FENCE = '```';
const fence = (language, ...lines) => [FENCE + language, ...lines, FENCE].join('\n');

describe('a file that the skill should ship', () => {
  marked(
    'broken-path',
    [
      'Read [the rates](«references/rates.md») first.',
      '![Chart](«chart.png»)',
      'Read [this](references/q&amp;a.md) and [that](«references/r&amp;d.md»).',
      '[rates]: «./rates.md»',
      'See [`references/rates.md`](«references/rates.md»).',
      'Read [shared rules](«../shared/SKILL.md»).',
      'See «references/rates.md».',
      'See **«references/rates.md»** for more.',
      'For examples, see `«references/rates.md»`.',
      'For other currencies (e.g. yen), read `«references/rates.md»`.',
      'To create a chart, run `python «scripts/chart.py» --all`.',
      'Generate the report with `«scripts/report.py»`.',
      'Write the summary using `«assets/summary.md»`.',
      'Fill in the template in `«assets/summary.md»`.',
      'Fill in `«assets/summary.docx»`.',
      'Write the summary as described in `«references/format.md»`.',
      'Add tax using the rates in `«references/rates.csv»`.',
      'Write it according to `«references/format.md»`.',
      'Create template: `references/letter.md`. Export script: `«scripts/export.py»`.',
      'Apply `«themes/dark.css»`.',
      'See `«rounding.md»` for the details.',
      'If the totals differ, see `«references/troubleshooting.md»`.',
      '## Resources\n\n- `«references/rates.md»`: creates no file\n- **«assets/logo.png»** - the logo\n- `«templates/letter.md»`',
      '## Bundled files\n\n### «scripts/chart.py»\n\nDraws it.',
      '| Topic | Guide |\n|---|---|\n| Create invoices | `«references/create.md»` |',
      '详见«references/rates.md»中的说明。',
      '先读取 `«references/税率.md»`，再生成报告。',
      '生成图表时运行 `«scripts/chart.py»`。',
      'Run `${CLAUDE_SKILL_DIR}/«scripts/check.sh»` last.',
      'Run `python {baseDir}/«check.py»`.',
      'Run `python "${CLAUDE_SKILL_DIR}"/«scripts/check.py»`.',
      'Run `${CLAUDE_PLUGIN_ROOT}/skills/example/«scripts/check.py»`.',
      'If you would like tables, read `«references/tables.md»`.',
      "Read this folder's `«references/rates.md»`.",
      'Say hello, then read `«references/rates.md»`.',
      'For optional fields, see `«references/fields.md»`.',
      'If the index is missing, run `«scripts/index.py»`.',
      '如果列不存在，读取 `«references/rates.md»`。',
      "Read this skill's `«references/rates.md»`.",
      'Run `python ~/.claude/skills/example/«scripts/check.py»`.',
      fence('bash', 'python «scripts/totals.py» input.csv'),
      fence('', '$ uv run --with pandas «scripts/totals.py» > out/sum.json'),
      fence('sh', 'cat data.csv | «./scripts/check.sh»'),
      fence('bash', 'node "$SKILL_DIR/«scripts/check.mjs»"'),
      `## Example\n\n${fence('bash', 'python3 «scripts/totals.py»')}`,
    ],
    { files },
  );
});

describe('in a skill that ships no document', () => {
  marked('broken-path', ['See «FORMS.md» for details.', 'See `ROADMAP.md` for the plan.'], {});
});

describe('in a skill that ships no script', () => {
  marked(
    'broken-path',
    [
      'Run `python «scripts/total.py» src/app.py`.',
      'Run `make lint`, then `python scripts/audit.py`.',
      'Edit `packages/tax/index.ts`, then run `python scripts/audit.py`.',
      'Read `docs/setup.md`. For a whole program, see `examples/totals.py`.',
      'Edit `packages/tax/index.ts`.\n\n## Resources\n\n- `«scripts/audit.py»`',
    ],
    {},
  );
});

describe('in a skill that keeps its documents in a folder', () => {
  marked('broken-path', ['See `billing-policy.md`.', 'See `«column.md»`.'], { files: { 'references/columns.md': '' } });
});

test.each([
  ['Writes new agent skills.', ['references/steps.md']],
  ['帮用户创建新的技能。', ['references/steps.md']],
  ['Writes reports. Use this skill for totals.', ['references/api.md', 'references/steps.md', 'state.json']],
])('only a skill that makes skills may list files that it lacks: %s', (description, expected) => {
  const text = `---\nname: example\ndescription: ${description}\n---\n## Resources\n\n- \`references/api.md\`\n\nSee \`references/steps.md\`. Read \`<skill-dir>/state.json\`.\n`;
  const found = findingsIn(text).filter(({ rule }) => rule === 'broken-path');
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test.each([
  ['error', 'Read [the rates](references/rates.md).'],
  ['error', 'Run `scripts/totals.py`.'],
  ['error', 'Run `scripts/total.py`, then run `scripts/chart.py`.'],
  ['error', 'Run `{baseDir}/scripts/chart.py`.'],
  ['warning', 'Run `scripts/chart.py`.'],
  ['warning', 'Run `scripts/total.py`. After `git clone`, run `scripts/chart.py`.'],
  ['warning', fence('sh', 'python scripts/total.py --weights {baseDir}/assets/weights.yaml')],
  ['info', 'Use [the template](.github/pull_request_template.md).'],
  ['warning', 'Apply `themes/dark.css`.'],
  ['warning', 'Read [the rules](.team/rules.md).'],
  ['warning', 'Read [the rates](references/rates.md) in the tax-tables skill.'],
])("it is an error only where the file is surely the skill's own: %s for %s", (severity, body) => {
  expect(bodyFindings('broken-path', body, { files })).toMatchObject([{ severity }]);
});

describe('a path that works only on some systems, or a heading that is gone', () => {
  marked(
    'broken-path',
    [
      'Read «FORMS.md» before step 2.',
      'Read `«References/Columns.md»`.',
      'Run `python «scripts\\total.py»`.',
      'See [rates](«references/columns.md#rates»).',
      'See [below](«#missing»).',
    ],
    { files },
  );
});

describe('no fault', () => {
  marked(
    'broken-path',
    [
      'See [a](references/tax%20notes.md), [b](<references/tax notes.md>) and `references/tax notes.md`.',
      'See [a](references/columns.md#-tax--rate), [b](references/columns.md#%E7%A8%8E%E7%8E%87), [c](references/columns.md#notes-1).',
      'See [a](references/columns.md#legacy), [b](scripts/total.py#L3), [c](references/), [d](#own)\n\n## Own',
      'See [a](#usage), [b](#q--a) and [c](#notes).\n\n## Usage <!-- omit in toc -->\n\n## Q &amp; A\n\n<h2>Notes</h2>',
      'See [a](forms.md#forms).',
      '详见references/术语.md中的说明。',
      'Save the totals to `totals.json`. Next time, read `{baseDir}/totals.json`.',
      'Turn the answers into `scripts/params.yaml`, using UTF-8.',
      'Read `references/codes/Exxxx.md` for the code.',
      "Run the environment's `scripts/activate.bat`, or `node {baseDir}/node_modules/tsx/cli.js`.",
      'Run `scripts/train.py` from the upstream repository.',
      'If `references/local.md` is missing, go on. If present, see `references/team.md`.',
      'Run `${CLAUDE_PLUGIN_ROOT}/scripts/check.py` and `$REPO/scripts/check.py`.',
      'See [docs](https://example.com/references/a.md), [mail](mailto:a@example.com), [home](/docs/start.md), [x](url).',
      'Save the result to `references/result.md`. Later, read `references/result.md`.',
      'Create `scripts/migrate.py` first.',
      'Check `scripts/package-lock.json`.',
      'Save a copy as `Scripts/Total.py`.',
      'Save the totals, using UTF-8, to `references/result.md`.',
      '`scripts/cache.json` is created on the first run.',
      '`scripts/cache.json` 会在首次运行时生成。',
      '把结果写入 `references/result.md`。',
      'Name charts `assets/<month>.png`, `assets/{name}.png`, `references/[topic].md` or `scripts/*.py`.',
      'Read `references/your-notes.md` or `scripts/path/to/file.py`.',
      'Keep long material apart (e.g., `references/schema.md`, `references/api.md`).',
      'Helpers such as `scripts/rotate.py` save time.',
      '例如 `references/schema.md`。',
      '- **Example**: `scripts/rotate.py` for rotation',
      'Leave a pointer: "see references/details.md".',
      "Read the user's `scripts/deploy.sh`, then `src/config.json` and `docs/plan.md`.",
      'If `references/local.md` exists, read it.',
      'See README.md and CONTRIBUTING.md. Every skill.md has a header.',
      'See `columns.md` for the details.',
      'Run `scripts/release.sh`.',
      'In ledger-api, read `references/limits.md`.',
      'Read `references/auth.md` in the `ledger-auth` skill.',
      'Go to `starter/` and run `scripts/setup.sh`.',
      'Use scripts/references/assets and Themes/Colours as you like, with Node.js and/or TCP/IP.',
      '## Output\n\n- `assets/report.pdf`\n- `scripts/rerun.sh`',
      'The key is in `${CLAUDE_PLUGIN_DATA}/config.json` or `~/.claude/skills/other/scripts/key.txt`.',
      '<!-- see references/old.md -->',
      'Open one file (say `references/rates.md`).',
      'For the target repository, run `scripts/build.py`.',
      '## Resources\n\nYour copy may also contain `references/rates.local.md`.',
      'Read `references/stepN.md`, then [the next one](./path.md).',
      fence('bash', 'notes add "![](assets/chart.png)"'),
      fence('markdown', 'See [details](references/details.md).'),
      fence('', 'my-skill/', '├── scripts/rotate.py', 'references/api.md'),
      fence('yaml', 'run: python scripts/build.py'),
      fence('bash', 'cd my-project', 'python scripts/build.py'),
      fence('bash', '# python scripts/old.py', 'python scripts/total.py assets/input.csv -o assets/out.json'),
      fence('powershell', 'python scripts\\total.py'),
    ],
    { files },
  );

  marked('broken-path', ['Run `scripts/test.sh` before you commit.'], {
    path: '/project/.claude/skills/example/SKILL.md',
  });
});

describe('fixes', () => {
  const first = (body) => bodyFindings('broken-path', body, { files })[0];

  test.each([
    ['Run `scripts/totals.py`.', 'Run `scripts/total.py`.'],
    ['See `reference/columns.md`.', 'See `references/columns.md`.'],
    ['Run `{baseDir}/scripts/total.sh`.', 'Run `{baseDir}/scripts/total.py`.'],
    ['See [a](./references/tax-notes.md).', 'See [a](./references/tax%20notes.md).'],
    ['See [all](References/).', 'See [all](references/).'],
    ['Read FORMS.md first.', 'Read forms.md first.'],
    ['See [a](references/columns.md#note).', 'See [a](references/columns.md#notes).'],
  ])('%s', (before, after) => expect(afterFix(before, first(before))).toBe(after));

  test('with nothing near, the file can be created', () => {
    const changes = first('See `references/rates.md`.')
      .fixes()
      .map((fix) => fix.files);
    expect(changes).toEqual([[{ kind: 'create', path: 'references/rates.md', text: '# rates\n' }]]);
  });

  test.each(['a%00.md', 'a/C:b.md'])('no file named %s is created', (name) => {
    expect(first(`See [a](${name}).`).fixes()).toEqual([]);
  });

  test('nothing is created outside the skill', () => expect(first('See [a](../../rates.md).').fixes()).toEqual([]));
});

test('an absent file is one finding, which VS Code also reports only where every place is a link', () => {
  const findings = (body) => bodyFindings('broken-path', body, { files });
  const body = 'See [a](references/column.md), and read `references/column.md`.';
  expect(findings(body)).toMatchObject([{ loss: { points: 1 }, builtIn: false, related: [{}] }]);
  expect(afterFix(body, findings(body)[0])).toBe(body.replaceAll('column.md', 'columns.md'));
  expect(findings('See [a](references/rates.md).')).toMatchObject([{ builtIn: true }]);
  expect(findings('See [a](../gone/a1.md) and [b](../gone/b1.md).')).toHaveLength(1);
});

test('an unrelated heading is not offered for a dead anchor', () =>
  expect(bodyFindings('broken-path', '## Steps\n\nSee [a](#rates).')[0].fixes()).toEqual([]));

describe('other ways to name a file', () => {
  marked(
    'broken-path',
    [
      'Run `«scripts/deploy» --all`.',
      'Run `python SKILL_DIR/«scripts/chart.py»`.',
      'Run `python /mnt/skills/user/example/«scripts/chart.py»`.',
      'Run `${HERMES_SKILL_DIR}/«scripts/chart.py»`.',
      'Run `«scripts/audit.py»` against the target repository.',
      'Run `«scripts/audit.py»`.\n\n## Failures\n\nWhen `scripts/audit.py` is missing, stop.',
      'Run `python -m «scripts.make_chart»`, then `python -m scripts.total` and `python -m http.server`.',
      '<img src="«assets/logo.png»" width="80">',
      'Read "«references/rate table.md»" and "references/tax notes.md".',
      'Read `«references/rate table.md»`.',
      fence('sh', 'cat "«references/rate table.md»"'),
      'Run `python skills/example/«scripts/chart.py»`.',
      '### scripts/\n\n- `total.py`: sums\n- `«chart.py»`: draws `out.png`',
      '## References\n\n| File | For |\n|---|---|\n| `columns.md` | a |\n| `«rates.md»` | b |',
      fence('sh', 'S=~/.claude/skills/example/scripts', 'python $S/total.py', 'python $S/«chart.py»'),
      `${fence('sh', 'cd site', 'python scripts/total.py')}\n\nRun \`«scripts/chart.py»\`.`,
      'See the "«Rounding rules»" section below.',
      'See the «Troubleshooting» section.',
      'Follow the steps in the `«Rounding»` section.',
      'Go to the section "«Rounding»".',
      '## 脚本\n\n- `total.py`：求和\n- `«chart.py»`：画图',
      '## Tools\n\n- `total.py`: ours\n- `manage.py`: Django\n- `setup.py`: pip',
      '### scripts/\n\n1. `«chart.py»` - draws',
      'Read "«references/tax rules/rates v1.2.md»".',
      fence('sh', 'cat references/tax\\ notes.md'),
      'See the **«Limits»** section of `references/columns.md`.',
      '详见下文「«错误处理»」。',
      'See «Troubleshooting» below, and see «Rounding Rules» above.',
      'If it fails, see the «error handling» section.',
      '参见«故障排查»章节，详见【«费率»】一节。',
      'See the next section. See the Table below. Follow Conventional Commits below. 常见错误部分如下。',
      'Open <a href="«references/rates.md»">the rates</a> or <a href="references/columns.md">the columns</a>.',
      'Write `<a href="references/rates.md">`, or <a href="/docs/rates.html">this</a>.',
      fence(
        '',
        'example/',
        '├── SKILL.md',
        '├── references/',
        '│   ├── columns.md',
        '│   └── «rates.md»  # fees',
        '└── scripts/',
        '    └── total.py',
      ),
      fence('text', 'scripts/', '|-- total.py', '`-- «chart.py»', 'references/', '`-- columns.md'),
      fence('', 'app/', '├── scripts/', '│   ├── total.py', '│   └── chart.py', '└── references/', '    └── rates.md'),
      fence('', 'example/', '├── SKILL.md', '└── scripts/', '    ├── total.py', '    └── «chart.py»'),
      '## Templates\n\n- Columns: `references/columns.md`\n- Build: `«references/basic.Jenkinsfile»`',
      '## Templates\n\n- Columns: `references/columns.md`\n- Your own, e.g. `references/rates.md`',
      'The copy-paste version lives in `«references/rates.md»`.',
      'Each command in `«references/rates.md»` is written to be safe.',
      'Run `bash <SKILLS_DIR>/example/«scripts/pack.sh»`.',
      'In the acme/ledger repository, see `scripts/chart.py`.',
      '在仓库目录里运行 `scripts/chart.py`。如果有 `references/local.md` 就读取。',
      'Convert wiki links to [Title](Title.md). The page should link to [Setup](docs/setup.md).',
      fence('sh', 'ssh host "cd /srv && bash scripts/rotate.sh"'),
      'See "Rounding rules" below, and the "Notes" section of `references/columns.md`.\n\n## Rules for rounding',
      'See [notes](references/columns.md#user-content-notes).',
      'Run scripts/total.py on references/tax\\_notes.md, if it exists.',
    ],
    { files },
  );

  test.each([
    ['Complete terms in LICENSE.txt', {}, 1],
    ['See LICENSE', {}, 1],
    ['See LICENSE-MIT', {}, 1],
    ['完整条款见LICENSE.txt', { 'LICENSE.txt': '' }, 0],
    ['Complete terms in LICENSE.txt', { 'LICENSE.txt': '' }, 0],
    ['Apache-2.0, https://example.com/LICENSE.txt', {}, 0],
  ])('license: %s beside %j', (value, shipped, count) => {
    const text = `---\nname: example\ndescription: Totals.\nlicense: ${value}\n---\nWords.\n`;
    expect(findingsIn(text, { files: shipped }).filter(({ rule }) => rule === 'broken-path')).toHaveLength(count);
  });
});

describe('in a plugin', () => {
  marked(
    'broken-path',
    ['Run `${CLAUDE_PLUGIN_ROOT}/bin/sync.sh`, then read @${CLAUDE_PLUGIN_ROOT}/«flows/close.md».'],
    {
      files: { '../../.claude-plugin/plugin.json': '', '../../bin/sync.sh': '' },
    },
  );
});

describe("a file that is not the skill's to ship", () => {
  marked(
    'broken-path',
    [
      'Follow [the style guide](STYLE.md) in the target repo.',
      '先阅读用户仓库的 [贡献指南](CONTRIBUTING.md)。',
      'Put this line at the foot of each report:\n\n[Home](../home.md)',
      '图片的写法为 ![说明](pic.png)。',
      'Images use the syntax ![alt](assets/photo.jpg).',
      'Load `references/team.md`. Without it, use the defaults.',
      fence('sh', 'SKILL_DIR="$HOME/tools/example/scripts"', 'python "$SKILL_DIR/total.py"'),
      fence('sh', 'BASE_DIR=/data/run', 'python $BASE_DIR/train.py'),
      `${fence('sh', 'pushd "$REPO"', 'make')}\n\nThen run \`scripts/bench.sh\`.`,
      fence('sh', '[ -f scripts/local.sh ] && source scripts/local.sh'),
      'Run `scripts/smoke.py`.\n\n## Deliverables\n\n- `scripts/smoke.py`',
    ],
    { files },
  );
});

test('a script that only a reference file runs is reported on that file', () => {
  const guide = `# Guide\n\n${fence('sh', 'python scripts/total.py', 'python scripts/chart.py')}`;
  const [finding, ...others] = bodyFindings('broken-path', 'Read `references/guide.md`.', {
    files: { ...files, 'references/guide.md': guide },
  });
  const start = guide.indexOf('scripts/chart.py');
  expect([finding.related, others]).toEqual([
    [{ path: 'references/guide.md', start, end: start + 16, isFault: true }],
    [],
  ]);
});

describe('links in a referenced file', () => {
  const messages = (guide) =>
    bodyFindings('broken-reference-link', 'Read `references/guide.md`.', {
      files: { ...files, 'references/guide.md': guide },
    }).map(({ message }) => message);

  test.each(['[a](gone.md)', '[a](Columns.md)', '[a](columns.md#gone)', '[a]: ../scripts/gone.py'])('%s', (link) => {
    expect(messages(`# Guide\n\n${link}`)).toEqual([expect.stringContaining('Line 3 of `references/guide.md`')]);
  });

  test.each([
    '[a](columns.md#notes) [b](../forms.md) [c](scripts/total.py)',
    '`[a](gone.md)`',
    fence('md', '[a](gone.md)'),
  ])('%s is sound', (guide) => expect(messages(guide)).toEqual([]));
});

describe('files that nothing mentions', () => {
  const messages = (body, shipped) =>
    bodyFindings('unmentioned-file', body, { files: shipped }).map(({ message }) => message);

  test('are one finding', () => {
    const shipped = Object.fromEntries([...'12345'].map((digit) => [`references/part${digit}.md`, '']));
    expect(messages('Read `references/part1.md`.', shipped)).toEqual([
      expect.stringMatching(/part2.*part4.md` and 1 more/),
    ]);
  });

  test.each([
    ['Run `scripts/total.py`.', { 'scripts/total.py': 'import rounding', 'scripts/rounding.py': '' }],
    ['Pick a font from `fonts/`.', { 'fonts/serif/roman.ttf': '' }],
    ['Read `references/<language>.md`.', { 'references/rust.md': '' }],
    [
      'Words.',
      {
        'LICENSE.txt': '',
        'evals/evals.json': '',
        'agents/openai.yaml': 'icon: logo.png',
        'logo.png': '',
        'metadata.yaml': '',
        'environment.yml': '',
        'sub/SKILL.md': '',
      },
    ],
    ['Words.', { '.git/HEAD': '', 'src/main.ts': '' }],
  ])('%s reaches %j', (body, shipped) => expect(messages(body, shipped)).toEqual([]));
});
