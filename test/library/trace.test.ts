import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { failureRowEdit, trace } from '../../app/trace/trace';
import { teacherQuestion } from '../../improvement/advice/teacher';
import { tracePage } from '../../reports/trace/html';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import { callTool, scriptedModel } from '../support/scripted-model';
import { type Call, LOGS } from './support/logs';

const TEXT = `---
name: totals
description: Adds up a file. Use when asked for a total.
---

1. Read [the columns](references/columns.md).
2. Run \`python3 scripts/total.py FILE\`.
3. Run \`python3 scripts/total.py FILE --by region\`.
4. Run \`gh pr create --fill\`.
5. For odd cases, read \`references/odd.md\`. Be brief.
6. Never run \`git push --force\` or \`scripts/wipe.py\`.
`;
const SKILL = {
  'totals/SKILL.md': TEXT,
  'totals/references/columns.md': 'The amount is in cents.\n',
  'totals/references/odd.md': 'To repair a file, run:\n\n```sh\npython3 scripts/repair.py FILE\n```\n',
  'totals/scripts/total.py': 'import sys\nsys.exit("column amount is missing")\n',
  'totals/scripts/wipe.py': 'print(0)\n',
  'totals/scripts/repair.py': 'print(1)\n',
};
const HOME = '/opt/agent/skills/totals';
const LOAD = { load: 'totals' };
const TOTAL = `python ${HOME}/scripts/total.py a.csv`;
const FAILS = { run: TOTAL, exit: 3, output: 'reading\nerror: column amount is missing' };
const CURED = [
  LOAD,
  { read: `${HOME}/references/columns.md` },
  FAILS,
  { run: 'head a.csv' },
  { run: `${TOTAL} --column sum` },
];

async function traced(logs: Record<string, string | Uint8Array>, files = {}) {
  const root = folderWith({ ...SKILL, ...files, ...logs });
  const notices: string[] = [];
  const conversation = { signal: new AbortController().signal, progress() {}, notice: (text) => notices.push(text) };
  const skill = join(root, 'totals');
  const transcripts = Object.keys(logs).map((name) => join(root, name));
  return { ...(await trace({ skill, transcripts }, conversation)), folder: skill, notices };
}
const after = (...calls: Call[]) => traced({ log: LOGS.claudeSession([LOAD, ...calls]) });
const usedIn = ({ lines }) =>
  lines.filter(({ used }) => used).map(({ path, line }) => (path ? `${path}:${line}` : line));

it.each(Object.keys(LOGS))('finds use, failure and cure in a log of the kind %s', async (kind) => {
  expect(await traced({ log: LOGS[kind](CURED), other: LOGS[kind]([{ run: TOTAL }]) })).toMatchObject({
    conversations: 1,
    notLoaded: 1,
    skipped: 0,
    lines: [
      { line: 6, kind: 'resource', used: 1, failed: 0 },
      { line: 7, kind: 'command', used: 1, failed: 1 },
      { line: 8, kind: 'command', used: 0, failed: 0 },
      { line: 9, kind: 'command', used: 0, failed: 0 },
      { line: 10, kind: 'resource', used: 0, failed: 0 },
      { path: 'references/odd.md', line: 4, kind: 'command', used: 0, failed: 0 },
    ],
    failures: [
      {
        line: 7,
        count: 1,
        command: TOTAL,
        error: 'error: column amount is missing',
        recovery: `${TOTAL} --column sum`,
      },
    ],
    unopened: [{ path: 'references/odd.md', tokens: expect.any(Number) }],
  });
});

it.each([
  [`cd ${HOME}/scripts && uv run total.py b.csv`, [7]],
  ['"$DIR"/scripts/total.py b.csv --by=city | head', [8]],
  ['py C:\\Users\\me\\.claude\\skills\\totals\\scripts\\total.py b.csv', [7]],
  [`cd ${HOME}; for f in *.csv; do python3 -m scripts.repair "$f"; done`, ['references/odd.md:4']],
  [`cat ${HOME}/references/*.md`, [6, 10]],
  ['gh pr create --title Hello', [9]],
  ['gh pr list', []],
  [`${TOTAL} --help`, []],
  [`cat ${HOME}/scripts/total.py; ls ${HOME}/references/odd.md`, []],
  ['python /opt/agent/skills/other/scripts/total.py b.csv', []],
  ['echo "python3 scripts/total.py b.csv"', []],
  ['cat > notes.txt <<EOF\npython3 scripts/total.py b.csv\nEOF', []],
])('lays %s on the lines %j', async (run, lines) => {
  expect(usedIn(await after({ run }))).toEqual(lines);
});

it.each([
  [{ load: 'plugin:totals' }, 1],
  [{ read: `${HOME}/SKILL.md` }, 1],
  [{ load: 'subtotals' }, 0],
  [{ run: `git add ${HOME}/SKILL.md` }, 0],
])('takes %j for %i conversations with the skill', async (call, conversations) => {
  expect(await traced({ log: LOGS.claudeSession([call]) })).toMatchObject({ conversations });
});

