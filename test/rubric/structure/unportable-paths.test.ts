import { describe, expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { HEADER } from '../instructions/marked';
import { afterFix, bodyFindings, marked, skillWith } from './skill';

const files = { 'scripts/total.py': '', 'references/columns.md': '', '../../shared/rates.md': '# Rates\n' };
const fence = (...lines) => ['```sh', ...lines, '```'].join('\n');

describe('a path that works at one place', () => {
  marked(
    'unportable-path',
    [
      'Run `python «~/.claude/skills/example/scripts/total.py»`.',
      'Run `python «$HOME/.codex/skills/example/scripts/total.py»`.',
      'Run `python «/mnt/skills/user/example/scripts/total.py»`.',
      'Run `python «C:\\Users\\ann\\example\\scripts\\total.py»`.',
      'Read [the columns](«skills/example/references/columns.md»).',
      '先读取 `«.trae/skills/example/references/columns.md»`。',
      fence('cd «~/work/skills/example»', 'python scripts/total.py'),
      fence('cd site && python «scripts/total.py»'),
      '1. Run `cd site`.\n2. Run `python «./scripts/total.py»`.',
      'Read `«shared/rates.md»`.',
      'Read [the rates](«../../shared/rates.md»).',
    ],
    { files },
  );
});

describe('a path that works anywhere', () => {
  marked(
    'unportable-path',
    [
      'Run `python ${CLAUDE_SKILL_DIR}/scripts/total.py` or `python scripts/total.py`.',
      'Run `python ${CLAUDE_PLUGIN_ROOT}/skills/example/scripts/total.py`.',
      'Run `python SKILL_DIR/scripts/total.py`.',
      'Run `python /path/to/skills/example/scripts/total.py`.',
      'Run `python "$ROOT"/skills/example/scripts/total.py`.',
      fence('(cd site && ls)', 'python scripts/total.py'),
      fence('cd site', 'ls', 'cd -', 'python scripts/total.py'),
      fence('cd site', 'python "$SKILL_DIR/scripts/total.py"'),
    ],
    { files },
  );

  marked('unportable-path', ['Run `python .agents/skills/example/scripts/total.py`, and read `shared/rates.md`.'], {
    files,
    path: '/project/.agents/skills/example/SKILL.md',
  });
});

test.each([
  [
    'Run `python skills/example/scripts/total.py`, and read `skills/example/references/columns.md`.',
    'Run `python scripts/total.py`, and read `references/columns.md`.',
  ],
  [fence('SUM=~/code/skills/example/scripts/total.py'), fence('SUM=${CLAUDE_SKILL_DIR}/scripts/total.py')],
  [fence('cd site', 'python scripts/total.py'), fence('cd site', 'python "${CLAUDE_SKILL_DIR}/scripts/total.py"')],
  ['Read `../../shared/rates.md`.', 'Read `references/rates.md`.'],
])('one fix fixes %j', (before, after) => {
  const [finding, ...others] = bodyFindings('unportable-path', before, { files, hosts: ['claude-code'] });
  expect([afterFix(before, finding), others]).toEqual([after, []]);
});

test("a way through the author's home folder to the skill's own file is one finding", () => {
  const text = `${HEADER}Run \`python /Users/maria/skills/example/scripts/total.py\`.`;
  const rules = lint(skillWith(text, { files })).findings.map(({ rule }) => rule);
  expect(rules.filter((rule) => /^un(?:portable|stated)/.test(rule))).toEqual(['unportable-path']);
});

test('a file that is left behind is copied in or, in a plugin, named from its root', () => {
  const body = 'Read `shared/rates.md`.';
  const [alone] = bodyFindings('unportable-path', body, { files });
  expect(alone.fixes()[0].files).toEqual([{ kind: 'create', path: 'references/rates.md', text: '# Rates\n' }]);
  const [inPlugin] = bodyFindings('unportable-path', body, {
    files: { ...files, '../../.claude-plugin/plugin.json': '' },
  });
  expect(afterFix(body, inPlugin)).toBe('Read `${CLAUDE_PLUGIN_ROOT}/shared/rates.md`.');
});

test('the files of one outside folder are one finding, and one fix copies them all', () => {
  const body = 'Read `../../shared/rates.md`, then [the fees](../../shared/fees.md).';
  const [finding, ...others] = bodyFindings('unportable-path', body, {
    files: { ...files, '../../shared/fees.md': '# Fees\n' },
  });
  expect([others, finding.related.length]).toEqual([[], 1]);
  expect(afterFix(body, finding)).toBe('Read `references/rates.md`, then [the fees](references/fees.md).');
  expect(finding.fixes()[0].files.map(({ text }) => text)).toEqual(['# Rates\n', '# Fees\n']);
});
