import type { Finding } from '../../rubric/finding';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { SKILL_FILE } from '../../rubric/model/markdown-files';
import { plural } from '../../rubric/plural';
import { excerpt } from '../../workspace/excerpt';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { sum } from '../../workspace/sum';
import { type Change, changesOf, type Edit, reversed, textIn } from '../files/changes';
import type { Attempt, Loop } from '../record';
import type { CaseTexts } from './answers';
import { findLeak, linesHolding } from './leak';

export type Objection = NonNullable<Attempt['objection']>;

const MAX_GROWTH = 1.5;
const QUOTED = 60;
const QUOTED_LINE = 200;
const SUPPRESSION = 'skillgauge-disable';

type Proposed = Pick<Edit, 'candidate' | 'files'>;

/** Everything that a candidate is screened against. */
export interface ScreeningContext {
  subject: Loop['subject'];
  /** The text at the start of the loop, so that rounds cannot pad it little by little. */
  original: string;
  current: string;
  /** The bytes that the skill's text files may still gain together. */
  spareBytes: number;
  cases: CaseTexts[];
  allowedText: string[];
  findingsIn(text: string, files: Change[]): Finding[];
  /** Candidates that may not be proposed again. */
  reverted: Proposed[];
}

/** Gives the same key to texts that differ only in line ends, blank lines and trailing spaces. */
export function textKey(text: string): string {
  const lines = text
    .normalize()
    .replace(/^\uFEFF/, '')
    .split(/[\r\n]/);
  return hashOf(lines.map((line) => line.trimEnd()).filter(Boolean));
}

/** Gives the same key to the same candidate. Spacing counts in the other files, where it can change what a script does. */
export function candidateKey({ candidate, files }: Proposed): string {
  const others = files.map(({ path, after }) => [path, after?.content, after?.executable]).sort();
  return files.length === 0 ? textKey(candidate) : hashOf([textKey(candidate), others]);
}

