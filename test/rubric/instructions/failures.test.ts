import { describe, expect, test } from 'vitest';
import { addFailureRows } from '../../../rubric/failures/table';
import { lint } from '../../../rubric/lint';
import { bansOf } from '../../../rubric/model/bans';
import { failureModesOf } from '../../../rubric/model/failure-modes';
import { applyEdits } from '../../../rubric/text-edits';
import { skillWith } from '../structure/skill';
import { HEADER, lintText, reports, STEPS } from './marked';

const script = `import sys
if len(sys.argv) < 2:
    sys.exit("usage: total.py FILE")
if "amount" not in open(sys.argv[1]).readline():
    print("column amount is missing", file=sys.stderr)
    sys.exit(3)
if not input():
    sys.exit(f"no rate for {sys.argv[1]} today")
`;
const steps = `${HEADER}## Steps\n\n1. Read the CSV.\n2. Run \`python scripts/total.py a.csv\`.\n3. Check the total.\n\n`;
const linted = (text, source = script) => lint(skillWith(text, { files: { 'scripts/total.py': source } }));
const unhandled = (text, source) => linted(text, source).findings.filter(({ rule }) => rule === 'unhandled-failure');

describe('unhandled-failure', () => {
  test("names the step, the code and the message, and points to the script's line", () => {
    const [found] = unhandled(steps);
    expect(steps.slice(found.start, found.end)).toBe('python scripts/total.py a.csv');
    expect(found.severity).toBe('warning');
    expect(found.message).toMatch(
      /^`total.py` exits with 3, "column amount is missing", and no step says what to do.* 1 more way /,
    );
    expect(found.related.map(({ path, start, end }) => [path, script.slice(start, end)])[0]).toEqual([
      'scripts/total.py',
      'sys.exit(3)',
    ]);
  });

  test.each([
    ['If anything goes wrong, retry.', ['warning']],
    ['Exit code 3 means a bad header.', ['info']],
    ['If the CSV is locked, ask the user to close Excel.', ['warning']],
    ['If `total.py` exits with 4, ask for a new export.', ['warning']],
    ['If `total.py` exits with 3, ask which column to use.', ['info']],
    ['If the amount column is missing, ask for it.', ['info']],
    ['If it exits with code 1 or 3, ask for a new export.', []],
    ['| Exit code | Meaning | Fix |\n|---|---|---|\n| 1 | Rate | Ask |\n| 3 | Header | Ask |', []],
    ['If `total.py` fails, show its message and stop.', []],
    ['If the script exits non-zero, show its message.', []],
    ['If step 2 fails, show the log.', []],
    ['脚本退出码为 3：请用户补充。\n\n脚本退出码为 1：请用户稍后再试。', []],
    ['For errors, read `troubleshooting.md`.', []],
    ['See [the guide](docs/troubleshooting.md).', []],
    ['如果缺少 amount 列，询问用户。', ['info']],
    ['脚本退出码为 4（amount 不是数字）：询问用户。', ['warning']],
  ])('%j leaves %j', (handling, levels) => {
    expect(unhandled(steps + handling).map(({ severity }) => severity)).toEqual(levels);
  });

  test("a script's own name does not describe its failure", () => {
    const files = {
      'scripts/export_rates.py': script.replace('column amount is missing', 'export rates: token expired'),
    };
    const text = `${steps.replace('total.py', 'export_rates.py')}If \`export_rates.py\` prints no rows, ask for a file.`;
    const { findings } = lint(skillWith(text, { files }));
    expect(findings.find(({ rule }) => rule === 'unhandled-failure').message).toContain('token expired');
  });

  test('asking a script for its help is no step that can fail', () => {
    expect(unhandled(steps.replace('a.csv', '--help'))).toEqual([]);
  });

  test('an empty script proves nothing', () => {
    expect(unhandled(steps, '')).toEqual([]);
  });

  test('a program that changes something is asked for its own handling', () => {
    const pushing = `${steps}4. Run \`git push\`.\n\nIf \`total.py\` fails, show its message.\n\n`;
    expect(unhandled(pushing)).toMatchObject([
      { severity: 'info', message: expect.stringContaining('`git push` exits with 1') },
    ]);
    expect(unhandled(`${pushing}If the push is rejected, pull first.`)).toEqual([]);
  });

  test("the fix adds rows in the table's own columns, which earn their points once they are filled in", () => {
    const before = `${steps}| Symptom | Cause | Fix |\n|---|---|---|\n| The CSV is locked | Excel | Close it |\n\nThe end.\n`;
    const after = applyEdits(before, unhandled(before)[0].fixes()[0].edits);
    expect(after).toContain(
      '| Close it |\n| `total.py` exits with 3, "column amount is missing" |  | [TODO: what to try first] |\n' +
        '| `total.py` exits with 1, "no rate for … today" |  | [TODO: what to try first] |\n\nThe end.',
    );
    expect(unhandled(after)).toEqual([]);
    expect(linted(after).score).toEqual(linted(before).score);
    const filled = after.replace(/\[TODO.*?\]/g, 'Ask for a new export.');
    expect(linted(filled).score.dimensions['failure-modes'].points).toBe(12);
  });

  test('the template has the real ways out, and no placeholder', () => {
    const text = `${steps}4. Run \`python your_server.py\`.\n`;
    const [edit] = linted(text)
      .findings.find(({ rule }) => rule === 'missing-failure-modes')
      .fixes()[0].edits;
    expect(edit.text).toContain(
      'exits with 3, "column amount is missing" | [TODO: what to try first] | Stop and tell the user. |',
    );
    expect(edit.text).not.toMatch(/your_server|usage/);
    expect(linted(applyEdits(text, [edit])).score).toEqual(linted(text).score);
  });
});

