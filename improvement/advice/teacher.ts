import { FENCE_RULE, fenced } from '../../evaluation/grading/judging/ask';
import type { TracedFailure } from '../../library/trace/trace';
import { clip } from '../../workspace/excerpt';
import type { CaseTexts } from '../gate/answers';
import { findLeak } from '../gate/leak';
import type { Practice } from '../session';
import type { Question } from './question';

const MOST_RUNS = 6;
const MOST_FAILURES = 6;
const LONGEST_PART = 2000;

const SYSTEM = `You are a teacher. An AI agent followed a skill, a page of instructions, and failed some tasks. ${FENCE_RULE}

Tell the skill's editor what went wrong, and what kind of instruction would prevent it on any task of this sort. Give \
direction, never answers: no expected value, no wording from a task, no text to paste. The editor's work is tested on \
other tasks. Write at most five short lines, in the skill's language.`;

/** Orders the runs so that every task is shown once before any is shown twice, and drops duplicates. */
export function interleaveByTask(practice: Practice[], most: number): Practice[] {
  const distinct = [...new Map(practice.map((run) => [`${run.task}\n${run.output}`, run])).values()];
  const turnOf = (run: Practice): number => distinct.filter(({ task }) => task === run.task).indexOf(run);
  return distinct.toSorted((a, b) => turnOf(a) - turnOf(b)).slice(0, most);
}

export function runText({ task, output, faults }: Practice): string {
  const parts = [`Task: ${task}`, `Agent: ${output}`, faults.join('\n')];
  return parts.flatMap((part) => (part ? clip(part, LONGEST_PART) : [])).join('\n');
}

function failureText({ path = 'SKILL.md', line, count, command, error, recovery }: TracedFailure): string {
  const cure = recovery ? `It worked after: ${recovery}` : 'No run got it to work.';
  return [`Line ${line} of ${path}. Runs in which it failed: ${count}`, command, error, cure].join('\n');
}

export function failedSteps(traced: TracedFailure[]): string[] {
  return traced.slice(0, MOST_FAILURES).map(failureText);
}

export function teacherQuestion(
  skill: string,
  aim: string,
  failed: Practice[],
  traced: TracedFailure[],
  interfaces: string[] = [],
): Question {
  const scripts = interfaces.map((script) => fenced('SCRIPT INTERFACE', script));
  const steps = failedSteps(traced).map((step) => fenced('FAILED STEP', step));
  const runs = interleaveByTask(failed, MOST_RUNS).map((run) => fenced('FAILED RUN', runText(run)));
  return {
    system: SYSTEM,
    prompt: [fenced('SKILL', skill), ...scripts, ...runs, ...steps, `The editor's aim this round: ${aim}`].join('\n\n'),
  };
}

/** The teacher's reply and a failed command may hold an answer, so each line is checked for leaks as a candidate is. */
export function withoutLeaks(text: string, known: string[], cases: CaseTexts[]): string {
  const lines = clip(text, LONGEST_PART).split(/\r?\n/);
  return lines.filter((line) => line.trim() && !findLeak(line, known, cases)).join('\n');
}
