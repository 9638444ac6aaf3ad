import { t } from '../../../workspace/locale';
import type { OutputFile, Run } from '../../records/evaluation';
import { type Action, mockCallsIn } from '../../runners/actions';
import { MAX_FILES } from '../../running/output-files';
import { imageLabel, notShown } from './shown-files';

export type Output = Pick<Run, 'answer' | 'files' | 'transcript' | 'earlierAnswers' | 'actions'> &
  Partial<Pick<Run, 'delivery' | 'folder'>>;

type Call = Pick<Extract<Action, { type: 'tool' }>, 'name' | 'input' | 'failed' | 'command'> & { turn?: number };

const LONGEST_OUTPUT = 120_000;
/** A file that is shown need not be shown again in the call that wrote it. Shorter ones could be there by chance. */
const REPEATED_FILE = 300;

/** Where a runner installs a skill, with whatever leads up to it. */
const INSTALLED = /(?<![^\s"'`(=])[^\s"'`(=]{0,300}?\.\w{1,12}[\\/]+skills[\\/]+[^\\/\s"'`]+[\\/]*/g;
const SKILL_TOOL = /^(activate_)?skill$/i;
const SKILL_ITSELF = /\.\w{1,12}[\\/]+skills([\\/]+[^\\/\s"']+[\\/]+SKILL\.md|[\\/]*(?=["'\s]|$))/i;
const COMMAND_SEPARATOR = /(?<=&&|\|\||[;\n])/;
const SPEAKS_OF_SKILL = /skill|技能/i;
const CLIPPED = /\[… \d+ (characters|entries) left out …\]/;

function fileText(file: OutputFile): string {
  if (file.text !== undefined) return file.text;
  if (file.documentText !== undefined) return `(its text alone, without layout or pictures)\n${file.documentText}`;
  return file.image ? `(${imageLabel(file)})` : `(${file.bytes} bytes)`;
}

/** Actions are stored whole. Runs from Harbor or the first release have only a transcript, which may be clipped. */
function callsOf({ actions = [], transcript }: Output): { calls: Call[]; isWhole: boolean } {
  const calls = actions.filter((action) => action.type === 'tool');
  if (calls.length > 0) return { calls, isWhole: true };
  const written = transcript.filter((entry) => entry.type === 'tool');
  const texts = transcript.map((entry) => (entry.type === 'tool' ? entry.input : entry.text));
  return { calls: written, isWhole: written.length === 0 || !texts.some((text) => CLIPPED.test(text)) };
}

/** What a call did other than load a skill. A line of shell may do both. */
function workIn({ name, input, command }: Call, files: OutputFile[]): string {
  if (SKILL_TOOL.test(name)) return '';
  const parts = command?.split(COMMAND_SEPARATOR) ?? [input];
  let work = parts.filter((part) => !SKILL_ITSELF.test(part)).join('');
  for (const { path, text = '' } of files) {
    if (text.length < REPEATED_FILE) continue;
    for (const spelt of [text, JSON.stringify(text).slice(1, -1)])
      work = work.replaceAll(spelt, () => `(the text of ${path}, as above)\n`);
  }
  return work.trim();
}

/**
 * What an agent said, wrote and did, without what would tell its arm: loading a skill and remarks on it, the folder that
 * a skill lies in, and all that tools returned, which may be the skill's own text.
 */
export function outputText(output: Output): string {
  const { answer, files, transcript, earlierAnswers = [], actions } = output;
  const messages = transcript.flatMap((entry) => (entry.type === 'user' ? entry.text : []));
  const earlier = earlierAnswers.map((said, index) => `Agent: ${said}\n\nUser: ${messages[index] ?? '…'}`).join('\n\n');
  const written = files.map((file) => `File ${file.path}:\n${fileText(file)}`);
  const answers = [answer, ...earlierAnswers];
  const remarks = transcript
    .flatMap((entry) => (entry.type === 'message' ? entry.text.trim() : []))
    .filter((text) => !SPEAKS_OF_SKILL.test(text) && !CLIPPED.test(text) && !answers.some((a) => a.includes(text)));
  const step = (text: string, { turn, failed }: Pick<Call, 'turn' | 'failed'>): string =>
    `${earlier && turn ? `(after the user's message ${turn}) ` : ''}${text}${failed ? ' (failed)' : ''}`;
  const calls = callsOf(output).calls.flatMap((call) => {
    const work = workIn(call, files);
    return work ? step(`${call.name}: ${work}`, call) : [];
  });
  const mocked = mockCallsIn(actions).map((call) => step(call.text, call));
  const list = (title: string, lines: string[]): string => (lines.length > 0 ? [title, ...lines].join('\n') : '');
  return [
    earlier && `${earlier}\n\nAgent, in the end:`,
    answer.trim(),
    written.join('\n\n'),
    list('Said while working:', remarks),
    list('Tools used:', calls),
    list('Calls that outside programs and servers received, from those tools or from scripts:', mocked),
  ]
    .filter(Boolean)
    .join('\n\n')
    .replace(INSTALLED, '');
}

/** What a judge must be told that it is not shown of some outputs. */
export function unseenOf(outputs: Output[]): string[] {
  const gaps: [string, (output: Output) => unknown][] = [
    ['what tools returned', (output) => callsOf(output).calls.some((call) => workIn(call, []))],
    ['commands that the agent ran, other than those listed', ({ delivery }) => delivery === 'unknown'],
    ["documents' layout and pictures", ({ files }) => files.some(({ documentText }) => documentText)],
    ['files that the agent did not change', ({ folder }) => folder?.fromSetup.length],
  ];
  return gaps.flatMap(([gap, has]) => (outputs.some(has) ? gap : []));
}

/** Why some outputs cannot be judged. A grade on a part of one would be a guess about the rest. */
export function tooLongToJudge(...outputs: Output[]): string | undefined {
  const isWhole = (output: Output): boolean =>
    callsOf(output).isWhole && output.files.length < MAX_FILES && outputText(output).length <= LONGEST_OUTPUT;
  if (outputs.every(isWhole)) return undefined;
  const most = LONGEST_OUTPUT.toLocaleString('en');
  return notShown(
    t('the whole output', '完整的输出'),
    t(
      `A judge reads at most ${most} characters of a run, in fewer than ${MAX_FILES} files, and no run that was stored clipped.`,
      `评审最多读取每次运行的 ${most} 个字符、少于 ${MAX_FILES} 个文件，且不读取保存时已被截断的运行。`,
    ),
  );
}
