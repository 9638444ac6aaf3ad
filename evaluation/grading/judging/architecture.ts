import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { contentFiles } from '../../../workspace/content/content-files';
import { clip } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import { isSkillFile } from '../../../workspace/skills';
import { UserError } from '../../../workspace/user-error';
import { skillText } from '../../planning/skill';
import { identitySchema, usageSchema } from '../../records/evaluation';
import type { Adviser } from '../../runners/runner';
import { totalUsage } from '../../runners/usage';
import { askForJson, FENCE_RULE, fenced, isQuoted } from './ask';
import { evidenceOf, unusableReply } from './assertions';

const ASPECTS = ['layering', 'redundancy', 'gaps', 'consistency'] as const;
type Aspect = (typeof ASPECTS)[number];

const POINTS_EACH = 3;
const LONGEST_LISTING = 4000;

// Ask for quoted faults, because marks out of ten vary too much from judge to judge.
const SYSTEM = `You review how a set of instructions for an AI agent is built. ${FENCE_RULE}

Look for four faults. Report one only where it would cost the agent a mistake or much wasted reading, and copy the words \
that show it, exactly, as "quote". Formatting, tone and length as such are no faults.
- layering: detail that is seldom needed buries the main path, or something always needed is hidden in another file.
- redundancy: the same thing is said twice, or a passage changes nothing that the agent does.
- gaps: the text promises or relies on something that it never supplies. Quote the promise.
- consistency: two instructions conflict, or one comes after the point at which it is needed.

Reply with JSON alone, in this form for each of the four:
{"layering": {"quote": "…", "reason": "one sentence", "fault": true or false}, "redundancy": …, "gaps": …, "consistency": …}`;

export const architectureSchema = z.object({
  points: z.number(),
  outOf: z.number(),
  aspects: z.array(
    z.object({
      aspect: z.enum(ASPECTS),
      points: z.number(),
      outOf: z.number(),
      /** There is one remark from each judge who found this fault. */
      remarks: z.array(z.string()),
    }),
  ),
  judge: identitySchema,
  panelSize: z.number(),
  usage: usageSchema,
});
export type Architecture = z.infer<typeof architectureSchema>;

export function aspectName(aspect: Aspect): string {
  return {
    layering: t('Layered', '层次分明'),
    redundancy: t('Nothing redundant', '没有冗余'),
    gaps: t('Nothing missing', '没有缺漏'),
    consistency: t('Consistent and in order', '前后一致、顺序合理'),
  }[aspect];
}

function listingOf(folder: string): string {
  const others = contentFiles(folder).filter((path) => !isSkillFile(path));
  return clip(others.map((path) => `${path} (${statSync(join(folder, path)).size} bytes)`).join('\n'), LONGEST_LISTING);
}

/** Dimension 7. An aspect earns its points when most of the panel finds no fault in it. `text` stands in for SKILL.md. */
export async function judgeArchitecture(
  skillFile: string,
  { judge, panelSize, signal }: { judge: Adviser; panelSize: number; signal: AbortSignal },
  text: string = skillText(skillFile),
): Promise<Architecture> {
  const finding = z
    .object({ quote: z.string().catch(''), reason: z.string().catch(''), fault: z.boolean() })
    .refine(({ fault, quote }) => !fault || isQuoted(quote, text));
  const schema = z.object({ layering: finding, redundancy: finding, gaps: finding, consistency: finding });
  const prompt = `${fenced('INSTRUCTIONS', text)}\n\n${fenced('OTHER FILES', listingOf(dirname(skillFile)))}`;
  const answers = [];
  for (let seat = 0; seat < panelSize; seat++) {
    answers.push(await askForJson(judge, { system: SYSTEM, prompt, signal }, schema));
  }
  const reviews = answers.flatMap(({ value }) => value ?? []);
  if (reviews.length < panelSize / 2)
    throw new UserError(unusableReply(answers.find(({ value }) => !value)?.reply ?? ''));
  const aspects = ASPECTS.map((aspect) => {
    const remarks = reviews.flatMap((review) => (review[aspect].fault ? evidenceOf(review[aspect], text) : []));
    // Points need a majority of the whole panel, so that a judge who gave no review awards none.
    const isSound = reviews.length - remarks.length > panelSize / 2;
    return { aspect, points: isSound ? POINTS_EACH : 0, outOf: POINTS_EACH, remarks };
  });
  return {
    points: aspects.reduce((total, { points }) => total + points, 0),
    outOf: ASPECTS.length * POINTS_EACH,
    aspects,
    judge: judge.identity,
    panelSize,
    usage: totalUsage(answers.map(({ usage }) => usage)),
  };
}