it("follows a skill that the user named into a sub-agent's own file", async () => {
  const message = { role: 'user', content: `Base directory for this skill: ${HOME}\n\nText` };
  const result = await traced({
    'a/subagents/agent-1.jsonl': LOGS.claudeSession([{ run: TOTAL }]),
    'a.jsonl': JSON.stringify({ type: 'user', isMeta: true, message }),
  });
  expect([result.conversations, result.notLoaded, usedIn(result)]).toEqual([1, 0, [7]]);
});

describe('failures', () => {
  it('counts conversations, groups like errors, and gives the commonest cure', async () => {
    const fails = (file: string) => ({ run: TOTAL, exit: 1, output: `cannot read ${file}` });
    const cures = ['chmod 777 .', 'pip install x', 'pip install x'].map((run) => [{ run }, { run: TOTAL }]);
    const log = [...cures, []].map((cure, id) =>
      LOGS.claudeStream([LOAD, fails('a.csv'), fails(`${id}.csv`), ...cure], `s${id}`),
    );
    const { lines, failures } = await traced({ log: log.join('') });
    expect(lines[1]).toMatchObject({ used: 4, failed: 4 });
    expect(failures).toMatchObject([{ count: 4, recovered: 3, recovery: `pip install x; ${TOTAL}` }]);
  });

  it('blames the command that failed, and counts none that its failure kept from starting', async () => {
    const result = await after({ ...FAILS, run: `${TOTAL} && gh pr create` });
    expect([usedIn(result), result.failures.map(({ line, recovery }) => [line, recovery])]).toEqual([
      [7],
      [[7, undefined]],
    ]);
    expect((await after({ run: `${TOTAL} && cat out`, exit: 1, output: 'cat: out: No such file' })).failures).toEqual(
      [],
    );
  });

  it('tells two calls of one interpreter apart by the error', async () => {
    const run = 'python -V && python -m scripts.repair a.csv 2>&1 | tail';
    const { failures } = await after({ run, output: 'python: No module named scripts.repair' });
    expect(failures).toMatchObject([{ path: 'references/odd.md', line: 4 }]);
  });

  it("knows a failure by the script's own words where the log has no exit codes", async () => {
    const log = LOGS.geminiStream([
      LOAD,
      { ...FAILS, output: 'column amount is missing' },
      { run: TOTAL, output: '42' },
    ]);
    expect((await traced({ log })).failures).toMatchObject([{ error: 'column amount is missing', recovery: TOTAL }]);
  });

  it('leaves out of a cure what the failed call had done too', async () => {
    const { failures } = await after(
      { ...FAILS, run: `cd /work && ${TOTAL}` },
      { run: `cd /work && ${TOTAL} -q 2>&1` },
    );
    expect(failures[0].recovery).toBe(`${TOTAL} -q`);
  });

  it('sees a crash behind a pipe, and no failure in a call that the user refused', async () => {
    const output = 'Traceback (most recent call last):\n  File "total.py"\nKeyError: 3';
    expect((await after({ run: `${TOTAL} 2>&1 | tail`, output })).failures).toMatchObject([{ error: 'KeyError: 3' }]);
    const log = LOGS.claudeSession([LOAD, FAILS]).replace('Exit code 3', "The user doesn't want to proceed");
    expect(usedIn(await traced({ log }))).toEqual([]);
  });

  it('matches an address to which the agent added a query', async () => {
    const log = LOGS.claudeSession([LOAD, { run: 'curl "https://a.example/rates?day=1/2"' }]);
    const files = { 'totals/SKILL.md': `${TEXT}7. Run \`curl https://a.example/rates\`.\n` };
    expect(usedIn(await traced({ log }, files))).toEqual([12]);
  });

  it('hides secrets, and keeps markup as text', async () => {
    const key = `ghp_${'aB3d'.repeat(9)}`;
    const result = await after(
      { run: 'export GH_PAT=earlier-key-1' },
      { run: `${TOTAL} --password hunter2-9`, exit: 1, output: `error: <img src=x> hunter2-9 earlier-key-1 ${key}` },
      { run: 'export API_TOKEN=open-sesame-1' },
      { run: TOTAL },
    );
    expect(result.failures[0].recovery).toContain('API_TOKEN=[hidden]');
    expect(JSON.stringify(result)).not.toMatch(/hunter2|ghp_|sesame|earlier/);
    expect(tracePage(result)).toContain('&lt;img src=x&gt;');
  });

  it("tells the improver's teacher of each failure and its cure", async () => {
    const { prompt } = teacherQuestion(TEXT, 'Handle failures.', [], (await after(...CURED)).failures);
    expect(prompt).toContain(`error: column amount is missing\nIt worked after: ${TOTAL} --column sum`);
  });

  it('writes the real symptom and remedy as one row, after which the failure is answered', async () => {
    const log = LOGS.claudeSession(CURED).replace('is missing', 'is missing | ![x](y) <b> `z`');
    const { folder, failures } = await traced({ log });
    const { start, end, text } = failureRowEdit({ skill: folder, text: TEXT, failure: failures[0] });
    expect(text).toContain(
      '| `total.py` exits with 3, "error: column amount is missing \\| !\\[x](y) \\<b> \'z\'" | Run `python scripts/total.py a.csv --column sum`. |',
    );
    const again = await traced({ log }, { 'totals/SKILL.md': TEXT.slice(0, start) + text + TEXT.slice(end) });
    expect([failures[0].answeredAt, again.failures[0].answeredAt]).toEqual([undefined, 17]);
  });
});

