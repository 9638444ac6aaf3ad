import * as z from 'zod';
import type { Finding, RelatedPlace } from '../../../rubric/finding';
import { SKILL_FILE } from '../../../rubric/model/markdown-files';
import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { askForJson, FENCE_RULE, fenced } from '../../grading/judging/ask';
import { unusableReply } from '../../grading/judging/assertions';
import type { Adviser } from '../../runners/runner';
import { withoutSecrets } from '../../runners/secrets';
import { locateQuote, type ReviewedFile } from './material';

const KINDS = ['contradicts-script', 'contradicts-itself', 'step-order', 'missing-failure'] as const;
const MAX_FINDINGS = 30;
const LONGEST_MESSAGE = 500;

export const reviewInstructions =
  (): string => `You review a skill: instructions for an AI agent, with the scripts that they run. ${FENCE_RULE}

Report only these faults, and only where the author would change the text on reading your remark:
- contradicts-script: the text says that a script takes, does or prints something, and its code shows otherwise.
- contradicts-itself: two instructions cannot both be followed.
- step-order: a step needs something that only a later step makes or checks.
- missing-failure: a step fails in a way that is common and costly in this domain, and nothing says what to do then. \
Name the failure and its cause; advice that would fit any skill is no finding.

Copy the faulty words of the text, exactly, as "quote". For the first three kinds, copy the words or the code that they \
conflict with as "other". Write "message" in ${t('English', 'Simplified Chinese')}: what is wrong, what the agent \
will do, and the way out. Most skills have none of these faults, and an empty list is a good answer.

Reply with JSON alone: {"findings": [{"kind": "…", "quote": "…", "other": "…", "message": "…"}]}`;

/** What the model said, before its quotations are looked up. */
export const remarksSchema = z.array(
  z.object({ kind: z.string(), quote: z.string().catch(''), other: z.string().catch(''), message: z.string() }),
);
export type Remarks = z.infer<typeof remarksSchema>;

export async function askForReview(files: ReviewedFile[], judge: Adviser, signal: AbortSignal): Promise<Remarks> {
  const prompt = files
    .map(({ path, text }) => fenced(`FILE ${JSON.stringify(path)}`, withoutSecrets(text)))
    .join('\n\n');
  const question = { system: reviewInstructions(), prompt, signal };
  const { value, reply } = await askForJson(judge, question, z.object({ findings: remarksSchema }));
  if (!value) throw new UserError(unusableReply(reply));
  return value.findings.slice(0, MAX_FINDINGS);
}

/** The remarks whose quotations are really in the skill. They cost no points, and are never errors. */
export function findingsOf(remarks: Remarks, files: ReviewedFile[]): Omit<Finding, 'fixes'>[] {
  const locateIn = (
    quote: string,
    among: ReviewedFile[],
  ): (RelatedPlace & Pick<ReviewedFile, 'namedAt'>) | undefined => {
    const found = locateQuote(quote, among);
    if (!found) return undefined;
    const { file, start, end } = found;
    return { path: file.path === SKILL_FILE ? undefined : file.path, start, end, namedAt: file.namedAt };
  };
  const findings = remarks.flatMap(({ kind, quote, other, message }): Omit<Finding, 'fixes'>[] => {
    // The text often repeats a script's words, so the conflicting code is sought outside SKILL.md.
    const conflicting = kind === 'contradicts-script' ? files.filter(({ path }) => !path.endsWith('.md')) : files;
    const [fault, conflict] = [locateIn(quote, files), locateIn(other, conflicting)];
    if (!KINDS.some((known) => known === kind) || !fault || (!conflict && kind !== 'missing-failure')) return [];
    // Words cannot conflict with themselves.
    if (
      conflict &&
      conflict.path === fault.path &&
      conflict.start < fault.end &&
      fault.start < conflict.end &&
      kind !== 'missing-failure'
    )
      return [];
    const { start, end } = fault.namedAt ?? fault;
    const related = [...(fault.namedAt ? [{ ...fault, isFault: true }] : []), ...(conflict ? [conflict] : [])];
    const marked = t("A model's finding: ", '模型的发现：') + excerpt(message, LONGEST_MESSAGE);
    return [{ rule: `review/${kind}`, severity: 'info', message: marked, start, end, related }];
  });
  return findings.sort((a, b) => a.start - b.start);
}
