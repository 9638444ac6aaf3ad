import { readFileSync, statSync } from 'node:fs';
import type { Case, CaseFile } from '../../../workspace/cases/case';
import { clip } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { OutputFile, Run } from '../../records/evaluation';
import { fenced } from './ask';
import { imageLabel, notShown } from './shown-files';

export type Task = Pick<Case, 'prompt' | 'expected'> & Partial<Pick<Case, 'files'>>;
export type Output = Pick<Run, 'answer' | 'files' | 'transcript' | 'earlierAnswers' | 'actions'>;

const LONGEST_OUTPUT = 120_000;
const LONGEST_INPUT = 8000;
const ALL_INPUTS = 24_000;
const LONGEST_ACTION = 300;
const LARGEST_INPUT_BYTES = 100_000;

/** Where a runner installs a skill, with whatever leads up to it. */
const INSTALLED = /(?<![^\s"'`(=])[^\s"'`(=]{0,300}?\.\w{1,12}[\\/]+skills[\\/]+[^\\/\s"'`]+[\\/]*/g;
const LOADS_SKILL = /SKILL\.md|[\\/]skills[\\/]?(["'\s]|$)/i;

function inputText(file: CaseFile): string {
  if ('content' in file) return clip(file.content, LONGEST_INPUT);
  const content = statSync(file.source).size <= LARGEST_INPUT_BYTES ? readFileSync(file.source) : undefined;
  return content && !content.includes(0) ? clip(content.toString(), LONGEST_INPUT) : '(not shown)';
}

function fileText(file: OutputFile): string {
  if (file.text !== undefined) return file.text;
  if (file.documentText !== undefined) return `(its text alone, without layout or pictures)\n${file.documentText}`;
  return file.image ? `(${imageLabel(file)})` : `(${file.bytes} bytes)`;
}

/** The task, as a judge reads it. */
export function taskText({ prompt, expected, files = [] }: Task): string {
  const inputs = files.map((file) => `File ${file.target}:\n${inputText(file)}`).join('\n\n');
  return [
    fenced('TASK', prompt),
    inputs && fenced('INPUT FILES', clip(inputs, ALL_INPUTS)),
    expected && fenced('WHAT A GOOD RESULT IS', expected),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * What an agent said, wrote and did, without what would tell its arm: the calls that load a skill, the folder that a
 * skill lies in, and all that tools returned, which may be the skill's own text.
 */
export function outputText({ answer, files, transcript, earlierAnswers = [], actions = [] }: Output): string {
  const messages = transcript.flatMap((entry) => (entry.type === 'user' ? entry.text : []));
  const earlier = earlierAnswers.map((said, index) => `Agent: ${said}\n\nUser: ${messages[index] ?? '…'}`).join('\n\n');
  const written = files.map((file) => `File ${file.path}:\n${fileText(file)}`);
  const calls = transcript.flatMap((entry) =>
    entry.type === 'tool' && !/skill/i.test(entry.name) && !LOADS_SKILL.test(entry.input)
      ? `${entry.name}: ${clip(entry.input, LONGEST_ACTION)}`
      : [],
  );
  // Under a runner that shows no tools, the mocks alone see what was run.
  const mocked = actions.flatMap((action) => (action.type === 'mock' ? clip(action.command, LONGEST_ACTION) : []));
  const used = [...calls, ...mocked];
  return [
    earlier && `${earlier}\n\nAgent, in the end:`,
    answer.trim(),
    written.join('\n\n'),
    used.length > 0 && `Tools used:\n${used.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .replace(INSTALLED, '');
}

/** Why some outputs cannot be judged. A grade on a part of one would be a guess about the rest. */
export function tooLongToJudge(...texts: string[]): string | undefined {
  if (texts.every(({ length }) => length <= LONGEST_OUTPUT)) return undefined;
  const most = LONGEST_OUTPUT.toLocaleString('en');
  return notShown(
    t('the whole output', '完整的输出'),
    t(`A judge reads at most ${most} characters of a run.`, `评审最多读取每次运行的 ${most} 个字符。`),
  );
}
