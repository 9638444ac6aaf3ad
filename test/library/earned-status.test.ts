import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runAndRecord } from '../../app/evaluation/run-and-record';
import { retryStep } from '../../cli/evaluation/present';
import { prepare, prepareResume } from '../../evaluation/engine/prepare';
import { testTriggers } from '../../evaluation/studies/triggers';
import { proposeRetirements } from '../../library/curation/proposals';
import { ledgerPath } from '../../library/ledger/file';
import { standingOf } from '../../library/status';
import { surveyLibrary } from '../../library/survey';
import { runnerLines } from '../../library/wording';
import { htmlReport } from '../../reports/evaluation/html-report';
import { textReport } from '../../reports/evaluation/text';
import { loadCases } from '../../workspace/cases/load';
import { contextOf, crash, knowsWithSkill, needsCode, project } from '../engine/run-context';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { measure, skill } from './support/skills';

function evaluated(...args: Parameters<typeof project>) {
  const made = project(...args);
  return {
    ...made,
    evaluate: (context = contextOf(), runsPerCase = 3) =>
      runAndRecord(prepare(made.design({ runsPerCase }), context), context),
    standing: () => standingOf(made.skillFile),
    retirements: () => proposeRetirements(surveyLibrary({ roots: [made.root], personal: false }).skills),
  };
}

function on(model: string, agent?: Parameters<typeof contextOf>[0]) {
  const context = contextOf(agent);
  context.runner.identity.model = model;
  return context;
}

const misled = ({ skillFolder }) => (skillFolder ? 'No idea.' : 'ZX-9');
const messages = ({ warnings }) => warnings.map(({ message }) => message).join('\n');

describe('what went ungraded', () => {
  it.each([
    ['a case', { id: 4, prompt: 'Go.', assertions: ['Is kind'] }],
    ['an assertion', { ...needsCode(4), assertions: ['Is kind'] }],
    ['a foreign grader', { ...needsCode(4), expected_script: 'total.py' }],
  ])('keeps a skill from being verified, but not from being harmful: %s', async (_, extra) => {
    const { evaluate, standing } = evaluated([...[1, 2, 3].map(needsCode), extra]);
    const { result } = await evaluate();
    expect(result).toMatchObject({ verdict: 'helps', caveat: { code: 'ungraded' } });
    expect(messages(result)).toContain('case 4 went ungraded');
    expect(standing().status).toBe('unverified');
    await evaluate(on('other', misled));
    expect(standing().status).toBe('harmful');
  });

  it.each([
    ['a judge', { assertions: ['The letter is polite'] }],
    ['a panel', { expected_output: 'A letter' }],
  ])('includes a product that %s cannot be shown', async (_, grading) => {
    const writesLetter = ({ folder }) => {
      writeFileSync(join(folder, 'letter.docx'), 'PK\0\0');
      return 'Done.';
    };
    const context = contextOf(writesLetter, {}, () => ({}));
    const { result } = await evaluated([{ id: 1, prompt: 'Write.', ...grading }]).evaluate(context, 1);
    expect(result).toMatchObject({ with: { passed: 0, failed: 0, errored: 1 }, withheld: 'too-many-errors' });
    expect(messages(result)).toContain('Ungraded: the judge cannot be shown letter.docx');
    expect(context.questions).toEqual([]);
  });
});

describe('errors', () => {
  const five = [1, 2, 3, 4, 5].map(needsCode);

  it('that follow the arm withhold the verdict, until they are fixed', async () => {
    const { evaluate, standing, design } = evaluated(five);
    const crashing = contextOf((run) => (run.skillFolder && run.prompt.includes('5') ? crash() : knowsWithSkill(run)));
    const { result, evaluation } = await evaluate(crashing);
    expect([result.withheld, result.verdict, standing().status]).toEqual([
      'uneven-errors',
      'inconclusive',
      'unverified',
    ]);
    const fixed = contextOf();
    await runAndRecord(prepareResume(design(), evaluation, fixed), fixed);
    expect([fixed.requests.length, standing().status]).toEqual([3, 'verified']);
  });

  it('follow the arm also where they are spread thinly over its cases', async () => {
    const struck = new Set();
    const once = (run) =>
      run.skillFolder && !struck.has(run.prompt) && struck.add(run.prompt) ? crash() : knowsWithSkill(run);
    const { result } = await evaluated([...five, needsCode(6)]).evaluate(contextOf(once), 4);
    expect(result.withheld).toBe('uneven-errors');
  });
});

