import * as z from 'zod';
import { assertionText, type Case, weightingOf } from '../../../workspace/cases/case';
import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { Grade } from '../../records/evaluation';
import type { KeptFiles } from '../../records/kept-files';
import type { Adviser, Usage } from '../../runners/runner';
import { askAboutOutputs, FENCE_RULE, fenced, isQuoted } from './ask';
import { taskMaterial } from './inputs';
import { type Output, outputText, tooLongToJudge, unseenOf } from './material';
import { imagesToShow } from './shown-files';

const SYSTEM = `You check whether the output of a task meets some statements. ${FENCE_RULE}

Take each statement in turn. It passes only where the output itself shows that it holds; the output's own claim to be \
correct shows nothing. Copy a short piece of the output, word for word, as "quote". Where a statement holds because \
something is absent from the output, set "absent" to true and leave the quote empty.

Reply with JSON alone, one grade for each statement, in their order:
{"grades": [{"quote": "…", "absent": false, "reason": "one sentence", "passed": true or false}]}`;

const gradeSchema = z.object({
  quote: z.string().catch(''),
  absent: z.boolean().catch(false),
  reason: z.string().catch(''),
  passed: z.boolean(),
});

export function unusableReply(reply: string): string {
  const start = excerpt(reply, 200);
  return t(
    `The judge gave no grade in the form asked for, or quoted words that are not in the output. It said: ${start}`,
    `评审没有按要求的格式评分，或引用了输出中没有的文字。它的回复：${start}`,
  );
}

/** A quotation that was found, and the judge's reason. */
export function evidenceOf({ quote, reason }: { quote: string; reason: string }, material: string): string {
  return `${isQuoted(quote, material) ? `“${excerpt(quote, 300)}” ` : ''}${excerpt(reason, 500)}`.trim();
}

/** Grades one run against its case's assertions. A pass that rests on an invented quotation is no grade at all. */
export async function judgeAssertions(
  each: Case,
  output: Output,
  judge: Adviser,
  signal: AbortSignal,
  keptFiles?: KeptFiles,
): Promise<{ usage: Usage } & ({ grades: Grade[] } | { error: string })> {
  const images = imagesToShow([output], judge, keptFiles);
  if ('error' in images) return { usage: {}, ...images };
  const material = outputText(output);
  const tooLong = tooLongToJudge(output);
  if (tooLong) return { usage: {}, error: tooLong };
  const statements = each.assertions.map((assertion, index) => `${index + 1}. ${assertionText(assertion)}`).join('\n');
  const task = await taskMaterial(each);
  const unseen = [...task.unseen, ...unseenOf([output])];
  const prompt = `${task.text}\n\n${fenced('OUTPUT', material)}\n\nStatements:\n${statements}`;
  const supported = gradeSchema.refine(
    ({ passed, quote, absent }) => !passed || isQuoted(quote, material) || (absent && quote.trim() === ''),
  );
  const schema = z.object({ grades: z.array(supported).length(each.assertions.length) });
  const { value, reply, usage, error } = await askAboutOutputs(
    judge,
    { system: SYSTEM, prompt, images, unseen, signal },
    schema,
  );
  if (!value) return { usage, error: error ?? unusableReply(reply) };
  const grades = value.grades.map(
    (grade, index): Grade => ({
      by: 'judge',
      text: assertionText(each.assertions[index] ?? ''),
      passed: grade.passed,
      evidence: evidenceOf(grade, material),
      ...weightingOf(each.assertions[index] ?? ''),
    }),
  );
  return { usage, grades };
}
