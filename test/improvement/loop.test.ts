import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { improveEach } from '../../improvement/each-skill';
import { improve } from '../../improvement/improve';
import type { Loop } from '../../improvement/record';
import { locateInRepository } from '../../improvement/repository';
import { weakestFirst } from '../../improvement/weakest-first';
import { entriesOf } from '../../library/ledger/entries';
import { readLedger } from '../../library/ledger/file';
import { cardOf } from '../../reports/improvement/card';
import { cardPage } from '../../reports/improvement/html';
import { resultsTsv } from '../../reports/improvement/results-tsv';
import { cardText } from '../../reports/improvement/text';
import type { Question } from '../../workspace/conversation';
import { gitIn, repositoryWith } from '../support/repository';
import {
  answerTo,
  better,
  checkoutOf,
  commitsOn,
  original,
  projectFiles,
  RULE,
  reworded,
  SKILL,
  textOn,
} from './project';
import { plainAgent, playing, scriptedContext } from './run-context';

const NEVER = '\n## Never\n\n- Do not round an amount; print it as it is.\n- Never invent an amount; ask for it.\n';
const tidier = original + NEVER;
const body = (text: string) => `<body>${text}</body>`;
const outcomes = ({ attempts }: Loop) =>
  attempts.map(({ round, ruling, decision }) => `${round} ${ruling} ${decision}`);
const choicesOf = (question?: Question) => question?.choices.map(({ id }) => id);
const typing = (text: string, answer: string) => (question: Question) => {
  if (question.exhibit?.kind === 'diff') writeFileSync(question.exhibit.after, text);
  return answer;
};

test('keeps a gain, stops at a rewording, and hides from each role what it must not see', async () => {
  const root = repositoryWith({ ...projectFiles(), 'WHO_AM_I.md': '- Likes short sentences.\n' });
  const before = checkoutOf(root);
  const teacher = `It overlooks refunds.\n${['January', 'February', 'March', 'April'].map(answerTo).join(' or ')}`;
  const edits = [body(better), body(better.replace('Print the total', 'Write the total'))];
  const { loop, asked, runs, said } = await playing(root, { edits, teacher });

  expect(outcomes(loop)).toEqual(['1 verified kept', '2 no-gain reverted']);
  expect(loop.stoppedBy).toBe('small-gain');
  expect(loop.attempts[0].dimension).toBe('effect');
  expect(loop.attempts[0].direction).toBe('It overlooks refunds.');
  expect([loop.before?.effect?.points, loop.after?.effect?.points, loop.after?.architecture?.points]).toEqual([
    0, 23, 12,
  ]);
  expect(loop.regression?.evidence).toMatchObject({ verdict: 'helps', with: { passed: 16 }, without: { passed: 0 } });
  expect([commitsOn(root, loop.branch), textOn(root, loop.branch)]).toEqual([1, better]);
  expect(checkoutOf(root)).toEqual(before);
  expect(runs.length).toBeLessThanOrEqual(Number(/(\d+) runs? of/.exec(said.join('\n'))?.[1]));

  const { learning, heldOut } = loop.split;
  const [firstEdit, secondEdit] = asked('editor');
  for (const month of heldOut) expect([...asked('teacher'), ...asked('editor')].join()).not.toContain(month);
  expect(asked('teacher')[0]).toContain(learning[0]);
  expect(firstEdit).not.toMatch(/No idea|700\d/);
  expect(secondEdit).toContain('RUN THAT PASSED');
  expect(firstEdit).toContain('Likes short sentences');
  expect([...runs, ...asked('judge'), ...asked('architect')].join()).not.toContain('Likes short');
  expect(asked('judge').join()).not.toMatch(/refund|Steps/);

  const rounds = entriesOf(readLedger(root)).filter(({ prediction }) => prediction.kind === 'improvement');
  expect(rounds.map(({ state }) => state)).toEqual(['verified', 'unverified']);
  expect(cardText(loop)).toMatch(/Measured effect +0\/23 +23\/23.*git merge skillgauge\/improve-sums/s);
  expect(
    resultsTsv([loop])
      .trim()
      .split('\n')
      .map((row) => row.split('\t').slice(5, 7).join(' ')),
  ).toEqual(['status dimension', 'baseline -', 'keep dim8', expect.stringMatching(/^revert dim\d$/), 'accept -']);
});

