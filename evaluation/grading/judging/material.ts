import { readFileSync, statSync } from 'node:fs';
import type { Case, CaseFile } from '../../../workspace/cases/case';
import { clip } from '../../../workspace/excerpt';
import type { OutputFile, Run } from '../../records/evaluation';
import { fenced } from './ask';
import { imageLabel } from './shown-files';

export type Task = Pick<Case, 'prompt' | 'expected'> & Partial<Pick<Case, 'files'>>;
export type Output = Pick<Run, 'answer' | 'files' | 'transcript' | 'earlierAnswers'>;

const LONGEST_ANSWER = 20_000;
const LONGEST_FILE = 8000;
const ALL_FILES = 24_000;
const LONGEST_ACTION = 300;
const ALL_ACTIONS = 4000;
const LARGEST_INPUT_BYTES = 100_000;

/** Where a runner installs a skill, with whatever leads up to it. */
const INSTALLED = /(?<![^\s"'`(=])[^\s"'`(=]{0,300}?\.\w{1,12}[\\/]+skills[\\/]+[^\\/\s"'`]+[\\/]*/g;
const LOADS_SKILL = /SKILL\.md|[\\/]skills[\\/]?(["'\s]|$)/i;

function inputText(file: CaseFile): string {
  if ('content' in file) return clip(file.content, LONGEST_FILE);
  const content = statSync(file.source).size <= LARGEST_INPUT_BYTES ? readFileSync(file.source) : undefined;
  return content && !content.includes(0) ? clip(content.toString(), LONGEST_FILE) : '(not shown)';
}

function fileText(file: OutputFile): string {
  if (file.text !== undefined) return clip(file.text, LONGEST_FILE);
  if (file.documentText !== undefined)
    return `(its text alone, without layout or pictures)\n${clip(file.documentText, ALL_FILES)}`;
  return file.image ? `(${imageLabel(file)})` : `(${file.bytes} bytes)`;
}

/** The task, as a judge reads it. */
export function taskText({ prompt, expected, files = [] }: Task): string {
  const inputs = files.map((file) => `File ${file.target}:\n${inputText(file)}`).join('\n\n');
  return [
    fenced('TASK', prompt),
    inputs && fenced('INPUT FILES', clip(inputs, ALL_FILES)),
    expected && fenced('WHAT A GOOD RESULT IS', expected),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * What an agent said, wrote and did, without what would tell its arm: the calls that load a skill, the folder that a
 * skill lies in, and all that tools returned, which may be the skill's own text.
 */
export function outputText({ answer, files, transcript, earlierAnswers = [] }: Output): string {
  const messages = transcript.flatMap((entry) => (entry.type === 'user' ? entry.text : []));
  const earlier = earlierAnswers.map((said, index) => `Agent: ${said}\n\nUser: ${messages[index] ?? '…'}`).join('\n\n');
  const written = files.map((file) => `File ${file.path}:\n${fileText(file)}`);
  const actions = transcript.flatMap((entry) =>
    entry.type === 'tool' && !/skill/i.test(entry.name) && !LOADS_SKILL.test(entry.input)
      ? `${entry.name}: ${clip(entry.input, LONGEST_ACTION)}`
      : [],
  );
  return [
    earlier && `${clip(earlier, LONGEST_ANSWER)}\n\nAgent, in the end:`,
    clip(answer.trim(), LONGEST_ANSWER),
    clip(written.join('\n\n'), ALL_FILES),
    actions.length > 0 && `Tools used:\n${clip(actions.join('\n'), ALL_ACTIONS)}`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .replace(INSTALLED, '');
}
