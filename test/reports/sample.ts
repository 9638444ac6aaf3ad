import { summarize } from '../../evaluation/results/summarize';

const OUTCOMES = { P: 'passed', F: 'failed', E: 'errored' };

function runOf(caseId, arm, mark, index, text) {
  const passed = mark === 'P';
  const isError = mark === 'E';
  return {
    caseId,
    arm,
    number: index + 1,
    outcome: OUTCOMES[mark],
    end: isError ? { kind: 'error', message: text('429 Too Many Requests'), fatal: false } : { kind: 'answered' },
    grades: isError
      ? []
      : [
          {
            by: 'check',
            text: text('contains: "06:40"'),
            passed,
            evidence: text(passed ? 'Found: 06:40' : 'Not in the answer.'),
          },
        ],
    answer: isError ? '' : text(passed ? 'Low tide is at 06:40.' : 'Around noon.'),
    files: [{ path: text('notes/tide.txt'), bytes: 5, text: text('06:40') }],
    transcript: [{ type: 'tool', name: text('read'), input: text('port.csv'), output: text('06:40'), failed: false }],
    delivery: arm === 'with' ? 'triggered' : 'not-triggered',
    skillsSeen: [text('other-skill')],
    startedAt: '2026-05-01T09:00:00.000Z',
    durationMs: arm === 'with' ? 3000 : 1000,
    attempts: 1,
    usage: { inputTokens: arm === 'with' ? 300 : 100, outputTokens: 10, costUsd: 0.01 },
  };
}

/**
 * An evaluation and its result. Each case is `"PPF PFE"`: the with arm's runs, then the without arm's, as passed, failed
 * or errored. `text` changes every text that a user or a model wrote.
 */
export function sample(cases: string[], { text = (written) => written, ...header } = {}) {
  const idOf = (index) => text(String(index + 1));
  const evaluation = {
    version: 2,
    scoring: 'weighted',
    id: '20260501-090000-aaaa',
    kind: 'effect',
    skill: { name: text('tides'), path: 'tides/SKILL.md', hash: 'skill' },
    cases: cases.map((_, index) => ({
      id: idOf(index),
      prompt: text('When is low tide?'),
      expected: text('06:40'),
      origin: { file: 'tides/evals/evals.json', line: 1 },
      hash: `case-${index}`,
      grading: 'checks',
      notGraded: index === 0 ? [text('expected_script')] : [],
    })),
    casesHash: 'cases',
    runner: { name: 'model', model: text('scripted') },
    isolation: [text('Each run had a fresh folder.')],
    timeoutMs: 1000,
    maxTurns: 5,
    panelSize: 3,
    runsPerCase: cases[0].indexOf(' '),
    look: 1,
    level: 0.01,
    margin: 0.1,
    state: 'finished',
    startedAt: '2026-05-01T09:00:00.000Z',
    runs: cases.flatMap((marks, index) =>
      ['with', 'without'].flatMap((arm, side) =>
        [...marks.split(' ')[side]].map((mark, number) => runOf(idOf(index), arm, mark, number, text)),
      ),
    ),
    ...header,
  };
  return { evaluation, result: summarize(evaluation) };
}
