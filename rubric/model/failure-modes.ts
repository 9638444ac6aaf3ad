import { contentWords } from '../instructions/empty-advice';
import { type FailureEntry, failureEntriesOf } from '../instructions/failures/entries';
import { stepMentionsOf } from '../instructions/numbering';
import { once } from '../instructions/once';
import { mainProcedure } from '../instructions/procedure';
import { stepAround } from '../instructions/stakes';
import { positionsIn } from '../lines';
import { overlapping } from '../markdown/lookup';
import { memoize } from '../memoize';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import type { Span } from '../span';
import { cueSource, has } from '../words/cues';
import { commandText, type FallibleStep, fallibleStepsOf, ownCommandSteps, type StepFailure } from './step-failures';
import type { CommandStep } from './steps';

/** What SKILL.md says to do when something goes wrong. Advice that would fit any skill is none. */
export interface FailureMode extends Span {
  /** From 1. */
  line: number;
  symptom: string;
  remedy: string;
  /** The command that it answers, where the text, or the script's own exits, tell. */
  step?: { line: number; name: string; command: string; script?: string };
  exitCodes: number[];
  /** The code in the symptom: commands, files and messages. */
  symptomCode: string[];
  /** The commands of the remedy, with those of a block that it leads into. */
  remedyCommands: string[];
  /** The same commands, parsed. */
  remedySteps: CommandStep[];
  remedySpan: Span;
}

const exitCodeList = new RegExp(
  `${cueSource('exitCode')}\\W{0,3}(\\d{1,3}\\b(?:\\W{0,2}(?:[,/、或]|or)\\W{0,2}\\d{1,3}\\b){0,5})`,
  'gi',
);

export function exitCodesIn(text: string): number[] {
  return [...text.matchAll(exitCodeList)].flatMap(([, list = '']) => list.match(/\d+/g)?.map(Number) ?? []);
}

function exitCodesOf({ symptom, passage: { row } }: FailureEntry): number[] {
  const column = row?.table.header.findIndex(({ prose }) => has('exitCode', prose)) ?? -1;
  // "2. The file is locked" is a numbered row, and no exit code.
  const inCell = /^\W?(\d{1,3})\b(?![.、])/.exec(row?.cells[Math.max(0, column)]?.text ?? '')?.[1];
  return inCell && Number(inCell) < 256 ? [Number(inCell)] : exitCodesIn(symptom.text);
}

const STEM_LENGTH = 5;
const stemsOf = (text: string): Set<string> => new Set(contentWords(text).map((word) => word.slice(0, STEM_LENGTH)));
/** Each failure is set against each symptom, so neither is read more often than it must be. */
const stemsOfFailure = once(({ message = '' }: StepFailure): string[] => [...stemsOf(message)]);
const stemsOfWords = memoize(50_000, stemsOf);

/** Whether words quote a failure's message, or say much the same. */
export function describes(words: string, failure: StepFailure): boolean {
  const [wanted, said] = [stemsOfFailure(failure), stemsOfWords(words)];
  const shared = wanted.filter((stem) => said.has(stem)).length;
  return shared >= Math.min(3, Math.max(2, wanted.length / 2)) || (shared > 0 && shared === wanted.length);
}

/** By its whole name, or by its last word: "the push" is `git push`, and "the export" is `export.py`. */
function names(symptom: string, { name }: FallibleStep): boolean {
  const word = name
    .replace(/\.\w+$/, '')
    .split(' ')
    .at(-1)
    ?.toLowerCase();
  return (
    symptom.includes(name) ||
    symptom
      .toLowerCase()
      .split(/[^\w-]/)
      .includes(word ?? name)
  );
}

/** The text in which the entry's command must stand: the step that it names, or else its own step or section. */
function reachOf(entry: FailureEntry, { document }: ParsedSkill): Span {
  const [mention] = overlapping(stepMentionsOf(document), entry.symptom);
  const named = mainProcedure(document)?.steps.find(({ number }) => number === mention?.number);
  return named ?? { start: (stepAround(entry, document) ?? entry.passage.section).start, end: entry.start };
}

function stepAnswered(entry: FailureEntry, exitCodes: number[], parsed: ParsedSkill): FallibleStep | undefined {
  const fallible = fallibleStepsOf(parsed);
  // What only a remedy runs is not what failed, unless the symptom names it.
  const entries = failureEntriesOf(parsed.document);
  const isInRemedy = (step: CommandStep): boolean => overlapping(entries, step).length > 0;
  const all = fallible.filter(({ steps }) => !steps.every(isInRemedy));
  const { text } = entry.symptom;
  const scripts = all.filter(({ steps }) => steps[0].script);
  const reach = reachOf(entry, parsed);
  const only = (found: FallibleStep[]): FallibleStep | undefined => (found.length === 1 ? found[0] : undefined);
  return (
    fallible.find(({ name }) => text.includes(name)) ??
    all.findLast(({ steps }) =>
      steps.some((step) => reach.start <= step.start && step.start < reach.end && !isInRemedy(step)),
    ) ??
    only(all.filter(({ failures }) => failures.some((failure) => describes(text, failure)))) ??
    only(scripts.filter(({ failures }) => failures.some(({ code = 0 }) => exitCodes.includes(code)))) ??
    only(all.filter((step) => names(text, step))) ??
    (has('script', text) || exitCodes.length > 0 ? only(scripts) : undefined)
  );
}

export const failureModesOf = perSkill((parsed): FailureMode[] => {
  const { document } = parsed;
  const positionAt = positionsIn(document.text);
  const entries = failureEntriesOf(document);
  return entries.map((entry) => {
    const { start, end, symptom, remedy, passage } = entry;
    const exitCodes = exitCodesOf(entry);
    const answered = stepAnswered(entry, exitCodes, parsed);
    const own = answered?.steps.filter((step) => overlapping(entries, step).length === 0) ?? [];
    const command = own.findLast((step) => step.start < start) ?? own[0] ?? answered?.steps[0];
    const block = document.codeBlocks.find(({ leadIn }) => leadIn === passage && /[:：]$/.test(remedy.text || ':'));
    const inRemedy = ownCommandSteps(parsed).filter(
      (step) => step.line.place === block || (remedy.start <= step.start && step.start < remedy.end),
    );
    return {
      start,
      end,
      line: positionAt(start).line,
      symptom: symptom.text,
      remedy: remedy.text,
      step: answered &&
        command && {
          line: positionAt(command.start).line,
          name: answered.name,
          command: commandText(command),
          script: command.script,
        },
      exitCodes,
      symptomCode: overlapping(document.codeSpans, symptom).map(({ code }) => code),
      remedyCommands: inRemedy.map(commandText),
      remedySteps: inRemedy,
      remedySpan: { start: remedy.start, end: remedy.end },
    };
  });
});