/** Counts bytes with normalised line ends, so that the size is the same on every checkout. */
export function bytesOf(text: string): number {
  return Buffer.byteLength(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
}

export function mostBytes(originalBytes: number): number {
  return Math.floor(originalBytes * MAX_GROWTH);
}

export function growthOf(edit: Edit): number {
  return sum(changesOf(edit).map(({ before, after }) => bytesOf(textIn(after)) - bytesOf(textIn(before))));
}

function unchanged(
  { candidate, files }: Proposed,
  { current }: ScreeningContext,
  by: Attempt['by'],
): Objection | undefined {
  if (files.length > 0 || textKey(candidate) !== textKey(current)) return undefined;
  const message =
    by === 'editor'
      ? t(
          "The editor's reply changed nothing, or was not in the form asked for.",
          '编辑模型的回复没有改动，或不符合要求的格式。',
        )
      : t(
          'It is the same as the current text, spacing aside. Your edit is set against the last commit, so test it before you commit it.',
          '除空白外，它与当前文本相同。你的修改是与最近一次提交比较的，因此请在提交之前测试。',
        );
  return { code: 'unchanged', message };
}

function renamed({ candidate }: Proposed, { current }: ScreeningContext): Objection | undefined {
  const [was, is] = [current, candidate].map((text) => readFrontmatter(text).text('name'));
  // A missing name is left to the linter, which reports its cause.
  if (was === undefined || is === undefined || was === is) return undefined;
  const message = t(
    `It renames the skill from "${was}" to "${excerpt(is, QUOTED)}", which breaks whatever calls it by name.`,
    `它把技能从“${was}”改名为“${excerpt(is, QUOTED)}”，按名称调用它的地方都会失效。`,
  );
  return { code: 'renamed', message };
}

function beyondDescription(
  { candidate, files }: Proposed,
  { subject, current }: ScreeningContext,
): Objection | undefined {
  const restOf = (text: string): string => {
    const { start = 0, end = 0 } = readFrontmatter(text).field('description') ?? {};
    return textKey(text.slice(0, start) + text.slice(end));
  };
  if (subject !== 'description' || (files.length === 0 && restOf(candidate) === restOf(current))) return undefined;
  const message = t(
    'It changes more than the description, and trigger queries test nothing else.',
    '它改动的不只是描述，而触发测试只能检验描述。',
  );
  return { code: 'beyond-description', message };
}

function leaking(
  { candidate, files }: Proposed,
  { current, allowedText, cases }: ScreeningContext,
): Objection | undefined {
  const texts = [
    { path: SKILL_FILE, text: candidate },
    ...files.map(({ path, after }) => ({ path, text: textIn(after) })),
  ];
  const known = [current, ...files.map(({ before }) => textIn(before)), ...allowedText];
  const leak = findLeak(texts.map(({ text }) => text).join('\n'), known, cases);
  if (!leak) return undefined;
  const [place] = texts.flatMap(({ path, text }) => {
    const lines = linesHolding(text, leak.text);
    return lines ? { path, ...lines } : [];
  });
  // Words that run across files, or around a step's number, are on no lines of their own.
  const { path, line, quote } = place ?? { path: SKILL_FILE, line: 1, quote: leak.text };
  const shown = excerpt(quote.trim(), QUOTED_LINE);
  const [id, text] = [leak.caseId, excerpt(leak.text, QUOTED)];
  const what =
    leak.kind === 'answer'
      ? t(`It leaks the expected answer of case ${id} ("${text}")`, `它泄露了用例 ${id} 的预期答案（“${text}”）`)
      : t(`It leaks the text of case ${id} ("${text}")`, `它泄露了用例 ${id} 的内容（“${text}”）`);
  const message = t(
    `${what}, so a pass would prove nothing. Line ${line} of ${path}: "${shown}". If the skill needs these words, say so at the checkpoint, or list them in improvement.allowedText.`,
    `${what}，通过了也证明不了什么。${path} 第 ${line} 行：“${shown}”。如果技能确实需要这些文字，请在检查点确认，或把它们列入 improvement.allowedText。`,
  );
  return { code: 'leak', message, leak: { caseId: id, text: leak.text, path, line, quote } };
}

function tooLong(proposed: Proposed, { original, current, spareBytes }: ScreeningContext): Objection | undefined {
  const ofSkillFile = bytesOf(proposed.candidate) - mostBytes(bytesOf(original));
  const excess = Math.max(ofSkillFile, growthOf({ ...proposed, current }) - spareBytes);
  if (excess <= 0) return undefined;
  const what = ofSkillFile > 0 ? SKILL_FILE : t("the skill's text files", '技能的文本文件');
  const message = t(
    `It grows ${what} past 150% of the original size, by ${plural(excess, 'byte')}. Make the change in smaller steps.`,
    `它使 ${what} 超过原始大小的 150%，多出 ${excess} 字节。请分几步修改。`,
  );
  return { code: 'too-long', message };
}

function lintError({ candidate, files }: Proposed, { current, findingsIn }: ScreeningContext): Objection | undefined {
  const errorsIn = (text: string, changes: Change[]): Finding[] =>
    findingsIn(text, changes).filter(({ severity }) => severity === 'error');
  // Compare findings by rule and text, because lines move, and fixing one broken path must not excuse adding another.
  const keyIn = (text: string, { rule, start, end }: Finding): string => `${rule} ${text.slice(start, end)}`;
  const old = errorsIn(current, reversed(files)).map((error) => keyIn(current, error));
  const added = errorsIn(candidate, files).find((error) => {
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

function suppressing(proposed: Proposed, { current }: ScreeningContext): Objection | undefined {
  const addsOne = ({ before, after }: Change): boolean =>
    textIn(after).split(SUPPRESSION).length > textIn(before).split(SUPPRESSION).length;
  if (!changesOf({ ...proposed, current }).some(addsOne)) return undefined;
  const message = t('It silences a finding instead of fixing it.', '它屏蔽了问题，而不是修复问题。');
  return { code: 'suppression', message };
}

function triedBefore(proposed: Proposed, { reverted }: ScreeningContext): Objection | undefined {
  if (!reverted.map(candidateKey).includes(candidateKey(proposed))) return undefined;
  const message = t('This very text was tried before, and reverted.', '这份文本之前已经试过，并被回退。');
  return { code: 'tried-before', message };
}

/** Finds a reason to reject a candidate before any run is paid for. Only an author may silence a finding or retry a reverted text. */
export function objectionTo(proposed: Proposed, by: Attempt['by'], standard: ScreeningContext): Objection | undefined {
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
    const objection = test(proposed, standard, by);
    if (objection) return objection;
  }
  return undefined;
}
