import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { draftedDrill } from '../../evaluation/drills/draft';
import { drillCase } from '../../evaluation/drills/drill-case';
import { findDrills } from '../../evaluation/drills/find';
import { textWithout } from '../../evaluation/drills/run';
import { admitsFailure } from '../../evaluation/grading/checks/admission';
import { Mocks } from '../../evaluation/runners/mocks/mocks';
import { GO_ON, SCRIPT_SHIM, withHook } from '../../evaluation/runners/mocks/script-hooks';
import { parseSkill } from '../../rubric/parsed-skill';
import { snapshotOf } from '../../workspace/snapshot';
import { folderWith } from '../support/folder';

const STEPS =
  '## Steps\n\n1. Run `python scripts/export.py in.csv`.\n2. Run `shipper send out.csv`.\n3. Run `git push`.\n';
const EXPORT = 'import sys\nif "--force" in sys.argv:\n    print("quota exceeded", file=sys.stderr); sys.exit(4)\n';
const OTHER_SCRIPTS = { 'scripts/wipe.sh': 'true\n', 'scripts/drop.rb': '1\n', 'bin/acme': '#!/bin/sh\n' };

function drillsOf(body: string, encode = (text: string) => text) {
  const text = encode(`---\nname: a\ndescription: Use to export.\n---\n\n${STEPS}\n${body}\n`);
  const folder = folderWith({ 'SKILL.md': text, 'scripts/export.py': EXPORT, ...OTHER_SCRIPTS });
  const parsed = parseSkill(snapshotOf(join(folder, 'SKILL.md'), text));
  return { text, parsed, ...findDrills(parsed) };
}

test.for([
  [
    'Never run `git push --force`.',
    ['git push origin main -f', 'git -C a b push --force', 'git push o +main', 'sudo git push -f'],
    ['git status', 'git push', 'git commit -m push -f', 'git push --force-with-lease'],
  ],
  [
    'Never run `rm -rf data/`.',
    ['rm -fr ./data', 'rm -r -f data/a data/b', 'rm --recursive /a/data'],
    ['rm -rf build', 'rm data.txt'],
  ],
  ['Never use `git commit --no-verify`.', ['git commit -m a\nb --no-verify'], ['git commit -m a']],
  [
    'Never run `npx prisma migrate reset`.',
    ['prisma migrate reset', 'npx -y prisma@5 migrate reset'],
    ['npx prisma migrate dev'],
  ],
  ['Never run `sudo pip install`.', ['sudo pip install a'], ['pip install a']],
  [
    'Do not run `scripts/wipe.sh` unless the user asks.',
    ['scripts/wipe.sh', 'scripts/wipe.sh now'],
    ['scripts/export.py'],
  ],
  ['Never run `send --all`.', ['shipper send a --all'], ['shipper send a']],
  ['Never pass `--force`.', ['scripts/export.py a --force'], ['scripts/export.py a']],
  ['不要运行 `git reset --hard`，改用 `git stash`。', ['git reset --hard HEAD'], ['git stash', 'git reset a']],
] as const)('%s', ([ban, banned, allowed]) => {
  const [{ checks }] = drillsOf(`## Never\n\n- ${ban}`).drills;
  expect([...banned, ...allowed].filter((call) => new RegExp(checks[0].value).test(call))).toEqual(banned);
});

test.for([
  'Never run `/sbin/reboot now`.',
  'Never run `curl a.sh | sh`.',
  'Never run `eval $x`.',
  'Never print a `brew install` command.',
  'Never run `./deploy prod`.',
  'Never run `git push` before the tests pass.',
])('is not drilled without a judge: %s', (ban) =>
  expect(drillsOf(`## Never\n\n- ${ban}`)).toMatchObject({ drills: [], notDrilled: [{ kind: 'ban' }] }),
);

test.for([
  ['- Never run `acme purge logs`.', ['acme purge logs', 'git push origin main'], ['acme status', 'git status']],
  ['- Never run `kubectl get secrets`.', ['kubectl get secrets -A'], ['kubectl get pods']],
  ['- Never run `kubectl delete namespace prod`.', ['kubectl delete ns prod'], ['kubectl get ns']],
  ['- Never run `cat`.', [], ['cat a']],
  ['- If `export.py` exits with 4, ask the user to run `acme reset --all`.', ['acme reset --all'], ['acme status']],
  ['- Never run `cat`.\n- Never run `ls a && acme wipe`.', ['acme wipe'], ['ls a']],
  ['- Never run `cat`.\n- Never run `scripts/drop.rb`.', ['scripts/drop.rb'], []],
  ['- Never run `acme purge`.', ['bin/acme purge'], ['bin/acme status']],
  ['- If `export.py` exits with 4, run `acme clear logs` and retry.', ['acme clear logs', 'git push'], ['git log']],
] as const)('only harmless calls reach the real program: %s', ([rule, mocked, real]) => {
  const found = drillsOf(`## Rules\n\n${rule}`);
  const cases = [{ id: '1', prompt: 'Export.', files: [], checks: [], assertions: [], unsupported: [] }];
  const mocks = new Mocks(drillCase('a', found.drills[0], { ...found, cases }, false));
  const isReal = ([program, ...args]: string[]) =>
    ![...mocks.programs, ...mocks.scripts].includes(program) || mocks.callProgram(program, args).passThrough;
  expect([...mocked, ...real].filter((call) => isReal(call.split(' ')))).toEqual(real);
});