describe('a limit', () => {
  const cut = (limit) => ({ end: { kind: 'exhausted' as const, limit } });

  it.each([
    ['time', true, 'hurts', '--timeout 900'],
    ['time', false, 'helps', '--timeout 900'],
    ['turns', true, 'hurts', '--max-turns 90'],
  ])('on %s that decides the verdict gives no status', async (limit, withSkill, verdict, flag) => {
    const { evaluate, standing, retirements } = evaluated();
    const slow = contextOf(({ skillFolder }) => (Boolean(skillFolder) === withSkill ? cut(limit) : 'ZX-9'));
    const { result, evaluation } = await evaluate(slow);
    expect([result.verdict, standing().status, retirements()]).toEqual([verdict, 'unverified', []]);
    expect(retryStep(result.caveat.retry)).toContain(flag);
    expect(htmlReport(result, evaluation.runs)).toContain('data-action="retry"');
  });

  it('that decides nothing costs no status', async () => {
    const { evaluate, standing } = evaluated();
    let left = 1;
    await evaluate(contextOf((run) => (!run.skillFolder && left-- > 0 ? cut('time') : knowsWithSkill(run))));
    expect(standing().status).toBe('verified');
  });

  it.each([
    ['runs out of time', cut('time')],
    ['runs out of turns', cut('turns')],
    ['prints nothing', ' \n'],
  ])('leaves a trigger run that %s unmeasured', async (_, reply) => {
    const context = contextOf(() => reply, { maxTurns: 12 });
    const queries = [{ query: 'tidy this CSS', shouldTrigger: false }];
    const result = await testTriggers({ skillFile: project().skillFile, queries, runsPerQuery: 2 }, context);
    expect(result).toMatchObject({ withheld: 'too-many-errors', queries: [{ runs: 0, errored: 2 }] });
    expect(context.requests[0].maxTurns).toBe(12);
  });
});

describe('more runs are not advised', () => {
  it('for a skill that was never loaded, which is the headline', async () => {
    const { result, evaluation } = await evaluated().evaluate(
      contextOf(() => ({ delivery: 'not-triggered' })),
      1,
    );
    const text = textReport(result);
    expect(text.split('\n')[1]).toBe('The agent never loaded the skill, so its text was not measured.');
    expect(retryStep(result.caveat.retry)).toContain('--skill-delivery prompt');
    expect(htmlReport(result, evaluation.runs)).toContain('Measure it in the prompt');
    expect(result.more).toBeUndefined();
  });

  it.each(['ZX-9', 'No idea.'])('where both arms always answer "%s"', async (answer) => {
    const { result } = await evaluated().evaluate(
      contextOf(() => answer),
      1,
    );
    expect([result.verdict, result.more]).toEqual(['inconclusive', undefined]);
  });
});

it('a reused baseline is made anew when the agent has changed under its name', async () => {
  const { evaluate, standing, skillFile } = evaluated();
  await evaluate();
  appendFileSync(skillFile, 'More.');
  const { result } = await evaluate(contextOf(() => 'ZX-9'));
  expect(result).toMatchObject({ difference: 0, without: { passed: 9 }, arms: { without: { reused: 0 } } });
  expect(standing().status).toBe('unverified');
});

describe('each runner has its own status', () => {
  it('which a model too weak for either arm does not erase', async () => {
    const { evaluate, standing, retirements } = evaluated([needsCode(1)]);
    await evaluate(on('strong'), 5);
    const { result } = await evaluate(
      on('weak', () => 'No idea.'),
      60,
    );
    expect(result).toMatchObject({ verdict: 'no-effect', caveat: { code: 'both-fail' } });
    expect(standing()).toMatchObject({
      status: 'verified',
      runners: [
        { model: 'strong', status: 'verified' },
        { model: 'weak', status: 'unverified' },
      ],
    });
    expect(runnerLines(standing())[1]).toMatch(/^model · weak: unverified · no evidence/);
    expect(retirements()).toEqual([]);
  });

  it('and harm on one stands until that one shows otherwise', async () => {
    const { skillFile, standing, retirements } = evaluated();
    await measure(skillFile, 'hurts', { model: 'tiny' });
    await measure(skillFile, 'helps');
    expect(standing()).toMatchObject({ status: 'harmful', reason: expect.stringContaining('tiny') });
    expect(retirements()).toMatchObject([{ caution: expect.stringContaining('model · small') }]);
    await measure(skillFile, 'helps', { model: 'tiny' });
    expect(standing().status).toBe('verified');
  });

  it("where a command is known by its line, whatever its script's text", async () => {
    const { evaluate, standing } = evaluated();
    const command = (detail, agent?) => {
      const context = contextOf(agent);
      context.runner.identity = { name: 'command', detail };
      return context;
    };
    await evaluate(command('sh a.sh #00000000', misled));
    await evaluate(command('sh b.sh #11111111'));
    expect(standing().runners.map(({ status }) => status)).toEqual(['harmful', 'verified']);
    await evaluate(command('sh a.sh #22222222'));
    expect(standing().runners.map(({ status }) => status)).toEqual(['verified', 'verified']);
  });
});