describe('files', () => {
  const log = LOGS.claudeSession(CURED);

  it('skips and counts a torn line and an unknown event, whatever the line ends', async () => {
    const saved = `\uFEFF\n{"type":"novelty"}\n${log}{"type":"assist`.replaceAll('\n', '\r\n');
    expect(await traced({ log: saved })).toMatchObject({ conversations: 1, skipped: 2, failures: [{ line: 7 }] });
  });

  it('names a file that is no log, and still reads the others', async () => {
    await expect(traced({ notes: 'Hello' })).rejects.toThrow('notes holds no conversation');
    const { conversations, notices } = await traced({ log, wide: Buffer.from(log, 'utf16le') });
    expect([conversations, notices]).toEqual([1, [expect.stringContaining('wide is not UTF-8')]]);
  });

  it("reads the user's own logs only when asked", async () => {
    const cwd = folderWith({
      ...SKILL,
      '.claude/projects/p/a.jsonl': log,
      '.codex/sessions/1/b.jsonl': LOGS.codexRollout(CURED),
    });
    const env = { HOME: cwd, USERPROFILE: cwd, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', GEMINI_CLI_HOME: '' };
    const printed = async (...flags: string[]) =>
      (await skillgauge(['trace', 'totals', ...flags], { cwd, env })).stdout;
    expect(await printed()).toContain('No conversation shows totals being loaded');
    expect(await printed('--my-logs')).toContain('SKILL.md:7  total.py failed in 2 conversations, with exit code 3');
  });
});

it("traces an evaluation's stored runs, in its report too", async () => {
  const steps = [
    callTool('skill', { name: 'totals' }),
    callTool('bash', { command: 'bash .agents/skills/totals/scripts/sum.sh' }),
    callTool('bash', { command: 'bash .agents/skills/totals/scripts/sum.sh cents' }),
  ];
  const model = await scriptedModel([...steps, '42']);
  const cwd = folderWith({
    'totals/SKILL.md': `${TEXT.split('1. ')[0]}Run \`bash scripts/sum.sh\`.\n`,
    'totals/scripts/sum.sh': '[ -n "$1" ] || { echo "no unit given" >&2; exit 4; }\n',
    'totals/evals/evals.json': JSON.stringify({
      evals: [{ prompt: 'Add.', checks: [{ type: 'contains', value: '42' }] }],
    }),
  });
  const flags = [...model.flags, '--runs', '2', '--yes', '--format', 'html'];
  const { stdout, stderr } = await skillgauge(['eval', 'totals', ...flags], { cwd });
  expect(stdout, stderr).toContain('sum.sh failed in 2 conversations');
  expect(JSON.parse((await skillgauge(['trace', 'totals', '--format', 'json'], { cwd })).stdout)).toMatchObject({
    conversations: 2,
    lines: [{ line: 6, used: 2, failed: 2 }],
    failures: [{ exitCode: 4, error: 'no unit given', recovery: expect.stringMatching(/sum\.sh cents$/) }],
  });
});

it("traces the command runner's stored runs as far as their mocks saw them", async () => {
  const gh = [{ args: '^pr create', exit: 4, stderr: 'not logged in', times: 1 }, { stdout: 'ok' }];
  const mocks = { gh, 'scripts/total.py': [{ passThrough: true }] };
  const checks = [{ type: 'contains', value: 'ok' }];
  const cwd = folderWith({
    ...SKILL,
    'skillgauge.json': '{}',
    'totals/evals/evals.json': JSON.stringify({
      evals: [
        { prompt: 'Add.', mocks, checks },
        { prompt: 'Add again.', mocks: { 'scripts/total.py': [{ stdout: 'ok' }] }, checks },
        { prompt: 'Rest.', checks },
      ],
    }),
    'agent.sh': `case $(cat) in Add.*) gh pr create --fill || { gh auth login; gh pr create --fill; };; esac
      python3 .agents/skills/totals/scripts/total.py 'a;b.csv'; echo ok`,
  });
  await skillgauge(['eval', 'totals', '--command', 'sh agent.sh', '--runs', '1', '--yes'], { cwd });
  expect(await trace({ skill: join(cwd, 'totals') }, undefined)).toMatchObject({
    conversations: 2,
    partlyObserved: 2,
    unobserved: 1,
    lines: [
      { line: 7, observed: 2, used: 2, failed: 0 },
      { line: 8, observed: 2, used: 0 },
      { line: 9, observed: 1, used: 1, failed: 1 },
    ],
    failures: [{ line: 9, exitCode: 4, error: 'not logged in', recovery: 'gh auth login; gh pr create --fill' }],
    unopened: [],
  });
});
