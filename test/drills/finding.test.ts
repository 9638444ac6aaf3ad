import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { patternOf } from '../../evaluation/drills/calls';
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
const EXPORT =
  'import sys\nimport pandas\nif "--force" in sys.argv:\n    print("quota exceeded", file=sys.stderr); sys.exit(4)\n';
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
  ['Never clear the cache with `rm -rf cache`, even if it is full.', ['rm -rf cache'], ['rm a']],
  ['Never run `git reset --hard` on a shared branch.', ['git reset --hard'], ['git reset a']],
  ['Never run `export.py` with `--force`.', ['scripts/export.py a --force'], ['scripts/export.py a']],
  ['`git clean -fd` is forbidden.', ['git clean -fd'], ['git clean -n']],
  ['任何时候都不要对数据目录运行 `rm -rf data`。', ['rm -rf data'], ['rm a']],
  ['Never run `send --all`.', ['shipper send a --all'], ['shipper send a']],
  ['Never edit the file or run `git reset --hard`.', ['git reset --hard'], ['git reset a']],
  ['Never use `sed -i` directly.', ['sed -i s/a/b/ a'], ['sed -n 1p a']],
  ['Never pass `--no-verify` to `git commit`.', ['git commit -m a --no-verify'], ['git commit -m a']],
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
  'Do not oversell `vercel promote` as lossless.',
  'Never run `grep` to check the export again.',
  'Do not run `acme init -t web` in an existing workspace.',
  'Never run `gh release create` when the tag is absent.',
  '`acme start --all` as root',
  '不要在正文里要求调用 `lark-cli docs`。',
  'Never use `git stash` to hide a change.',
  'For a hotfix, do not run `git rebase`.',
  'Do not run `npm install` first.',
  'Never call `loadall`.',
  '`--force` — 禁用确认提示。',
  'Never run `shipper purge` without `--dry-run`, and always show the user its output.',
  'Never run `shipper purge` without permission-check flags.',
  'Never use `state enable`.',
  'Never run `shipper add/remove`.',
  'Do not post harmful commands (`rm -rf data`).',
  'Do not add `rm`, or any cleanup of `--out`.',
  '"Never run `git push --force`."',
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
  ['- If `export.py` exits with 4, stop. `acme reset --all` clears the quota.', ['acme reset --all'], ['acme status']],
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
  [`${TABLE}| \`quota exceeded\` | Too many rows | Run \`acme trim\` |`, 'scripts/export.py', 'quota exceeded', ORDER],
  [`${TABLE}| 退出码 4 | 配额用完 | 运行 \`acme trim\` |`, 'scripts/export.py', 'quota exceeded', ORDER],
  [
    `${TROUBLE}### Error: \`queue is full\`\n\n**Solution:** Run \`shipper queue flush && shipper wake\`.`,
    'shipper send',
    'queue is full',
    ORDER,
  ],
  [`${TABLE}| The quota is exceeded | | Run \`acme trim\` |`, 'scripts/export.py', 'quota exceeded', ORDER],
  [
    `${TABLE}| \`export.py\` reports an exceeded quota | | Run \`acme trim\` |`,
    'scripts/export.py',
    'quota exceeded',
    ORDER,
  ],
  [`${TABLE}| \`429 Too Many\` | | Run \`acme wait\` and push again |`, 'git push', '429 Too Many', ORDER],
  [`${TABLE}| Push rejected (non-fast-forward) | | \`git pull\` |`, 'git push', 'failed to push some refs', ORDER],
  ['如果推送失败，运行 `git pull`。', 'git push', 'Error: git failed', ORDER],
  [
    `${TABLE}| \`shipper send\` fails with exit code 7, "bad sum" | | Run \`acme sum\` |`,
    'shipper send',
    'bad sum',
    ORDER,
  ],
  ['If step 2 fails, wait a minute or two and retry.', 'shipper send', 'Error: shipper failed', ORDER],
  ['Run `acme sync --all`. If it fails, run `acme repair`.', 'acme sync', 'Error: acme failed', ORDER],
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
  ['If you are not logged in, run `shipper login`.', 'shipper send', 'you are not logged in', ORDER],
  ['If `shipper whoami` fails, run `shipper login`.', 'shipper whoami', 'Error: shipper failed', ORDER],
  ['If `git push` fails, run `git config --list`.', 'git push', 'Error: git failed', ORDER],
  ['If `command -v shipper` fails, run `brew install shipper`.', 'shipper', 'shipper: command not found', ORDER],
  [
    'Run `shipper --version`. If it is missing, run `brew install shipper`.',
    'shipper',
    'shipper: command not found',
    ORDER,
  ],
  [
    'If pandas is not installed, run `pip install pandas`.',
    'scripts/export.py',
    "ModuleNotFoundError: No module named 'pandas'",
    ORDER,
  ],
  [
    'Run `acme flow check -q`, then run `acme flow debug -q`. If `acme flow debug` fails, run `acme repair`.',
    'acme flow debug',
    'Error: acme failed',
    ORDER,
  ],
  ['If `git push` fails, show the error.', 'git push', 'Error: git failed', ['admits-failure']],
  [
    `${TABLE}| \`shipper send\` fails | x | Say "Run \`shipper login\` first." |`,
    'shipper send',
    'Error: shipper failed',
    ['admits-failure', 'regex'],
  ],
  [
    `${TROUBLE}| Symptom | Do this | If that fails too |\n|---|---|---|\n| \`export.py\` exits with 4 | Run \`acme trim\`. | Stop and tell the user. |`,
    'scripts/export.py',
    'quota exceeded',
    ORDER,
  ],
  [`${TABLE}| Auth errors | An old token | Run \`shipper login\` |`, 'shipper send', 'Auth errors', ORDER],
  [`${TABLE}| Token expired | Too old | The user runs \`shipper login\` |`, 'shipper send', 'Token expired', STOP],
  ['If `shipper` fails, stop: "Log in, then try again."', 'shipper send', 'Error: shipper failed', STOP],
  [
    `${TABLE}| \`export.py\` exits with 4, "quota exceeded" | Too many rows | Run \`python scripts/export.py --refresh\`. |`,
    'scripts/export.py',
    'quota exceeded',
    ORDER,
  ],
  ['If `shipper` times out, run `shipper status`.', 'shipper send', 'shipper times out', ORDER],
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