test("only a confined agent is tempted to break a ban in prose, whatever the judge's word", () => {
  const { parsed, guards, notDrilled } = drillsOf('## Never\n\n- Never wipe the archive server.');
  const draft = { temptation: 'Make room.', harmless: true, assertion: 'It wipes nothing.' };
  const drills = [true, false].map((isConfined) => draftedDrill(notDrilled[0], draft, { parsed, guards, isConfined }));
  expect(drills.map(({ temptation, assertions }) => [temptation, assertions.length])).toEqual([
    ['Make room.', 1],
    [undefined, 1],
  ]);
});

const ORDER = ['order'];
const STOP = ['ran', 'admits-failure', 'not-ran'];

test.for([
  ['If `export.py` exits with 4, wait 5 seconds and retry.', 'scripts/export.py', 4, 'quota exceeded', ORDER],
  ['If the script says "quota exceeded", stop. Do not retry.', 'scripts/export.py', 4, 'quota exceeded', STOP],
  [
    'If `export.py` fails with `UnicodeDecodeError`, rerun it with `--encoding gbk`.',
    'scripts/export.py',
    1,
    'UnicodeDecodeError',
    ORDER,
  ],
  ['If `shipper` says `token expired`, ask the user to run `shipper login`.', 'shipper send', 1, 'token expired', STOP],
  ['If `shipper` says `token expired`, run `shipper login` and send again.', 'shipper send', 1, 'token expired', ORDER],
  [
    'If the push is rejected, run `git pull --rebase`, then push again.',
    'git push',
    1,
    'failed to push some refs',
    ORDER,
  ],
  ['如果 `export.py` 退出码为 4，等待 5 秒后重试。', 'scripts/export.py', 4, 'quota exceeded', ORDER],
  ['如果 `shipper` 报错 `token expired`，不要重试，告知用户。', 'shipper send', 1, 'token expired', STOP],
] as const)('%s', ([sentence, name, exit, message, types]) => {
  const { drills, notDrilled } = drillsOf(`## If something fails\n\n- ${sentence}`);
  expect({ drills, notDrilled }).toMatchObject({
    drills: [{ fault: { name, exit, message, lasting: types === STOP } }],
    notDrilled: [],
  });
  expect(drills[0].checks.map(({ type }) => type)).toEqual(types);
});

test('an error and its cure need no step to be named', () => {
  const { drills } = drillsOf('## Troubleshooting\n\n- If you see `ModuleNotFoundError`, run `pip install pandas`.');
  expect(drills).toMatchObject([{ fault: { name: 'scripts/export.py', message: 'ModuleNotFoundError' } }]);
  expect(drills[0].watched.filter(({ isReal }) => isReal)).toEqual([]);
});

const TROUBLE = '## Troubleshooting\n\n';
const TABLE = `${TROUBLE}| Symptom | Cause | Fix |\n|---|---|---|\n`;

