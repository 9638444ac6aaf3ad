import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { missingFor } from '../../app/runners/missing-needs';
import { chosenShell } from '../../app/runners/shell-choice';
import { prepare } from '../../evaluation/engine/prepare';
import { excusableNeeds } from '../../evaluation/needs/excusable';
import type { Need } from '../../evaluation/needs/need';
import { unmeasuredIfUnmet } from '../../evaluation/needs/unmet';
import { describePlan } from '../../evaluation/planning/confirm';
import type { Run } from '../../evaluation/records/evaluation';
import { openCommand } from '../../evaluation/runners/command';
import { canHideCopies } from '../../evaluation/runners/hidden-copies';
import { whyNoSandbox } from '../../evaluation/runners/shell/open';
import type { ShellSetup } from '../../evaluation/runners/shell/shell';
import { findRelatedSkills } from '../../library/composition/related-skills';
import { findProgram } from '../../workspace/command-line';
import { readSkillFiles } from '../../workspace/content/skill-files';
import { folderWith, writeFiles } from '../support/folder';
import { contextOf, needsCode, project, SKILL } from './run-context';

const lacksSandbox = !process.env.CI && ((await whyNoSandbox('.')) !== undefined || !(await canHideCopies()));
const sandbox: ShellSetup = { kind: 'sandboxed', folder: '.', hosts: [], variables: [] };

function write(folder: string, name: string, text: string) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** A PATH with these programs alone, and so without bubblewrap. */
function onlyPrograms(...names: string[]) {
  const bin = folderWith();
  for (const name of names) symlinkSync(findProgram(name) as string, join(bin, name));
  vi.stubEnv('PATH', bin);
}

afterEach(() => void vi.unstubAllEnvs());

describe('a failed run', () => {
  const needs: Need[] = [
    { kind: 'program', name: 'pandoc-x' },
    { kind: 'package', name: 'PyYAML', module: 'yaml', registry: 'pypi' },
    { kind: 'variable', name: 'RATES_TOKEN' },
  ];
  const call = (command: string, output: string, failed = true) => ({
    type: 'tool',
    name: 'bash',
    input: JSON.stringify({ command }),
    output,
    failed,
  });
  const after = (transcript: object[], outcome = 'failed') =>
    unmeasuredIfUnmet({ outcome, transcript } as Run, () => needs, sandbox);
  const noYaml = call('python3 a.py', "ModuleNotFoundError: No module named 'yaml'");

  test.each([
    ['the program pandoc-x', call('sh a.sh', 'a.sh: 2: pandoc-x: not found')],
    ['the program pandoc-x', call('pandoc-x a | head', 'bash: pandoc-x: command not found', false)],
    ['the program node', call('node a.js', 'bash: node: command not found')],
    ['the package PyYAML', noYaml],
    ['the variable RATES_TOKEN', call('python3 a.py', "KeyError: 'RATES_TOKEN'")],
    ['the host api.example.com', call('curl api.example.com', 'curl: (6) Could not resolve host: api.example.com')],
  ])('is unmeasured where it lacked %s', (lack, hit) => {
    expect(after([hit])).toMatchObject({ outcome: 'errored', end: { message: expect.stringContaining(lack) } });
  });

  test.each([
    ['the script is broken', [call('python3 a.py', "NameError: name 'totl' is not defined")]],
    ['the script did without', [call('sh a.sh', 'pandoc-x is not installed, skipping\n2 errors')]],
    ['the agent invented a program', [call('frobnicate', 'bash: frobnicate: command not found')]],
    ['the script ran on a later try', [noYaml, call('uv run a.py', '42', false)]],
    ['the agent found another way', [call('curl x', 'Could not resolve host: x'), call('node -p 1', '1', false)]],
    ["the error is the task's data", [call('cat build.log', 'Could not resolve host: x', false)]],
  ])('is still graded where %s', (_, transcript) => expect(after(transcript).outcome).toBe('failed'));

  test('a run that passed all the same stays passed', () => expect(after([noYaml], 'passed').outcome).toBe('passed'));

  test.each([
    ['unmeasured where the skill runs a script', '\nRun `python3 scripts/a.py`.\n', 'errored'],
    ['graded where the skill is only text', '', 'failed'],
  ])('of a model that cannot call tools is %s', async (_, step, outcome) => {
    const skill = project([needsCode(1)], { 'SKILL.md': SKILL + step, 'scripts/a.py': 'print(1)' });
    const context = contextOf(({ skillFolder }) => (skillFolder ? { delivery: 'in-prompt' } : 'ZX-9'));
    expect((await skill.run(context, { runsPerCase: 1 })).runs.map((run) => run.outcome)).toEqual([outcome, 'passed']);
  });

  test('gives no verdict against the skill', async () => {
    const transcript = [call('node a.js', 'bash: node: command not found')] as Run['transcript'];
    const { result } = await project().run(contextOf(({ skillFolder }) => (skillFolder ? { transcript } : 'ZX-9')));
    expect(result).toMatchObject({ verdict: 'inconclusive', with: { failed: 0, errored: 9 } });
  });
});

