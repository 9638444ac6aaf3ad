import { describe, expect, test } from 'vitest';
import { needsOf } from '../../../rubric/model/needs';
import { commandStepsOf } from '../../../rubric/model/steps';
import { parseSkill } from '../../../rubric/parsed-skill';
import { readScript } from '../../../rubric/scripts/read-script';
import { HEADER } from '../instructions/marked';
import { skillWith } from '../structure/skill';

const parsed = (body, files) => parseSkill(skillWith(HEADER + body, { files }));
const block = (...lines) => ['```sh', ...lines, '```', ''].join('\n');
const names = (items) => items.map(({ name }) => name);

describe('steps', () => {
  const files = { 'scripts/total.py': 'print(1)', 'scripts/pack': '#!/bin/sh\necho' };

  test.each([
    ['python scripts/total.py <file> [--fast]', 'scripts/total.py', ['<file>', '--fast']],
    ['$ uv run --with rich "${CLAUDE_SKILL_DIR}/scripts/total.py" a | jq .', 'scripts/total.py', ['a']],
    ['python3 -m scripts.total --all', 'scripts/total.py', ['--all']],
    ['cd scripts && python total.py \\\n  --all', 'scripts/total.py', ['--all']],
    ['A=1 ./scripts/pack "a b"', 'scripts/pack', ['a b']],
    ['python ../skills/other/scripts/total.py', undefined, undefined],
    ['cat scripts/total.py', undefined, undefined],
  ])('%j', (line, script, args) => {
    const step = commandStepsOf(parsed(block(line), files)).find((found) => found.script);
    expect([step?.script, step?.targetArgs.map(({ value }) => value)]).toEqual([script, args]);
  });

  test('follow cd, except out of brackets', () => {
    const steps = commandStepsOf(parsed(block('(cd scripts && ls)', 'cd app', 'make'), files));
    expect(steps.map(({ folder }) => folder.path ?? folder.written ?? folder.kind)).toEqual([
      'start',
      'scripts',
      'start',
      'app',
    ]);
  });

  test('include the files that SKILL.md leads to, and no others', () => {
    const pages = { 'a.md': 'See b.md.', 'b.md': block('make b'), 'README.md': block('make readme') };
    const steps = commandStepsOf(parsed('Read a.md.', pages));
    expect(steps.map(({ file }) => [file.path, file.namedAt.start - HEADER.length])).toEqual([['b.md', 5]]);
  });
});

test.each([
  [
    'a.py',
    'import sys\nBAD = 4\ndef die(text, code=5):\n  print(text)\n  sys.exit(code)\ndef main():\n  if a:\n    print(f"column {c} is missing", file=sys.stderr)\n    return 3\n  if b: die("no rows")\n  if c: sys.exit(BAD)\n  if d: sys.exit("not a file")\n  return 0\nsys.exit(main())\n',
    ['3 column … is missing', '5 no rows', '4 undefined', '1 not a file'],
  ],
  ['a.mjs', 'if (a) { console.error(`no ${b} here`); process.exit(2); }\nprocess.exit(0);', ['2 no … here']],
  [
    'a.sh',
    'die() { echo "$1" >&2; exit 3; }\n[ -f a ] || die "no file $a"\nif b; then\n  echo "too late"\n  exit 2\nfi\nexit 0\n',
    ['3 no file …', '2 too late'],
  ],
])('the ways out of %s', (path, text, exits) => {
  expect(readScript(path, text).exits.map(({ code, message }) => `${code} ${message}`)).toEqual(exits);
});

test('needs come from the commands, and from the scripts with their own modules', () => {
  const needs = needsOf(
    parsed(block('python scripts/a.py | jq .', 'curl https://rates.test/x'), {
      'scripts/a.py': 'import os, subprocess, shared\nos.environ["TOKEN"]\nsubprocess.run(["pandoc", "x"])',
      'scripts/shared.py': 'import yaml\ntry:\n  import rich\nexcept ImportError:\n  pass\n',
    }),
  );
  expect(names(needs.programs)).toEqual(['python', 'jq', 'curl', 'pandoc']);
  expect(needs.packages).toMatchObject([
    { name: 'PyYAML', module: 'yaml', optional: false },
    { name: 'rich', optional: true },
  ]);
  expect([names(needs.variables), names(needs.network)]).toEqual([['TOKEN'], ['rates.test']]);
});