test('never keeps an unverified change unattended, and does not let it be proposed again', async () => {
  const root = repositoryWith(projectFiles());
  const first = await playing(root, { edits: [body(tidier)] }, { rounds: 1 });
  expect(outcomes(first.loop)).toEqual(['1 unverified reverted']);
  expect(first.loop.attempts[0].panel).toEqual({ judges: 1, won: 3, lost: 0, tied: 0 });
  expect(textOn(root, first.loop.branch)).toBe(original);

  const hostile = `${original}<script>alert(1)</script> ${answerTo('March')}`;
  const second = await playing(root, { edits: [body(tidier), body(hostile), 'RAMBLE'], teacher: 'RAMBLE' });
  expect(second.loop.attempts.map(({ objection }) => objection?.code)).toEqual(['tried-before', 'leak', 'unchanged']);
  expect(second.loop.attempts[0].dimension).not.toBe(first.loop.attempts[0].dimension);
  expect(second.runs).toEqual([]);
  expect(second.asked('editor')[0]).toContain('+## Never');
  expect(second.asked('editor')[2]).not.toContain(answerTo('March'));
  expect(cardPage([second.loop])).toContain('&lt;script&gt;');
});

test('stops at each checkpoint: an edit is tested itself, and a pause resumes at the same place', async () => {
  const root = repositoryWith(projectFiles());
  const script = { edits: [body(tidier)], answers: ['yes', 'start', 'keep', undefined] };
  const second = body(tidier.replace('Print the total', 'Write the total'));
  script.edits.push(second);
  await expect(playing(root, script)).rejects.toThrow('Paused');

  const fixed = better + NEVER;
  const answers = [
    'yes',
    'edit',
    typing(fixed, 'done'),
    'test',
    typing(`${fixed}More.\n`, 'keep'),
    'discard',
    'keep',
    'stop',
  ];
  const { loop, questions, asked } = await playing(root, { edits: [body(`${fixed}- Be brief.\n`)], answers });

  expect(outcomes(loop)).toEqual(['1 unverified kept', '2 no-gain reverted', '2 verified kept', '3 no-gain reverted']);
  expect(loop.stoppedBy).toBe('author');
  expect(asked('editor')).toHaveLength(1);
  expect(choicesOf(questions[1])).toEqual(['revert', 'edit', 'stop']);
  expect(choicesOf(questions[4])).toEqual(['keep', 'revert', 'edit', 'stop']);
  expect(questions[4].detail).toContain('Stop reverts this round too.');
  expect(questions[4].message).toContain('passed 8/8 runs and the old 0/8');
  expect(loop.attempts.reduce((sum, { trial }) => sum + (trial?.level ?? 0), 0)).toBeLessThan(0.05);
  expect(gitIn(root, 'log', '--format=%s', `main..${loop.branch}`)).toMatch(/\(verified gain\)\n.*\(unverified\)$/);
  expect(textOn(root, loop.branch)).toBe(fixed);
});

test('stops at the budget, and goes on later with no run made twice', async () => {
  const root = repositoryWith(projectFiles());
  const cut = await playing(root, { edits: [body(better)], settings: { maxCostUsd: 0.375 } }, { rounds: 1 });
  expect(cut.loop).toMatchObject({ outOfBudget: true, attempts: [{ round: 1 }] });
  expect(commitsOn(root, cut.loop.branch)).toBe(0);

  const rest = await playing(root, {}, { rounds: 1 });
  expect([rest.loop.id, outcomes(rest.loop), rest.loop.stoppedBy]).toEqual([
    cut.loop.id,
    ['1 verified kept'],
    'round-limit',
  ]);
  expect(cut.runs.length + rest.runs.length).toBe(32 + 16 + 24 + 32);
  const runnerFlags = { baseUrl: 'http://127.0.0.1/v1' };
  expect(cardOf({ ...cut.loop, runnerFlags }).endpoints).toEqual({ runner: runnerFlags.baseUrl });
  expect(rest.loop.usage.costUsd).toBeCloseTo(1.04);
});