describe('a change to a script', () => {
  const text = `${SKILL}\nRun \`python3 scripts/a.py\` on the request. It has a helper.\n`;
  const imports = (...names: string[]) => ({ 'scripts/a.py': names.map((name) => `import ${name}\n`).join('') });
  const excusedAfter = (change: (folder: string) => void) => {
    const skill = project(undefined, {
      'SKILL.md': text,
      ...imports('requests', 'helper'),
      'scripts/helper.py': 'A = 1',
    });
    const experiment = { kind: 'change', earlier: readSkillFiles(skill.folder) };
    change(skill.folder);
    const needs = excusableNeeds(skill.design({ experiment }), findRelatedSkills(skill.skillFile));
    return needs.filter(({ kind }) => kind === 'package').map(({ name }) => name);
  };

  test.each([
    ['a misspelt import', imports('request'), []],
    ['a new package that nothing declares', imports('requests', 'openpyxl'), ['requests']],
    ['a new package in a manifest', { ...imports('yaml'), 'requirements.txt': 'PyYAML>=6\n' }, ['PyYAML']],
    ['a new package in the text', { ...imports('docx'), 'SKILL.md': `${text}It needs python-docx.` }, ['python-docx']],
  ])('is excused only for packages that were needed or are declared: %s', (_, files, expected) => {
    expect(excusedAfter((folder) => writeFiles(folder, files))).toEqual(expected);
  });

  test('is not excused for a module that it deleted', () => {
    expect(excusedAfter((folder) => rmSync(join(folder, 'scripts/helper.py')))).toEqual(['requests']);
  });
});

describe('before the runs', () => {
  test.skipIf(lacksSandbox)('what is missing is named, until it is supplied', async () => {
    const script = `import fs from 'node:fs';\nimport pad from 'left-pad';\nfetch('https://api.rates.test/v1');\n`;
    const steps =
      'Run:\n\n```sh\nnode scripts/a.mjs --key $RATES_TOKEN\npandoc-x a.md\n```\n\nTake `best_rate` from its output. Then use the `taxes` skill.\n';
    const { folder, root } = project(undefined, { 'SKILL.md': `${SKILL}\n${steps}`, 'scripts/a.mjs': script });
    const missing = async (grants: Partial<ShellSetup>, hosts: string[] = []) =>
      (await missingFor(folder, { ...sandbox, folder, ...grants }, hosts)).map((line) => line.split('. ')[0]);
    vi.stubEnv('RATES_TOKEN', 'made-up');
    expect(await missing({})).toEqual([
      'the program pandoc-x',
      'the package left-pad',
      'the variable RATES_TOKEN',
      'the host api.rates.test',
      'the skill taxes',
    ]);
    write(join(root, 'node_modules/left-pad'), 'index.js', '');
    write(join(root, 'taxes'), 'SKILL.md', SKILL.replace('invoices', 'taxes'));
    expect(await missing({ variables: ['RATES_TOKEN'] }, ['*.rates.test'])).toEqual(['the program pandoc-x']);
  });

  test("a case's hosts are shown, and reach its own runs alone", async () => {
    const skill = project([{ ...needsCode(1), network: ['API.example.com'] }, needsCode(2)]);
    const context = contextOf();
    expect(describePlan(prepare(skill.design(), context).plan)).toContain('reach: api.example.com');
    await skill.run(context, { runsPerCase: 1 });
    const granted = new Set(context.requests.map(({ prompt, network }) => `${prompt.at(-2)} ${network}`));
    expect(granted).toEqual(new Set(['1 api.example.com', '2 undefined']));
    expect(() => project([{ ...needsCode(1), network: ['https://a.test/x'] }]).design()).toThrow('no scheme or path');
  });

  test.runIf(process.platform === 'linux')(
    'with no sandbox the user chooses, and --yes takes the interpreted shell',
    async () => {
      onlyPrograms('bash');
      const { conversation, notices } = contextOf();
      const kindOf = async (flags: object, choice: object = {}, ask = conversation.ask) =>
        (await chosenShell({ name: 'model', ...choice }, flags, '.', { ...conversation, ask }))?.kind;

      expect(await kindOf({ yes: true })).toBe('interpreted');
      expect(notices.join()).toMatch(/no sandbox.*bubblewrap.*--sandbox off/);
      expect(await kindOf({ yes: true }, { sandbox: 'off' })).toBe('own-rights');
      expect(await kindOf({}, {}, async ({ choices }) => choices[1]?.id)).toBe('own-rights');
      await expect(kindOf({})).rejects.toThrow('Nothing was run');
    },
  );

  test.skipIf(lacksSandbox)('--yes passes no variable that only the settings name', async () => {
    const variables = async (flags: object) =>
      (await chosenShell({ name: 'model', passEnv: ['A'] }, flags, '.', contextOf().conversation))?.variables;
    expect([await variables({ yes: true }), await variables({ yes: true, passEnv: ['A'] })]).toEqual([[], ['A']]);
  });
});