describe('empty-advice', () => {
  reports('empty-advice', [
    '«If anything goes wrong, retry.»',
    '«If an error occurs, handle it appropriately and tell the user.»',
    `${STEPS}4. «If something fails, try a different approach.»`,
    '## Error handling\n\n«Handle errors gracefully.»',
    '| Symptom | Remedy |\n|---|---|\n«| Something goes wrong | Try again |»',
    "«Never be careless.» «Don't make mistakes.»",
    '## Never\n\n- «Do not be negligent.»\n- Do not edit the CSV.',
    '«如果出现问题，请重试。»',
    '«不要粗心大意。»',
    '«In case of failure, investigate the root cause and take corrective action.»',
    '«如有异常，请根据实际情况处理。»',
    'If the upload fails, retry.',
    'Upload the report. If it fails, retry.',
    '1. Upload the report.\n   - On error, stop.',
    'Never swallow errors.',
    'If anything goes wrong, run `git stash pop`.',
    '## Examples\n\nIf anything goes wrong, retry.',
    '如果上传失败，请重试。',
  ]);

  test('boilerplate earns nothing', () => {
    const plain = `${HEADER}## Steps\n\n${STEPS}\n`;
    const padded = `${plain}## If something fails\n\nIf anything goes wrong, retry.\n\n## Never\n\n- Never be careless.\n- Do not make mistakes.\n`;
    expect(lintText(padded).score).toEqual(lintText(plain).score);
  });
});

describe('the model', () => {
  const step = { line: 9, name: 'total.py', command: 'python scripts/total.py a.csv', script: 'scripts/total.py' };

  test.each([
    [
      'If `total.py` exits with 3, run `python fix.py a.csv`.',
      {
        line: 12,
        symptom: 'If `total.py` exits with 3',
        remedy: 'run `python fix.py a.csv`.',
        step,
        exitCodes: [3],
        symptomCode: ['total.py'],
        remedyCommands: ['python fix.py a.csv'],
      },
    ],
    [
      'Ask for the path if the file is not found.',
      { symptom: 'if the file is not found.', remedy: 'Ask for the path' },
    ],
    [
      '## Errors\n\n| Symptom | First remedy | Fallback |\n|---|---|---|\n| `column amount is missing` | Ask. | Stop. |',
      { line: 16, symptom: '`column amount is missing`', remedy: 'Ask. Stop.', step },
    ],
    [
      '## Notes\n\nIf the login fails, run:\n\n```sh\ngh auth login\n```',
      { step: undefined, remedyCommands: ['gh auth login'] },
    ],
    [
      '## Troubleshooting\n\n### Excel has the file open\n\nClose the workbook first.',
      { symptom: 'Excel has the file open', remedy: 'Close the workbook first.' },
    ],
  ])('failure mode of %j', (text, mode) => {
    expect(failureModesOf(linted(steps + text).parsed)).toMatchObject([mode]);
  });

  test.each([
    [
      'Never run `git push --force`; use `git push` instead.',
      [{ line: 12, commands: ['git push --force'], conditional: false }],
    ],
    ["Do not run `make` without the user's yes.", [{ commands: ['make'], conditional: true }]],
    [
      '## Never\n\n- `git reset --hard`: it loses work\n- Edit `a.csv`',
      [{ commands: ['git reset --hard'] }, { commands: [] }],
    ],
    ['禁止运行 `rm -rf data`，改用 `trash data`。', [{ commands: ['rm -rf data'] }]],
    ['Never be careless.', []],
  ])('bans of %j', (text, bans) => {
    expect(bansOf(linted(steps + text).parsed)).toMatchObject(bans);
  });

  test('a table that is added after an open fence closes it first', () => {
    const { text } = addFailureRows(linted(`${steps}~~~\nopen`).parsed, [{}]);
    expect(text).toMatch(/^\n~~~\n\n## If something fails/);
  });

  test('a row that is added is read back as a failure mode', () => {
    const edit = addFailureRows(linted(steps).parsed, [{ symptom: '`total.py` exits with 3', remedy: 'Run `a | b`.' }]);
    expect(failureModesOf(linted(applyEdits(steps, [edit])).parsed)).toMatchObject([{ step, exitCodes: [3] }]);
  });
});
