import { describe, expect, test } from 'vitest';
import { FIELDS } from '../../../rubric/frontmatter/fields';
import { audienceOf } from '../../../rubric/hosts/audience';
import { HOSTS } from '../../../rubric/hosts/profiles';
import { afterFix, bodyFindings, findingsIn, marked, skillWith } from './skill';

const skill = (more = '', name = 'example', description = 'Totals.') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nThe body.\n`;
const said = (text, setting) => findingsIn(text, setting).map(({ severity, message }) => `${severity}: ${message}`);
const targetsOf = (setting) => audienceOf(skillWith('', setting)).targets.map(({ id }) => id);
const claude = { hosts: ['claude-code'] };

test.each([
  ['/p/.claude/skills/a/SKILL.md', ['claude-code']],
  ['C:/Users/a/.config/opencode/skills/a/SKILL.md', ['opencode']],
  ['/home/a/.hermes/skills/finance/a/SKILL.md', ['hermes']],
  ['/home/a/.claude/plugins/cache/p/.cursor/skills/a/SKILL.md', ['cursor']],
  ['/home/a/.claude/worktrees/p/skills/a/SKILL.md', []],
  ['/p/.agents/skills/a/SKILL.md', []],
])('%s is meant for %j', (path, ids) => expect(targetsOf({ path })).toEqual(ids));

const marketplace = (source) => ({
  '../../.claude-plugin/marketplace.json': JSON.stringify({ plugins: [{ source }] }),
});
const inPlugin = { files: { '../../.claude-plugin/plugin.json': '{}' } };

test.each([
  [inPlugin.files, ['claude-code']],
  [{ ...inPlugin.files, '../../.codex-plugin/plugin.json': '{}' }, ['claude-code', 'codex']],
  [{ 'gemini-extension.json': '{}', ...inPlugin.files }, ['gemini-cli']],
  [{ 'agents/openai.yaml': '' }, ['codex']],
  [marketplace('./'), ['claude-code']],
  [marketplace('./skills/example'), ['claude-code']],
  [marketplace('./skills/ex'), []],
  [marketplace({ source: 'github', repo: 'a/b' }), []],
  [{ '../../.claude-plugin/marketplace.json': '{' }, []],
  [{ ...inPlugin.files, '../.git/HEAD': '' }, []],
])('beside %j, a skill is meant for %j', (files, ids) => expect(targetsOf({ files })).toEqual(ids));

test.each([
  ['books:example', inPlugin, undefined],
  ['', inPlugin, 'info'],
  ['Example', inPlugin, 'info'],
  ['other', inPlugin, 'info'],
  ['exmaple', inPlugin, 'warning'],
  ['acme-example', {}, 'info'],
  ['other', {}, 'warning'],
  ['Example', {}, 'warning'],
  ['Other_Name', {}, 'error'],
  ['ledger', { path: '/p/ledger-workspace/old/SKILL.md' }, 'info'],
  ['ledger', { path: '/p/ledger-skill/SKILL.md', hosts: ['spec'] }, 'error'],
  ['other', { hosts: ['copilot'] }, 'warning'],
  ['acme-example', { hosts: ['spec'] }, 'error'],
])('the name %s with %j is at the level %s', (name, setting, severity) => {
  expect(findingsIn(skill('', name), setting)).toMatchObject(severity ? [{ rule: 'frontmatter-name', severity }] : []);
});

test("every host's field is documented", () => {
  expect(Object.values(HOSTS).flatMap(({ fields }) => fields.filter((key) => !FIELDS.has(key)))).toEqual([]);
});

test.each([
  [`\uFEFF${skill()}`, {}, /^error: .* so Codex drops the skill\./],
  [`\uFEFF${skill()}`, claude, /^warning: .* so Codex drops the skill\./],
  [
    `\n${skill()}`,
    { hosts: ['opencode', 'claude-code'] },
    /^error: .* so OpenCode drops the skill; Claude Code lists it without/,
  ],
  [skill('', 'other'), { hosts: ['codex'] }, /^warning: .* validator rejects/],
  [skill('', 'example', 'Use when: asked'), {}, /^error: .* validator and claude.ai reject the skill/],
  [skill('model: opus\n'), { hosts: ['codex'] }, /^info: On Codex, nothing reads `model`/],
  [skill('', 'example', 'Totals <file>.'), { hosts: ['copilot'] }, /^warning: Copilot removes `<file>`/],
  [skill(), { hosts: ['claude-ai'], files: { '.claude-plugin/plugin.json': '{}' } }, /^error: .* plugin manifest/],
  [
    skill('', 'skills'),
    { path: '/p/skills/SKILL.md', files: { '../.claude-plugin/plugin.json': '{}', 'a/SKILL.md': '' } },
    /^error: .* hides 1 skill below it/,
  ],
  [skill('model: opus\n'), { hosts: ['claude-code', 'claude-ai'] }, /^error: .* makes claude.ai refuse/],
  [skill('', 'example', 'Totals <file>.'), { hosts: ['claude-ai'] }, /^error: .* claude.ai rejects/],
  [
    skill('', 'claude-sums'),
    { hosts: ['claude-ai'], path: '/claude-sums/SKILL.md' },
    /^error: claude.ai reserves `claude`/,
  ],
  [skill('', 'synced'), { path: '/.claude/skills/synced/SKILL.md' }, /^error: Claude Code reserves `synced`/],
  [skill('', '发票'), { path: '/发票/SKILL.md' }, /^info: .* claude.ai rejects/],
  [skill('', '发票'), { path: '/发票/SKILL.md', hosts: ['claude-ai'] }, /^error: .* claude.ai rejects/],
  [skill('', 'example', 'x'.repeat(1100)), inPlugin, /^warning: .* over the limit/],
  ['# Rule 8\n', { files: { '../../SKILL.md': '' } }, /^info: The file has no frontmatter/],
  [`${skill()}The fee is $2 per page.`, inPlugin, /^info: Claude Code replaces/],
  [`${skill()}Run \`cut -f $2\`.`, inPlugin, /^warning: Claude Code replaces/],
  [skill('argument-hint: <PR #123>\n'), claude, /^warning: .* drops the rest/],
  [skill('contxt: fork\n'), claude, /^warning: .* Did you mean `context`/],
  [skill('allowed_tools: Read\n'), { hosts: ['claude-ai'] }, /^error: .* claude.ai rejects .* `allowed-tools`/],
  [skill('effort: hihg\n'), claude, /^warning: .* `low` or `medium`/],
  [skill('user-invocable: nope\n'), claude, /^warning: .* `true` or `false`/],
  [skill('', 'example', `${'字'.repeat(60)}对账`), { hosts: ['hermes'] }, /^warning: Hermes .* never sees `对账`/],
  [
    skill('', 'example', 'x'.repeat(1100)),
    { hosts: ['claude-code', 'codex'] },
    /^warning: .* the skill\. Codex shows only the first 1024\. Move/,
  ],
  [skill(`when_to_use: ${'x'.repeat(1530)}\n`), claude, /^warning: Claude Code .* first 1536 /],
])('%j with %j', (text, setting, expected) => expect(said(text, setting)).toEqual([expect.stringMatching(expected)]));