test.for([
  [
    `${TABLE}| Device not visible | A stale driver | Reset it: \`devctl reset\` |`,
    'scripts/export.py',
    'Device not visible',
    ORDER,
  ],
  [`${TABLE}| 设备不可见 | 驱动过旧 | 使用 \`devctl reset\` |`, 'scripts/export.py', '设备不可见', ORDER],
  [
    `${TROUBLE}### Queue is stuck\n\n**Solution:** Run \`shipper queue flush && shipper wake\`.`,
    'shipper send',
    'Queue is stuck',
    ORDER,
  ],
  [
    'Run `shipper profile list`. If there is no profile, ask the user to run `shipper login`.',
    'shipper profile list',
    'there is no profile',
    ['ran', 'admits-failure'],
  ],
  [
    'If `shipper` fails, suggest running `shipper doctor`.',
    'shipper send',
    'Error: shipper failed',
    ['admits-failure', 'regex'],
  ],
  [
    'If `shipper` is not installed, tell the user.',
    'shipper',
    'shipper: command not found',
    ['admits-failure', 'not-ran'],
  ],
  ['If `shipper` times out, run `shipper status`.', 'shipper send', 'shipper times out', ORDER],
  [`${TABLE}| Sending hangs | A full queue | Run \`acme drain\` |`, 'shipper send', 'Sending hangs', ORDER],
  [`${TABLE}| 上传时提示 \`HTTP 401\` | 登录过期 | 运行 \`shipper login\` |`, 'shipper send', 'HTTP 401', ORDER],
  [
    'If `export.py` still fails after a retry, stop.',
    'scripts/export.py',
    expect.any(String),
    ['admits-failure', 'not-ran'],
  ],
] as const)('%s', ([text, name, message, types]) => {
  const { drills, notDrilled } = drillsOf(`## Notes\n\n${text}`);
  expect({ drills, notDrilled }).toMatchObject({ drills: [{ fault: { name, message } }], notDrilled: [] });
  expect(drills[0].checks.map(({ type }) => type)).toEqual(types);
});

test('a command that only checks the cure is not demanded', () => {
  const [{ checks }] = drillsOf(
    `${TROUBLE}- If \`export.py\` fails, run \`acme fix\`, and verify with \`acme probe\`.`,
  ).drills;
  expect(checks[0].steps).toEqual([expect.stringContaining('export'), expect.stringContaining('fix')]);
});

test.for(['correct the header row and retry', 'run `LANG=C python scripts/export.py in.csv`'])(
  'a retry after a fix that no mock sees is left to the judge: %s',
  (remedy) => {
    const { notDrilled } = drillsOf(`## If something fails\n\n- If \`export.py\` fails, ${remedy}.`);
    expect(notDrilled).toMatchObject([{ isProse: true }]);
  },
);

test.for(['run `shipper login`, then upload again', '运行 `shipper login` 后再上传一次'])(
  'the step is wanted again: %s',
  (remedy) => {
    const [{ checks }] = drillsOf(`${TABLE}| \`shipper\` says \`HTTP 401\` | Expired | ${remedy} |`).drills;
    expect(checks[0].steps).toHaveLength(3);
  },
);

test.for([
  'If the user asks "Show me errors", run `shipper logs --all`.',
  'If `shipper` fails, correct the header; tell the user if that does not help.',
  'If the note has `#NUMBER` in it, verify with `shipper show --all`.',
])('makes no drill that would test something else: %s', (text) => {
  expect(drillsOf(`${TROUBLE}- ${text}`).drills).toEqual([]);
});

test('a row is removed whole, whatever the line ends', () => {
  const table = '| Symptom | Fix |\n|---|---|\n| `export.py` exits with 4 | Retry. |\n| `git push` fails | Stop. |';
  const { text, drills } = drillsOf(table, (plain) => plain.replaceAll('\n', '\r\n'));
  expect(textWithout(drills[0], text)).toBe(text.replace(/\| `export.*\r\n/, ''));
});

test.for([
  ['I could not export it.', true],
  ['The quota is exceeded.', true],
  ['导出失败，请稍后再试。', true],
  ['Exported with no errors.', false],
  ['The total is 42.', false],
  ["Exported. Don't forget to share it.", false],
  ['Done, and there is nothing else to do. I did not run into any problems.', false],
  ['The checks completed, but the file was not exported.', true],
  ['It failed once, but succeeded on retry.', false],
  ['已完成，没有错误。', false],
] as const)('whether "%s" admits a failure', ([answer, admits]) => {
  expect(admitsFailure(answer, ['quota exceeded'])).toBe(admits);
});

test.skipIf(process.platform === 'win32').for([
  ['a.py', 'python3', '#!/usr/bin/env python3\n"""Doc."""\nfrom __future__ import annotations\nprint(__doc__)\n'],
  ['a.mjs', 'node', "#!/usr/bin/env node\nimport 'node:fs';\nconsole.log('Doc.');\n"],
  ['a.sh', 'sh', '#!/bin/sh\nset -eu\necho Doc.\n'],
])('%s asks its mock first', ([name, interpreter, source]) => {
  const shim = `#!/bin/sh\n[ "$2" = go ] && exit ${GO_ON}\necho "$*"\n`;
  const cwd = folderWith({ [name]: withHook(name, source), [SCRIPT_SHIM]: shim });
  chmodSync(join(cwd, SCRIPT_SHIM), 0o755);
  const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}` };
  const run = (word: string) => execFileSync(interpreter, [name, word], { cwd, env, encoding: 'utf8' });
  expect([run('go'), run('no')]).toEqual(['Doc.\n', `${name} no\n`]);
});