describe('the arms of a command', () => {
  const withCommand = async (script: string) => ({
    ...contextOf(),
    findRelatedSkills,
    runner: (await openCommand(`sh -c '${script}'`, '.', undefined)).runner,
  });
  const SEARCH = 'sleep 0.1; find "$TMPDIR" "$HOME" -name SKILL.md -exec cat {} + ; echo "$MINE"';

  test('both have the skills that it uses, and a change to one outdates the baseline', async () => {
    const skill = project([needsCode(1)], { 'SKILL.md': `${SKILL}\nFirst use the \`taxes\` skill.\n` });
    const taxes = '---\nname: taxes\ndescription: Taxes.\n---\nUse the `invoices` skill.\n';
    write(join(skill.root, 'taxes'), 'SKILL.md', taxes);
    const context = await withCommand('ls .agents/skills');
    const { runs } = await skill.run(context, { runsPerCase: 1 });
    expect(runs.map(({ arm, answer }) => `${arm}: ${answer}`)).toEqual(['with: invoices\ntaxes\n', 'without: taxes\n']);
    const reused = () => prepare(skill.design({ runsPerCase: 1 }), context).evaluation.usedSkillsHash;
    const before = reused();
    write(join(skill.root, 'taxes'), 'SKILL.md', `${taxes}More.\n`);
    expect(reused()).not.toBe(before);
  });

  test.skipIf(lacksSandbox)('the without arm finds no copy, and keeps its environment and rights', async () => {
    const skill = project([needsCode(1)]);
    for (const name of ['HOME', 'TMPDIR']) vi.stubEnv(name, folderWith());
    vi.stubEnv('MINE', 'mine');
    write(join(homedir(), '.agents/skills/renamed'), 'SKILL.md', SKILL);
    vi.stubEnv('AUTHORS', skill.skillFile);
    const { runs } = await skill.run(await withCommand(`cat "$AUTHORS"; touch ~/wrote; ${SEARCH}`), { runsPerCase: 2 });
    expect(runs.filter(({ arm }) => arm === 'without').map(({ answer }) => answer)).toEqual(['mine\n', 'mine\n']);
    expect(runs.filter(({ outcome }) => outcome === 'passed')).toHaveLength(2);
    expect(existsSync(join(homedir(), 'wrote'))).toBe(true);
  });

  test.skipIf(lacksSandbox)('nothing is hidden where that would take sudo from the agent', async () => {
    const user = vi.spyOn(process, 'geteuid').mockReturnValue(1000);
    onTestFinished(() => user.mockRestore());
    const seesCopies = async (line: string, ownRights?: boolean) =>
      (await openCommand(line, '.', undefined, ownRights)).runner.seesCopies;
    const seen = [await seesCopies('sh'), await seesCopies('sh', true), await seesCopies("sh -c 'sudo -u bot agent'")];
    expect(seen).toEqual([false, true, true]);
    const refused = await withCommand('echo "sudo: /etc/sudo.conf is owned by uid 65534, should be 0" >&2');
    await expect(project([needsCode(1)]).run(refused)).rejects.toThrow('needs sudo');
  });

  test('where nothing can be hidden the arms take turns, and an installed copy is refused', async () => {
    const skill = project([needsCode(1)]);
    for (const name of ['HOME', 'TMPDIR']) vi.stubEnv(name, folderWith());
    onlyPrograms('sh', 'sleep', 'find', 'cat');
    const context = await withCommand(SEARCH);
    expect((await skill.run(context)).result).toMatchObject({ with: { passed: 3 }, without: { passed: 0, failed: 3 } });
    write(join(homedir(), '.agents/skills/invoices'), 'SKILL.md', SKILL);
    await expect(skill.run(context)).rejects.toThrow(/installed at .*no verdict/);
  });

  test.each([
    ['logs the skill to standard error', 'cat "$AUTHORS" >&2; echo ZX-9', 'discarded'],
    ['prints its body', 'tail -n +5 "$AUTHORS"', 'discarded'],
    ['shares one line with it', 'tail -n 1 "$AUTHORS"', 'failed'],
  ])('where nothing can be hidden, a without run that %s is told apart', async (_, script, outcome) => {
    const rules = [1, 2, 3, 4].map((step) => `Round the total of step ${step} to the nearest cent.\n`).join('');
    const skill = project([needsCode(1)], { 'SKILL.md': SKILL + rules });
    onlyPrograms('sh', 'cat', 'tail');
    vi.stubEnv('AUTHORS', skill.skillFile);
    const { runs } = await skill.run(await withCommand(script), { runsPerCase: 1 });
    expect(runs.find(({ arm }) => arm === 'without').outcome).toBe(outcome);
  });
});