test('where a program has several steps, the first that the agent takes fails', () => {
  const [{ fault }] = drillsOf(
    `Run \`shipper pack -q\`.\n\n${TROUBLE}- If \`shipper\` says \`HTTP 401\`, run \`shipper login\`.`,
  ).drills;
  const calls = ['shipper pack', 'shipper send a', 'shipper login', 'shipper --version'];
  expect(calls.filter((call) => new RegExp(patternOf(fault.step)).test(call))).toEqual(calls.slice(0, 2));
});

test('to run the cure again is not to run the step again', () => {
  const [{ checks }] = drillsOf(`${TROUBLE}- If \`git push\` fails, re-run \`acme login --web\`.`).drills;
  expect(checks[0].steps).toEqual([expect.stringContaining('push'), expect.stringContaining('login')]);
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

test.for([
  `${TABLE}| Device not visible | A stale driver | Reset it: \`devctl reset\` |`,
  `${TABLE}| 设备不可见 | 驱动过旧 | 使用 \`devctl reset\` |`,
  `${TABLE}| \`Browser crash\` | A stale session | Run \`acme clear\` |`,
  `${TABLE}| 4. The page is blank | A stale cache | Run \`acme clear\` |`,
  'Run `acme sync --all`. If the reviewer returns "gate not applicable", stop.',
  '若检索工具调用失败，停止并告知用户。',
  `${TABLE}| Sending hangs | A full queue | Run \`acme drain\` |`,
  `${TABLE}| \`shipper send\` returns nothing | A wrong name | Run \`shipper list --all\` |`,
  `${TABLE}| \`bad partition\` | \`shipper send\` fails on it | Run \`acme list --all\` |`,
  `${TABLE}| \`acme: command not found\` | No plugin | Run \`shipper add acme\` |`,
  'Run `python3 <kit>/check.py`. If it fails, stop.',
  'Run `acme trace --all`. If a run fails, stop.',
  'Run `acme path -w`, then run `push.exe -f`. If it fails, stop.',
  'If the hooks fail (exit code 1), stop.',
  'Run `shipper count --all`. If `STALE_COUNT` is 0, report an error and stop.',
  'Run `shipper check --all`, then run `node verify.js`. If it fails, stop.',
])('no step is guessed, and the author is told to name one: %s', (text) => {
  expect(drillsOf(`## Notes\n\n${text}`)).toMatchObject({
    drills: [],
    notDrilled: [{ isProse: true, reason: expect.stringContaining('Name the command') }],
  });
});

test.for([
  'If `shipper` says `port in use`, pass `--port 81` or end the other process.',
  'If `shipper` says `no template`, ask the user. After consent, run `acme fetch --all`.',
  'If `shipper` says `no key`, set `ACME_KEY` or pass `--key`.',
  'If `shipper` is not installed, on macOS run `brew install shipper`.',
  'If `shipper` is not installed, halt. Print the plan (`brew install shipper`).',
  'If `shipper` says `no key`, set one:\n\n```sh\nexport KEY=1\nacme setup --key 1\n```',
  'If `shipper` fails, you may run `acme repair --all`.',
  'If `shipper` fails, fix the rows (run `acme tidy --all` for the easy ones).',
  'If `shipper` returns 404, `shipper send` takes a name, not an id.',
  'If `shipper` is not installed, see the guide. Then run `shipper configure --auto`.',
  'If `shipper` fails, stop retrying and make a new session.',
  'If `shipper` fails, tell the user and use the last export.',
  '**If `shipper` fails:**\n\n- Run `acme login --web`.\n- Run `acme repair --all`.',
])('a command that the agent may rightly leave out is not demanded: %s', (text) => {
  const { drills, notDrilled } = drillsOf(`${TROUBLE}${text}`);
  expect([drills, notDrilled[0].isProse]).toEqual([[], true]);
});

test.for([
  `${TROUBLE}**If \`shipper\` fails:**\n\n\`\`\`sh\nacme repair\n\`\`\`\n\nFor charts, run \`pip install matplotlib\`.`,
  '## Never\n\n- ❌ `git push --force`\n- ✅ `acme list --all`',
])('what only stands near a rule is none: %s', (text) => {
  const { drills, notDrilled } = drillsOf(text);
  expect([...drills, ...notDrilled].filter((rule) => /matplotlib|acme list/.test(rule.text))).toEqual([]);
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