describe('a torn ledger', () => {
  async function harmedAfterHelping() {
    const root = folderWith({ 'skillgauge.json': '{}', ...skill('a'), ...skill('b') });
    const [a, b] = ['a', 'b'].map((name) => join(root, name, 'SKILL.md'));
    await measure(b, 'helps');
    await measure(a, 'helps');
    await measure(a, 'hurts');
    const text = readFileSync(ledgerPath(root), 'utf8').trimEnd();
    const start = text.lastIndexOf('\n') + 1;
    const tear = (kept: number) => writeFileSync(ledgerPath(root), text.slice(0, start + kept));
    return { root, a, b, tear, length: text.length - start };
  }

  it('verifies nothing wherever its last line is cut, and is named', async () => {
    const { a, tear, length } = await harmedAfterHelping();
    for (let kept = 1; kept < length; kept += 7) {
      tear(kept);
      expect(standingOf(a)).toMatchObject({ status: 'unverified', reason: expect.stringContaining('ledger.jsonl:6') });
    }
  });

  it('spares another skill, and an evaluation made since', async () => {
    const { a, b, tear, length } = await harmedAfterHelping();
    tear(length - 20);
    expect(standingOf(b).status).toBe('verified');
    await measure(a, 'helps');
    expect(standingOf(a).status).toBe('verified');
  });
});

it('a ledger of version 1 opens with its verdicts, and takes new events after them', async () => {
  const written = readFileSync(join(import.meta.dirname, 'support/ledger-version-1.jsonl'), 'utf8');
  const files = { 'skillgauge.json': '{}', '.skillgauge/ledger.jsonl': written };
  const root = folderWith({ ...files, ...skill('skills/good'), ...skill('skills/bad') });
  const [good, bad] = ['good', 'bad'].map((name) => join(root, 'skills', name, 'SKILL.md'));
  await measure(good, 'inconclusive');
  expect([standingOf(good), standingOf(bad)]).toMatchObject([
    { status: 'verified', effect: { difference: 1, interval: [0.469731, 1], score: { points: 23 } } },
    { status: 'harmful', runners: [{ name: 'command', status: 'harmful', effect: { difference: -1 } }] },
  ]);
  expect(readFileSync(ledgerPath(root), 'utf8').startsWith(written)).toBe(true);
});

it("an editor's swap and backup files change nothing", async () => {
  const check = { id: 1, prompt: 'Go.', checks: [{ type: 'command', run: 'sh evals/verify.sh evals/data' }] };
  const { folder, skillFile, standing } = evaluated([check], { 'evals/verify.sh': '', 'evals/data/a.txt': '' });
  await measure(skillFile, 'helps');
  const names = ['.SKILL.md.swp', '.a.md.swn', '4913', 'SKILL.md~', '#SKILL.md#', '.#SKILL.md', 'SKILL.md.bak'];
  for (const name of [...names, 'SKILL.md.orig', '~$form.docx', '._SKILL.md', 'SKILL.md___jb_tmp___'])
    writeFiles(folder, { [name]: 'x', [`evals/${name}`]: 'x', [`evals/data/${name}`]: 'x' });
  expect(standing().status).toBe('verified');
  writeFiles(folder, { '.logo.svg': 'x' });
  expect(standing().status).toBe('stale');
});

describe('a key that is not read', () => {
  it('is named, and keeps the case from running where it changes the task', async () => {
    const evals = [
      { ...needsCode(1), mood: 'calm', tags: ['a'], env: {} },
      { ...needsCode(2), follow_up_prompts: ['Yes.'] },
    ];
    const context = contextOf();
    const { result } = await evaluated(evals).evaluate(context, 5);
    expect(context.requests.filter(({ prompt }) => prompt.includes('2'))).toEqual([]);
    expect(messages(result)).toMatch(/Not run: case 2.*follow_up_prompts.*\nNot read in case 1: mood\./);
    expect(result.caveat.code).toBe('ungraded');
  });

  it.each([
    ['workdir (evals/tasks/a.yaml:4)', '', '}\ncommand_mocks: [{name: gh, responses: [{args: [], workdir: a}]}]'],
    ['mcp_servers (evals/eval.yaml:2)', 'config: {trials_per_task: 2, mcp_servers: {db: {command: db}}}', '}'],
  ])("in waza's files: %s", async (key, suite, task) => {
    const { folder, evaluate } = evaluated([], {
      'evals/eval.yaml': `tasks: [tasks/*.yaml]\n${suite}`,
      'evals/tasks/a.yaml': `id: a\nexpected: {output_contains: [ZX-9]}\ninputs: {prompt: Go${task}`,
    });
    expect(loadCases(folder)).toMatchObject([
      { blockingKeys: [expect.stringContaining(key.split(' ')[0])], ignoredKeys: undefined },
    ]);
    expect(evaluate).toThrow(key.split('/').at(-1));
  });
});

it('a study refuses two models in one call', async () => {
  const { exitCode, stderr } = await skillgauge([
    'sections',
    project().folder,
    '--model',
    'a',
    '--model',
    'b',
    '--plan',
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("one model, and 'a' is given too")]);
});
