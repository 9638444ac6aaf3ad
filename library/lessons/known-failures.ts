import { parseMarkdown } from '../../rubric/markdown/parse';
import { simpleCommandsIn } from '../../rubric/model/command-line';
import { invocationOf, programName } from '../../rubric/model/invocation';
import type { KnownFailure } from '../../rubric/rule';
import { termsOf } from '../terms';
import { type CreditedLesson, publishedLessons } from './credited';
import { lessonsRoot } from './files';
import { partsOf } from './parts';

const MAX_ROWS = 5;
const HAS_SUBCOMMANDS =
  /^(?:git|gh|npm|pnpm|yarn|bun|pip3?|uv|poetry|conda|cargo|go|docker|podman|kubectl|helm|terraform|aws|az|gcloud|brew|apt(?:-get)?|systemctl|dotnet|mvn|gradle)$/;

/** What tells a command from others: `git push` of `git push -u origin x`, `total.py` of `python scripts/total.py`. */
function nameOf(command: string): string {
  const invocation = invocationOf(simpleCommandsIn(command.toLowerCase().replaceAll('`', '').trim())[0]?.words ?? []);
  if (!invocation) return '';
  const { program: starter, args, target, targetArgs } = invocation;
  const started = target && !HAS_SUBCOMMANDS.test(starter.value) ? [target, ...targetArgs] : [starter, ...args];
  const [first = '', ...rest] = started.map(({ value }) => value);
  const program = /^https?:\/\/([^/]+)/.exec(first)?.[1] ?? programName(first);
  const subcommand = HAS_SUBCOMMANDS.test(program) ? rest.find((word) => /^[a-z][a-z-]*$/.test(word)) : undefined;
  return subcommand ? `${program} ${subcommand}` : program;
}

/** Whether the command is what went wrong. One that a lesson's fix merely uses is not. */
function isAbout(lesson: CreditedLesson, name: string): boolean {
  if (lesson.commands.map(nameOf).some((listed) => `${name} `.startsWith(`${listed} `))) return true;
  const terms = termsOf(name);
  const topic = new Set(termsOf([lesson.title, ...lesson.tags].join(' ')));
  if (terms.length > 0 && terms.every((term) => topic.has(term))) return true;
  if (!lesson.text.toLowerCase().includes(name)) return false;
  const problem = partsOf(lesson).problem?.text.toLowerCase() ?? '';
  // A lone word such as `make` or `find` is a command only where it is written as code.
  if (/^[a-z]+$/.test(name)) return (problem.match(/`[^`]+`/g) ?? []).map(nameOf).includes(name);
  return ` ${problem.replace(/[^\w.-]+|\.(?!\w)/g, ' ')} `.includes(` ${name} `);
}

/** A lesson in a line or two. */
export interface Advice {
  id: string;
  title: string;
  problem: string;
  fix: string;
}

export function adviceOf(lesson: CreditedLesson): Advice {
  const { problem, fix } = partsOf(lesson);
  return { id: lesson.id, title: lesson.title, problem: problem?.gist || lesson.title, fix: fix?.gist ?? '' };
}

function adviceOn(folder: string, commands: string[]): Advice[] {
  const names = [...new Set(commands.map(nameOf))].filter((name) => /\p{L}/u.test(name));
  const found: Advice[] = [];
  for (const lesson of publishedLessons(lessonsRoot(folder))) {
    if (names.some((name) => isAbout(lesson, name)) && adviceOf(lesson).fix) found.push(adviceOf(lesson));
    if (found.length === MAX_ROWS) break;
  }
  return found;
}

/** Rows for the failure-mode quick-fix, from the published lessons about a skill's commands, best-credited first. */
export function knownFailuresFor(skillFolder: string): (commands: string[]) => KnownFailure[] {
  return (commands) =>
    adviceOn(skillFolder, commands).map(({ problem, fix, title }) => ({
      symptom: problem,
      remedy: fix,
      source: title,
    }));
}

/** The published lessons about whatever a skill's text gives as code, best-credited first. */
export function lessonsFor(folder: string, skillText: string): Advice[] {
  const { codeSpans, codeBlocks } = parseMarkdown(skillText);
  const lines = codeBlocks.flatMap((block) => block.lines.map(({ text }) => text));
  return adviceOn(folder, [...codeSpans.map(({ code }) => code), ...lines]);
}