test.each([
  [skill('model: opus\nuser-invocable: no\nallowed-tools: [Read]\n'), { path: '/p/.claude/skills/example/SKILL.md' }],
  [skill('version: 1.0.0\nplatforms: [linux]\n'), { hosts: ['hermes', 'codex'] }],
  [skill('', 'example', 'Totals <file>.'), {}],
])('%j is sound with %j', (text, setting) => expect(said(text, setting)).toEqual([]));

test.each([
  [skill('', 'other'), true],
  [skill('tags: a\n'), true],
  [skill('argument-hint: a\n'), false],
  [`\uFEFF${skill()}`, false],
])("whether VS Code's validator also reports %j", (text, expected) => {
  expect(findingsIn(text, { hosts: ['spec'] }).map(({ builtIn }) => builtIn === true)).toEqual([expected]);
});

describe('what Claude Code rewrites', () => {
  marked(
    'host-replaces-argument',
    [
      "Run `awk '«$1» > 2'`.",
      "Run `awk '{print $1}'`.",
      '```sh\necho "«$1»" "$2"\n```',
      'It costs «$5»/month.',
      'Fix issue $0, or `$1`.',
      'Fix issue $0. Run `gh issue view $0`.',
      'Status: !`gh pr view $0`',
      '订阅是 «$5»/月。',
      '每次调用收费 «$2»。',
      '修复问题 $0。',
      'Keep each run below «$1».',
      '| Plan | Monthly |\n|---|---|\n| Basic | «$5» |',
      '| Argument | Meaning |\n|---|---|\n| $1 | The file |',
      'It costs \\$5, $5.00, US$5 or $250.',
    ],
    claude,
  );
  marked('host-replaces-argument', ['It costs $5/month.']);
  marked(
    'host-variable',
    [
      'Run `«{baseDir}»/a.sh`.',
      'Run `«{baseDir}»/a.sh --baseDir=out`.',
      '```js\nconst baseDir = cwd();\nread(`${baseDir}/a`);\n```',
    ],
    claude,
  );
  marked('host-runs-command', ['- Diff: «!`git diff`»', '«```!\ndate»\n```', 'Use `!` or `#REF!`, then `x`. Done!`a`']);

  test.each([
    ["```sh\nawk -F',' '\n  $2 > 1 { n++ }\n' a.csv\n```", 1],
    ['```sh\nsum() {\n  cat "$1"\n}\n```', 1],
    ["```sh\nsum() {\n  awk 'NR > 1' a.csv\n}\nsum $1/a.csv\n```", 0],
    ['| Plan | Price |\n|---|---|\n| Basic | $5 |', 1],
  ])('in a skill that takes arguments, %j has %i findings', (body, count) => {
    const findings = findingsIn(skill('argument-hint: file\n') + body.replace(/^/, '\n'), claude);
    expect(findings.filter(({ rule }) => rule === 'host-replaces-argument')).toHaveLength(count);
  });

  test('one fix escapes every amount', () => {
    const body = 'From $1/day to $2/day.';
    expect(afterFix(body, bodyFindings('host-replaces-argument', body, claude)[0])).toBe('From \\$1/day to \\$2/day.');
  });

  test.each([
    ['Today is !`date`.', claude, 'info'],
    ['Today is !`date`.', { hosts: ['codex'] }, 'warning'],
    ['```markdown\nToday is !`date`.\n```', claude, 'warning'],
  ])('%j with %j', (body, setting, severity) =>
    expect(bodyFindings('host-runs-command', body, setting)).toMatchObject([{ severity }]),
  );

  test("another host's variable is taken out of each path", () => {
    const body = 'Run `{baseDir}/a.sh`, then `{baseDir}/b.sh`.';
    expect(bodyFindings('host-variable', body, { hosts: ['openclaw'] })).toEqual([]);
    expect(afterFix(body, bodyFindings('host-variable', body, claude)[0])).toBe('Run `a.sh`, then `b.sh`.');
  });
});

