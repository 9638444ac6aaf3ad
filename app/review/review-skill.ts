import { estimateTokenCount } from 'tokenx';
import * as z from 'zod';
import { runnerName } from '../../evaluation/records/wording';
import type { Adviser } from '../../evaluation/runners/runner';
import { readStored, studyPath, writeStored } from '../../evaluation/store/store';
import { type Material, materialOf } from '../../evaluation/studies/review/material';
import { askForReview, findingsOf, remarksSchema, reviewInstructions } from '../../evaluation/studies/review/review';
import { plural } from '../../rubric/plural';
import { agrees, type Conversation } from '../../workspace/conversation';
import { excerpt } from '../../workspace/excerpt';
import { hashOf } from '../../workspace/fingerprint';
import { type PlacedFinding, placeFindings } from '../../workspace/linting/report';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { RunOptions } from '../evaluation/run-context';
import { resolveSkill, type SkillRequest } from '../evaluation/stored';
import { openAdviser } from '../runners/open';

const storedSchema = z.object({ version: z.literal(1), remarks: remarksSchema });

export interface ReviewRequest extends SkillRequest, RunOptions {
  /** Ask again, even where this content has been reviewed by this model. */
  fresh?: boolean;
}

export interface Review {
  file: string;
  findings: PlacedFinding[];
  model: string;
  /** The answer was stored, and nothing was asked. */
  cached: boolean;
  /** The remarks that were dropped, because their quotations are not in the skill, or show no conflict. */
  discarded: number;
  notRead: string[];
}

async function confirm(
  { files }: Material,
  judge: Adviser,
  conversation: Conversation,
  agreed?: boolean,
): Promise<void> {
  const tokens = estimateTokenCount([reviewInstructions(), ...files.map(({ text }) => text)].join('\n'));
  const paths = excerpt(files.map(({ path }) => path).join(', '), 600);
  const model = runnerName(judge.identity);
  const detail = t(
    `One question of about ${plural(tokens, 'token')} goes to ${model}, and a second if its reply cannot be read.\nIt holds ${paths}.`,
    `将向 ${model} 提一个约 ${tokens} 个 token 的问题；若回复无法解析，会再问一次。\n其中包含 ${paths}。`,
  );
  if (agreed) return conversation.progress({ message: detail });
  const message = t('Have a model review this skill?', '要让模型审阅此技能吗？');
  if (await agrees(conversation, t('Review', '审阅'), { message, detail })) return;
  throw new UserError(t('Nothing was sent.', '没有发送任何内容。'));
}

/** Has a model look for the faults that no rule can see. Its findings never count in the score. */
export async function reviewSkill(request: ReviewRequest, conversation: Conversation): Promise<Review> {
  const { skillFile, folder, root } = resolveSkill(request.skill);
  const material = materialOf(skillFile);
  const { files, notRead } = material;
  const judge = await openAdviser(request, folder, conversation);
  if (!judge) throw new UserError(t('A review needs a model.', '审阅需要模型。'), { code: 'choose-judge' });
  const key = hashOf([files, judge.identity, reviewInstructions()]);
  const path = studyPath(root, skillFile, `review-${key.slice(0, 16)}.json`);
  let remarks = request.fresh ? undefined : readStored(path, storedSchema)?.remarks;
  const cached = remarks !== undefined;
  if (!remarks) {
    await confirm(material, judge, conversation, request.yes);
    remarks = await askForReview(files, judge, conversation.signal);
    writeStored(root, path, { version: 1, remarks });
  }
  if (notRead.length > 0) {
    const paths = excerpt(notRead.join(', '), 600);
    conversation.notice(t(`The review had no room for ${paths}.`, `审阅容纳不下这些文件：${paths}。`));
  }
  const read = (wanted: string): string | undefined => files.find(({ path }) => path === wanted)?.text;
  const findings = placeFindings(files[0]?.text ?? '', findingsOf(remarks, files), { read });
  const discarded = remarks.length - findings.length;
  if (discarded > 0)
    conversation.notice(
      t(
        `Left out: ${plural(discarded, 'remark')} of the model's, which the skill's text does not bear out.`,
        `已略去模型的 ${discarded} 条意见：技能的文本不支持其说法。`,
      ),
    );
  return { file: skillFile, findings, model: runnerName(judge.identity), cached, discarded, notRead };
}
