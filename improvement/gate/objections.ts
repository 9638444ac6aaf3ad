import type { Finding } from '../../rubric/finding';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { excerpt } from '../../workspace/excerpt';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import type { Attempt, Loop } from '../record';
import type { CaseTexts } from './answers';
import { findLeak } from './leak';

export type Objection = NonNullable<Attempt['objection']>;

const MAX_GROWTH = 1.5;
const QUOTED = 60;
const SUPPRESSION = 'skillgauge-disable';

/** Everything that a candidate is screened against. */
export interface ScreeningContext {
  subject: Loop['subject'];
  /** The text at the start of the loop, so that rounds cannot pad it little by little. */
  original: string;
  current: string;
  cases: CaseTexts[];
  allowedText: string[];
  findingsIn(text: string): Finding[];
  /** Texts that may not be proposed again. */
  reverted: string[];
}

/** Gives the same key to texts that differ only in line ends, blank lines and trailing spaces. */
export function textKey(text: string): string {
  const lines = text
    .normalize()
    .replace(/^\uFEFF/, '')
    .split(/[\r\n]/);
  return hashOf(lines.map((line) => line.trimEnd()).filter(Boolean));
}

/** Counts bytes with normalised line ends, so that the size is the same on every checkout. */
export function bytesOf(text: string): number {
  return Buffer.byteLength(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
}

export function mostBytes(original: string): number {
  return Math.floor(bytesOf(original) * MAX_GROWTH);
}

function unchanged(candidate: string, { current }: ScreeningContext, by: Attempt['by']): Objection | undefined {
  if (textKey(candidate) !== textKey(current)) return undefined;
  const message =
    by === 'editor'
      ? t(
          "The editor's reply changed nothing, or was not in the form asked for.",
          '编辑模型的回复没有改动，或不符合要求的格式。',
        )
      : t(
          'It is the same as the current text, spacing aside. A loop starts from the last commit, so test an edit before you commit it.',
          '除空白外，它与当前文本相同。改进从最近一次提交开始，因此请在提交之前测试修改。',
        );
  return { code: 'unchanged', message };
}

function renamed(candidate: string, { current }: ScreeningContext): Objection | undefined {
  const [was, is] = [current, candidate].map((text) => readFrontmatter(text).text('name'));
  // A missing name is left to the linter, which reports its cause.
  if (was === undefined || is === undefined || was === is) return undefined;
  const message = t(
    `It renames the skill from "${was}" to "${excerpt(is, QUOTED)}", which breaks whatever calls it by name.`,
    `它把技能从“${was}”改名为“${excerpt(is, QUOTED)}”，按名称调用它的地方都会失效。`,
  );
  return { code: 'renamed', message };
}

function beyondDescription(candidate: string, { subject, current }: ScreeningContext): Objection | undefined {
  const restOf = (text: string): string => {
    const { start = 0, end = 0 } = readFrontmatter(text).field('description') ?? {};
    return textKey(text.slice(0, start) + text.slice(end));
  };
  if (subject !== 'description' || restOf(candidate) === restOf(current)) return undefined;
  const message = t(
    'It changes more than the description, and trigger queries test nothing else.',
    '它改动的不只是描述，而触发测试只能检验描述。',
  );
  return { code: 'beyond-description', message };
}

function leaking(candidate: string, { current, allowedText, cases }: ScreeningContext): Objection | undefined {
  const leak = findLeak(candidate, [current, ...allowedText], cases);
  if (!leak) return undefined;
  const [id, text] = [leak.caseId, excerpt(leak.text, QUOTED)];
  const what =
    leak.kind === 'answer'
      ? t(`It leaks the expected answer of case ${id} ("${text}")`, `它泄露了用例 ${id} 的预期答案（“${text}”）`)
      : t(`It leaks the text of case ${id} ("${text}")`, `它泄露了用例 ${id} 的内容（“${text}”）`);
  const message = t(
    `${what}, so a pass would prove nothing. If the skill needs these words, list them in improvement.allowedText.`,
    `${what}，通过了也证明不了什么。如果技能确实需要这些文字，请把它们列入 improvement.allowedText。`,
  );
  return { code: 'leak', message };
}

function tooLong(candidate: string, { original }: ScreeningContext): Objection | undefined {
  const [size, most] = [bytesOf(candidate), mostBytes(original)];
  if (size <= most) return undefined;
  const message = t(
    `It grows the skill past 150% of its original size: ${size} bytes, where ${most} are allowed. Make the change in smaller steps.`,
    `它使技能超过原始大小的 150%：${size} 字节，上限为 ${most} 字节。请分几步修改。`,
  );
  return { code: 'too-long', message };
}

function lintError(candidate: string, { current, findingsIn }: ScreeningContext): Objection | undefined {
  const errorsIn = (text: string): Finding[] => findingsIn(text).filter(({ severity }) => severity === 'error');
  // Compare findings by rule and text, because lines move, and fixing one broken path must not excuse adding another.
  const keyIn = (text: string, { rule, start, end }: Finding): string => `${rule} ${text.slice(start, end)}`;
  const old = errorsIn(current).map((error) => keyIn(current, error));
  const added = errorsIn(candidate).find((error) => {
    const index = old.indexOf(keyIn(candidate, error));
    return index < 0 || old.splice(index, 1).length === 0;
  });
  if (!added) return undefined;
  const message = t(
    `It adds a lint error (${added.rule}): ${added.message}`,
    `它引入了检查错误（${added.rule}）：${added.message}`,
  );
  return { code: 'lint-error', message };
}

function suppressing(candidate: string, { current }: ScreeningContext): Objection | undefined {
  if (candidate.split(SUPPRESSION).length <= current.split(SUPPRESSION).length) return undefined;
  const message = t('It silences a finding instead of fixing it.', '它屏蔽了问题，而不是修复问题。');
  return { code: 'suppression', message };
}

function triedBefore(candidate: string, { reverted }: ScreeningContext): Objection | undefined {
  if (!reverted.map(textKey).includes(textKey(candidate))) return undefined;
  const message = t('This very text was tried before, and reverted.', '这份文本之前已经试过，并被回退。');
  return { code: 'tried-before', message };
}

/** Finds a reason to reject a candidate before any run is paid for. Only an author may silence a finding or retry a reverted text. */
export function objectionTo(candidate: string, by: Attempt['by'], standard: ScreeningContext): Objection | undefined {
  const tests = [
    unchanged,
    renamed,
    beyondDescription,
    tooLong,
    leaking,
    lintError,
    ...(by === 'editor' ? [suppressing, triedBefore] : []),
  ];
  for (const test of tests) {
    const objection = test(candidate, standard, by);
    if (objection) return objection;
  }
  return undefined;
}