describe("another host's tool", () => {
  marked(
    'host-tool',
    [
      'Ask with `«AskUserQuestion»`. Then use AskUserQuestion again.',
      '使用 «TodoWrite» 记录进度。',
      'Edit with `apply_patch`.',
      'Ask with `AskUserQuestion`.\n\nIf AskUserQuestion is unavailable, ask in the chat.',
      '## In Claude Code\n\nAsk with `AskUserQuestion`.',
      'Do not use `WebFetch`.',
      'Search the pages for stale terms: `TodoWrite` and `WebFetch`.',
    ],
    { hosts: ['codex'] },
  );

  test.each([
    [inPlugin, []],
    [{}, ['info']],
    [{ path: '/p/.agents/skills/example/SKILL.md' }, ['warning']],
  ])('with %j gives %j', (setting, levels) => {
    expect(bodyFindings('host-tool', 'Use `TodoWrite`.', setting).map(({ severity }) => severity)).toEqual(levels);
  });
});

test('claude.ai takes 200 files and no more', () => {
  const withFiles = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`data/${index}.csv`, '']));
  const refusals = (length) => bodyFindings('host-layout', 'Body.', { hosts: ['claude-ai'], files: withFiles(length) });
  expect([refusals(199).length, refusals(200).length]).toEqual([0, 1]);
});