test('warns when a text that wins the held-out cases is worse on all of them', async () => {
  const marked = JSON.parse(projectFiles(6)['skills/sums/evals/evals.json']);
  marked.evals[0].split = 'holdout';
  const root = repositoryWith({ ...projectFiles(), 'skills/sums/evals/evals.json': JSON.stringify(marked) });
  const agent = (prompt: string, skill: string) =>
    skill.includes(RULE) === prompt.includes('January') ? answerTo(prompt) : '';
  const { loop } = await playing(root, { agent }, { candidate: { text: better }, runs: 5 });
  expect(outcomes(loop)).toEqual(['1 verified kept']);
  expect(cardText(loop)).toMatch(/do not take.*February \(4\/4 → 0\/4\)/);
  expect(cardText(loop)).not.toContain('git merge');
});

test('tells an author whose working text won to commit it, since git would not merge over it', async () => {
  const root = repositoryWith(projectFiles(2));
  writeFileSync(join(root, SKILL), better);
  const { loop, said } = await playing(root, {}, { candidate: { text: better.replaceAll('\n', '\r\n') } });
  expect(said.join()).not.toContain('not committed');
  gitIn(root, 'add', SKILL);
  gitIn(root, ...(/git (commit .*)/.exec(cardText(loop))?.[1].split(' ') ?? []));
  expect(gitIn(root, 'log', '-1', '--format=%s')).toBe("Improve sums: the author's edit (verified gain)");
});

test('calls a harmful candidate worse, without the p-value of a gain', async () => {
  const root = repositoryWith({ ...projectFiles(2), [SKILL]: better });
  const { loop } = await playing(root, {}, { candidate: { text: original } });
  expect(outcomes(loop)).toEqual(['1 worse reverted']);
  expect(loop.attempts[0].reason).toMatch(/^Measurably worse: the new text passed 0\/8 runs and the old 8\/8 [^=]*$/);
});

test.each([
  [false, '1 verified kept', 'score 14% → 71%'],
  [true, '1 worse reverted', 'what is required fails more often: contains: "Z"'],
])('keeps a higher score unless it breaks a required check (required: %s)', async (required, outcome, reason) => {
  const has = (value: string, more = {}) => ({ type: 'contains', value, ...more });
  const gains = [...'ABCDE'].map((letter) => has(letter));
  const evals = ['January', 'March'].map((month, index) => ({
    prompt: `Close the books for ${month}.`,
    checks: [...gains, has('Y'), has('Z', { required: required && index === 0 })],
    split: 'holdout',
  }));
  const root = repositoryWith({ ...projectFiles(), 'skills/sums/evals/evals.json': JSON.stringify({ evals }) });
  const agent = (_prompt: string, skill: string) => (skill === better ? 'ABCDE' : 'Z');
  const { loop } = await playing(root, { agent }, { candidate: { text: better }, runs: 12 });
  expect([outcomes(loop), loop.attempts[0].reason]).toEqual([[outcome], expect.stringContaining(reason)]);
});

test('takes errors for no evidence, and spends none of the error rate on them', async () => {
  const root = repositoryWith(projectFiles(2));
  const agent = (prompt: string, skill: string) => (skill.includes(RULE) ? answerTo(prompt) : 'CRASH');
  const down = await playing(root, { agent }, { candidate: { text: better }, rounds: 1 });
  expect(outcomes(down.loop)).toEqual(['1 unmeasured reverted']);
  const { loop } = await playing(root, {}, { candidate: { text: better }, rounds: 1 });
  expect(loop.attempts).toMatchObject([{ decision: 'kept', trial: { level: 0.04 } }]);
});

test('stays open where errors cost the regression run its verdict, and then makes those runs alone', async () => {
  const root = repositoryWith(projectFiles());
  let isDown = false;
  const agent = (prompt: string, skill: string) => (isDown ? 'CRASH' : plainAgent(prompt, skill));
  const { context } = scriptedContext({ edits: [body(better)], agent });
  context.conversation.progress = ({ message }) => {
    isDown ||= message.startsWith('Regression run');
  };
  const request = { subject: 'skill' as const, rounds: 1, runs: 4, attended: false };
  const down = await improve({ ...request, location: await locateInRepository(join(root, SKILL)) }, context);
  expect(cardText(down)).toMatch(/This loop is unfinished.*No verdict.*start it again/s);
  const { loop, runs } = await playing(root, {}, request);
  expect([loop.id, loop.regression?.evidence?.verdict, runs.length]).toEqual([down.id, 'helps', 32]);
});

