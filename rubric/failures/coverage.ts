import { blanksOf, writtenPassages } from '../instructions/blanks';
import { contentWords } from '../instructions/empty-advice';
import { isInFailureSection, linksToHandling, pointsToHandling } from '../instructions/failures/handling';
import { hasOwnProcedure } from '../instructions/kind/workflow';
import { clausesOf } from '../instructions/speech';
import { effectsOf, isInProcedure } from '../instructions/stakes';
import type { MarkdownDocument } from '../markdown/document';
import { describes, exitCodesIn, type FailureMode, failureModesOf } from '../model/failure-modes';
import { scriptPaths } from '../model/shipped-scripts';
import { type FallibleStep, fallibleStepsOf, type StepFailure } from '../model/step-failures';
import type { CommandStep } from '../model/steps';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import { without } from '../words/cues';

/** A step with those of its known failures that the skill never answers, the gravest first. */
export interface UnhandledStep {
  name: string;
  step: CommandStep;
  failures: [StepFailure, ...StepFailure[]];
  /** A wrong guess here costs the user something, or the script's author meant the failure to be told apart. */
  isCostly: boolean;
  /** Rows for it are there, with blanks that are not filled in yet. */
  isDrafted: boolean;
  points: number;
}

/** 1 and 2 are what any script exits with. Another code was chosen so that the caller can act on it. */
const hasOwnCode = ({ code = 1 }: StepFailure): boolean => code > 2 && code < 126;

/** "If `total.py` fails" and "if a script exits with an error" answer every way out. */
function isCatchAll({ symptom, exitCodes }: FailureMode, { name }: FallibleStep): boolean {
  const ownWords = contentWords(name);
  const rest = without(
    'anyExit',
    symptom.replace(/`[^`]*`/g, (code) => (code.includes(name) ? '' : code)),
  );
  return exitCodes.length === 0 && contentWords(rest).every((word) => ownWords.includes(word) || /^\d/.test(word));
}

const CHINESE = /[\u4e00-\u9fff]/;

/** Chinese words about an English message keep only its names, such as a column's. */
function translates(words: string, { message = '' }: StepFailure): boolean {
  if (!CHINESE.test(words) || CHINESE.test(message)) return false;
  return contentWords(words).some((word) => contentWords(message).includes(word));
}

function answers(mode: FailureMode, fallible: FallibleStep, failure: StepFailure): boolean {
  const isOwn = mode.step?.name === fallible.name;
  // A script's own name fits every one of its failures.
  const words = fallible.steps[0].script ? mode.symptom.replaceAll(fallible.name, '') : mode.symptom;
  // What is known of a program is only a sample of how it fails, so any handling of its step will do.
  if (describes(words, failure) || (isOwn && !fallible.steps[0].script)) return true;
  if (mode.step && !isOwn && mode.symptom.includes(mode.step.name)) return false;
  if (mode.exitCodes.length === 0 && translates(words, failure)) return true;
  return mode.exitCodes.includes(failure.code ?? 0) || ((isOwn || !mode.step) && isCatchAll(mode, fallible));
}

function hasEffect({ line }: CommandStep, document: MarkdownDocument): boolean {
  return effectsOf(document).some(({ start }) => line.start <= start && start < line.end);
}

/** The text may list a script's exit codes, and leave the rest to the agent. */
function isDocumented({ code = 0, message }: StepFailure, document: MarkdownDocument): boolean {
  const mentions = ({ text }: { text: string }): boolean =>
    exitCodesIn(text).includes(code) ||
    /^\W?(\d+)\b/.exec(text)?.[1] === String(code) ||
    (!!message && text.includes(message));
  return writtenPassages(document).some(mentions) || document.codeBlocks.some(({ lines }) => lines.some(mentions));
}

/** Such a message tells the agent what to do, as in "jq is missing (brew install jq)". */
const statesRemedy = ({ message = '' }: StepFailure): boolean =>
  clausesOf(message)
    .slice(1)
    .some((clause) => /^(?:please |run |\w+ install |请)/i.test(clause));

const MANY_FAILURE_MODES = 5;

/** An author who answers many failures, and none by its exit code, has left the rest out on purpose. */
function hasChosenFailures(parsed: ParsedSkill): boolean {
  const modes = failureModesOf(parsed);
  return modes.length >= MANY_FAILURE_MODES && modes.every(({ exitCodes }) => exitCodes.length === 0);
}

function unhandledIn(fallible: FallibleStep, parsed: ParsedSkill): UnhandledStep[] {
  const { document } = parsed;
  const { name, steps } = fallible;
  const step = steps.find((candidate) => isInProcedure(candidate, document)) ?? steps[0];
  const isEffect = hasEffect(step, document);
  const known = fallible.failures.filter(
    (failure) => contentWords(failure.message ?? '').length > 0 || hasOwnCode(failure),
  );
  if (known.length === 0 || !(step.script || isEffect)) return [];
  const [first, ...others] = known
    .filter((failure) => !failureModesOf(parsed).some((mode) => answers(mode, fallible, failure)))
    .sort((a, b) => Number(hasOwnCode(b)) - Number(hasOwnCode(a)));
  if (!first) return [];
  const isIgnored = !failureModesOf(parsed).some((mode) => mode.step?.name === name);
  const isOverlooked =
    hasOwnCode(first) &&
    contentWords(first.message?.replace(/^\W*[\w.-]+[:\]]/, '') ?? '').length > 0 &&
    !statesRemedy(first) &&
    !isDocumented(first, document) &&
    !hasChosenFailures(parsed);
  const isCostly = !!step.script && (isOverlooked || (isEffect && isIgnored));
  const isDrafted = blanksOf(document).some(
    ({ passage }) =>
      (passage.row || isInFailureSection(passage)) &&
      (passage.row?.cells ?? [passage]).some(({ text }) => text.includes(name)),
  );
  return [
    { name, step, failures: [first, ...others], isCostly, isDrafted, points: step.script ? (isCostly ? 2 : 1) : 0 },
  ];
}

/** Scripts, and programs that change something, whose known failures the skill leaves unanswered. */
export const unhandledStepsOf = perSkill((parsed): UnhandledStep[] => {
  const { document } = parsed;
  // Reading the commands is the cost, and only a script or a step with an effect can be reported.
  if (scriptPaths(parsed.skill.files).length === 0 && !(hasOwnProcedure(parsed) && effectsOf(document).length > 0))
    return [];
  // A short skill may not read as a workflow, yet a numbered step that runs its own script is one to carry out.
  const isOrder = (step: CommandStep): boolean => step.script !== undefined && !!step.line.place.item?.list.ordered;
  const fallible = hasOwnProcedure(parsed)
    ? fallibleStepsOf(parsed)
    : fallibleStepsOf(parsed).filter(({ steps }) => steps.some(isOrder));
  const unhandled = fallible.flatMap((each) => unhandledIn(each, parsed));
  // Another file may hold the answers.
  return unhandled.length > 0 && (document.passages.some(pointsToHandling) || linksToHandling(document))
    ? []
    : unhandled;
});
