import { posix } from 'node:path';
import { stringify } from 'yaml';
import { FENCE_RULE, fenced } from '../../evaluation/grading/judging/ask';
import type { Advice } from '../../library/lessons/known-failures';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { lineEndOf } from '../../rubric/lines';
import { applyEdits } from '../../rubric/text-edits';
import { clip } from '../../workspace/excerpt';
import { changedLines } from '../changed-lines';
import { type Change, changesOf, type Edit, type StoredFile, textIn } from '../files/changes';
import type { Attempt, ObjectionCode } from '../record';
import type { AnyDimension } from '../scorecard';
import type { Practice } from '../session';
import { type Question, withoutThoughts } from './question';
import type { EditableFile } from './resources';
import { interleaveByTask, runText } from './teacher';

const MOST_EXAMPLES = 2;
const MOST_ATTEMPTS = 5;
const LONGEST_CHANGE = 1500;
const FILE_START = /<file path="([^"\n]+)">/g;
const FILE_PART = /<file path="([^"\n]+)">(.*?)<\/file>(?=[ \t]*$|<)/gms;
const CODE_FENCE = /^(`{3,})[\w-]*\r?\n(.*)\n\1$/s;

const OTHER_FILES = ` Where the fault lies in a FILE that you are shown, give its whole new text too, or alone, on lines \
of its own between <file path="PATH"> and </file>. In the same way you may add a file directly under scripts/, \
references/ or assets/, if the body names it.`;

export const AIMS: Record<AnyDimension, string> = {
  frontmatter:
    'A description that says what the skill does and when to use it, in the words that users type, and that does not claim neighbouring requests.',
  workflow: 'Ordered steps that an agent can carry out, each with what it takes and what it gives.',
  'failure-modes': 'For each thing that can go wrong: how it shows, what to do, and what to do if that fails too.',
  checkpoints: 'A marked stop for the user before each decision that is costly or cannot be undone.',
  specificity: 'In place of each vague phrase, the value, command or test that is meant.',
  resources: 'Every path that the text names exists. Correct the paths, and do not make up what a missing file held.',
  architecture:
    'The main path first, nothing said twice, nothing promised and left out, no two instructions in conflict.',
  effect: 'An agent that follows the skill gets its tasks right more often.',
  blacklist: 'A short list of what the agent must never do, with destructive commands by name.',
};

/** Objections in the editing model's terms. The author's messages are not used, because they may quote a held-out case. */
const OBJECTIONS: Record<ObjectionCode, string> = {
  unchanged: 'it changed nothing, or the reply was not in the form asked for',
  renamed: 'it renamed the skill',
  leak: 'it copied from a task or its answer',
  'too-long': 'it was too long',
  'lint-error': 'it broke the file, or named a path that does not exist',
  'beyond-description': 'it changed more than the description',
  suppression: 'it silenced the linter',
  'tried-before': 'it had been tried before',
};

export interface Brief {
  current: string;
  dimension: AnyDimension;
  /** What the rules or the panel found in that dimension. */
  findings: string[];
  direction: string;
  interfaces: string[];
  failedSteps: string[];
  /** The scripts and references that it may change. */
  files: EditableFile[];
  /** Whether it may add a file at a path. */
  mayAdd(path: string): boolean;
  passed: Practice[];
  lessons: Advice[];
  /** The editing model's earlier attempts on this text. */
  reverted: Attempt[];
  preferences: string;
  /** How much longer the text may get. */
  spareBytes: number;
}

/** The editing model sees the whole file but may change only one part, so no round can touch the name or the allowed tools. */
const partOf = (dimension: AnyDimension): 'description' | 'body' =>
  dimension === 'frontmatter' ? 'description' : 'body';

function attemptText(attempt: Attempt): string {
  const { objection } = attempt;
  const lines = changesOf(attempt).flatMap(({ path, before, after }) => [
    path,
    ...changedLines(textIn(before), textIn(after)),
  ]);
  const why = `Reverted, because ${objection ? OBJECTIONS[objection.code] : 'it brought no gain that counted'}.`;
  // Leave out the text of a rejected candidate: it was never run, and a leak that is shown again would be copied again.
  return objection ? why : `${why}\n${clip(lines.join('\n'), LONGEST_CHANGE)}`;
}

export function editorQuestion(brief: Brief): Question {
  const { current, dimension, findings, direction, passed, lessons, reverted, preferences, spareBytes } = brief;
  const part = partOf(dimension);
  const whole =
    part === 'body'
      ? 'the whole new body, which is all that follows the frontmatter'
      : 'the new description, on one line';
  const system = `You are the editor of a skill: a page of instructions that an AI agent follows. ${FENCE_RULE}

Make the smallest change that serves this round's one aim, and leave all else word for word. Keep the skill's language \
and its purpose. Invent no facts or commands. Copy nothing from a task or its answer: your text is tested on \
tasks that you will never see. Do not repeat an attempt that was reverted.

Reply with ${whole}, between <${part}> and </${part}>.${part === 'body' ? OTHER_FILES : ''} Write nothing else.`;
  const given = (label: string, lines: string[]): string[] => (lines.join('') ? [fenced(label, lines.join('\n'))] : []);
  const prompt = [
    fenced('SKILL', current),
    ...brief.files.map(({ path, file }) => fenced('FILE', `Path: ${path}\n\n${file.content}`)),
    ...brief.interfaces.map((script) => fenced('SCRIPT INTERFACE', script)),
    ...brief.failedSteps.map((step) => fenced('FAILED STEP', step)),
    ...given('FINDINGS', findings),
    ...given("TEACHER'S DIRECTION", [direction]),
    ...interleaveByTask(passed, MOST_EXAMPLES).map((run) => fenced('RUN THAT PASSED', runText(run))),
    ...given(
      'LESSONS OF THE TEAM',
      lessons.map(({ problem, fix }) => `${problem} → ${fix}`),
    ),
    ...reverted.slice(-MOST_ATTEMPTS).map((attempt) => fenced('EARLIER ATTEMPT', attemptText(attempt))),
    ...(preferences ? [`The author's preferences, to follow where they apply:\n${preferences}`] : []),
    `The aim: ${AIMS[dimension]}\nThe text may grow by at most ${spareBytes} bytes. Reply with <${part}>…</${part}>.`,
  ];
  return { system, prompt: prompt.join('\n\n') };
}