test('offers more cases when there are too few to split, and unattended holds them all out', async () => {
  const root = repositoryWith(projectFiles(2));
  const alone = await playing(root, { edits: [body(reworded)] });
  expect(alone.said.join()).toContain('too few to split');
  expect([alone.loop.split.learning, alone.asked('teacher')]).toEqual([[], []]);

  const drafts = ['March', 'April'].map((month) => ({ prompt: `Total ${month}.`, expected_output: answerTo(month) }));
  const answers = ['more', 'draft', 'save', 'yes', 'stop'];
  const { loop, questions } = await playing(root, { edits: [JSON.stringify(drafts)], answers });
  expect([loop.split.learning.length, loop.split.heldOut.length, loop.stoppedBy]).toEqual([2, 2, 'author']);
  expect(questions[4].exhibit).toMatchObject({ content: expect.stringMatching(/Architecture +12\/12.*Total/s) });
});

test('improves the description against held-out trigger queries, and nothing else', async () => {
  const queries = ['a', 'b', 'c', 'd'].flatMap((letter) => [
    { query: `Tally the bills in box ${letter}`, should_trigger: true },
    { query: `Design the logo of firm ${letter}`, should_trigger: false },
  ]);
  const root = repositoryWith({ [SKILL]: original, 'skills/sums/evals/eval_queries.json': JSON.stringify(queries) });
  const agent = (prompt: string, skill: string) =>
    skill.includes('everything') || (skill.includes('bills') && prompt.includes('bills')) ? skill : 'No.';
  const edits = ['<description>Use it for everything.</description>'];
  const greedy = await playing(root, { agent, edits }, { subject: 'description' });
  expect(outcomes(greedy.loop)).toEqual(['1 no-gain reverted']);

  const description = 'Adds up invoices: use when the user asks for the total of invoices or bills.';
  const { loop, asked } = await playing(
    root,
    { agent, edits: [`<description>${description}</description>`] },
    { subject: 'description' },
  );
  expect([outcomes(loop), loop.stoppedBy]).toEqual([['1 verified kept'], 'nothing-to-mend']);
  expect(textOn(root, loop.branch)).toBe(original.replace(/description: .*/, `description: "${description}"`));
  for (const query of loop.split.heldOut) expect([...asked('teacher'), ...asked('editor')].join()).not.toContain(query);
});

test('names the skill in each question of a library, and after a no asks whether to go on', async () => {
  const twin = Object.entries(projectFiles()).map((file) => file.map((text) => text.replaceAll('sums', 'totals')));
  const skills = weakestFirst(repositoryWith({ ...projectFiles(), ...Object.fromEntries(twin) }));
  const asked = async (answers: (string | undefined)[]) => {
    const { context, questions } = scriptedContext({ answers });
    await improveEach(skills, { subject: 'skill', attended: true, runs: 4, rounds: 1 }, context);
    return questions.map(({ message }) => message.replace(/\d+ run/, 'N run'));
  };
  const first = ['sums (1/2) · Make N runs?', 'Go on with the other 1 skill?'];
  expect(await asked([])).toEqual(first);
  expect(await asked([undefined, 'yes'])).toEqual([...first, 'totals (2/2) · Make N runs?']);
});

test('takes a library weakest first, skips what it cannot improve, and does not start over', async () => {
  const root = repositoryWith({
    ...projectFiles(),
    'skills/a-tidy/SKILL.md': tidier.replace('name: sums', 'name: a-tidy'),
  });
  const skills = weakestFirst(root);
  expect(skills.map(({ name }) => name)).toEqual(['sums', 'a-tidy']);
  const wish = { subject: 'skill' as const, attended: false, runs: 4, rounds: 1 };
  const { loops, skipped } = await improveEach(skills, wish, scriptedContext({ edits: [body(reworded)] }).context);
  expect(loops.map(outcomes)).toEqual([['1 no-gain reverted']]);
  expect(skipped).toMatchObject([{ name: 'a-tidy', reason: expect.stringContaining('no cases') }]);

  const again = await improveEach(skills, wish, scriptedContext({}).context);
  expect(again.skipped[0].reason).toContain('has had its turn');
  expect(readFileSync(join(root, SKILL), 'utf8')).toBe(original);
});