/** Extracts the text between the tags, or the whole reply if it is plainly the text. An unclosed tag means a truncated reply. */
function partIn(text: string, tag: string): string | undefined {
  const [open, close] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
  if (open >= 0 && close < open) return undefined;
  const inner = open < 0 ? text : text.slice(open + tag.length + 2, close).trim();
  const bare = /^(`{3,})(?:markdown|md)?\r?\n(.*)\n\1$/s.exec(inner)?.[2] ?? inner;
  return open >= 0 || /^(?:---|#)/.test(bare) ? bare : undefined;
}

function withDescription(current: string, written: string): string {
  const frontmatter = readFrontmatter(current);
  const description = (readFrontmatter(written).text('description') ?? written).replace(/\s+/g, ' ').trim();
  const text = stringify({ description }, { lineWidth: 0, version: '1.1' }).trimEnd();
  const [field, name] = [frontmatter.field('description'), frontmatter.field('name')];
  if (field) return applyEdits(current, [{ start: field.start, end: field.end, text }]);
  return name ? applyEdits(current, [{ start: name.end, end: name.end, text: lineEndOf(current) + text }]) : current;
}

function withBody(current: string, written: string): string {
  const body = written.slice(readFrontmatter(written).bodyStart).trim();
  const start = current.length - current.slice(readFrontmatter(current).bodyStart).trimStart().length;
  return body ? current.slice(0, start) + `${body}\n`.replace(/\r\n?|\n/g, lineEndOf(current)) : current;
}

function withText(path: string, file: StoredFile | undefined, written: string): Change[] {
  const inner = written.replace(/^\s*\n/, '').trimEnd();
  const text = (path.endsWith('.md') ? undefined : CODE_FENCE.exec(inner)?.[2]) ?? inner;
  const content = `${text}\n`.replace(/\r\n?|\n/g, lineEndOf(textIn(file)));
  if (!text || content.trimEnd() === textIn(file).trimEnd()) return [];
  const executable = file?.executable ?? (process.platform !== 'win32' && text.startsWith('#!'));
  return [{ path, before: file, after: { content, encoding: 'utf8', executable } }];
}

/** Applies a reply to the current skill. An unusable reply leaves it unchanged, and a file that it may not write is left out. */
export function candidateIn(
  reply: string,
  { current, dimension, files: shown, mayAdd }: Pick<Brief, 'current' | 'dimension' | 'files' | 'mayAdd'>,
): Pick<Edit, 'candidate' | 'files'> {
  const part = partOf(dimension);
  // A skill may show such tags itself, as a sample.
  const isSample = (path: string): boolean => current.includes(`<file path="${path}">`);
  const parts = new Map<string, string>();
  const rest = withoutThoughts(reply)
    .replace(FILE_PART, (whole, path: string, written: string) => {
      if (isSample(path)) return whole;
      parts.set(posix.normalize(path), written);
      return '';
    })
    .trim();
  // Half of a truncated reply may depend on the half that is missing.
  if ([...rest.matchAll(FILE_START)].some(([, path = '']) => !isSample(path))) return { candidate: current, files: [] };
  const files = [...parts].flatMap(([path, written]) => {
    const file = shown.find((each) => each.path === path)?.file;
    return file || (part === 'body' && mayAdd(path)) ? withText(path, file, written) : [];
  });
  const written = partIn(rest, part);
  if (!written) return { candidate: current, files: rest.includes(`<${part}>`) ? [] : files };
  return { candidate: part === 'body' ? withBody(current, written) : withDescription(current, written), files };
}
