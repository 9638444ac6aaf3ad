import { dirname } from 'node:path';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { agreesToSend, distill } from '../../library/distilling/distill';
import { checkDraftName } from '../../library/distilling/drafts';
import { type Task, taskIn, titleOf } from '../../library/distilling/task';
import { entryNamed } from '../../library/ledger/overview';
import { preferences } from '../../library/profile/profile';
import { stateText } from '../../library/wording';
import { defaultCaseFile } from '../../workspace/cases/places';
import { agrees, type Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openAdviser } from '../runners/open';

export interface DistillRequest extends RunnerOptions {
  folder: string;
  transcript: string;
  /** The verified ledger entry of the task. Without one, the user is asked whether it succeeded. */
  entry?: string;
  name?: string;
  /** Ask no model, and leave blanks. */
  outline?: boolean;
}

function recordedSuccess(folder: string, id: string): string {
  const entry = entryNamed(folder, id);
  if (entry.state === 'verified') return entry.success;
  throw new UserError(
    t(
      `Entry ${entry.id} is ${stateText(entry)}. A skill is drafted only from work that a check, a person or a judge has verified.`,
      `条目 ${entry.id} 的状态是${stateText(entry)}。只有经检查、人工或评审验证的工作才能提炼成技能。`,
    ),
  );
}

async function confirmedSuccess(task: Task, { attended, ask }: Conversation): Promise<string | undefined> {
  if (!attended) {
    const message = t(
      'Nobody has confirmed that this task succeeded. That takes a person at a terminal, or a verified ledger entry.',
      '还没有人确认该任务已成功。这需要有人在终端中确认，或一个已验证的账本条目。',
    );
    throw new UserError(message, { code: 'use-option', options: ['entry'] });
  }
  const succeeded = await agrees({ ask }, t('Yes, It Succeeded', '是，已成功'), {
    message: t('Did you check that this task succeeded?', '你核实过该任务确实成功了吗？'),
    detail: `${titleOf(task)}\n${t("The agent's own word is not enough.", '仅凭智能体自己的说法是不够的。')}`,
  });
  return succeeded ? t(`The request is carried out: ${titleOf(task)}`, `请求已完成：${titleOf(task)}`) : undefined;
}

/** Drafts a skill and a case from a session. Returns `undefined` if the user declines a question. */
export async function distillSkill(
  request: DistillRequest,
  conversation: Conversation,
): Promise<{ file: string; cases: string; outline: boolean } | undefined> {
  const { folder, name, entry } = request;
  const task = taskIn(request.transcript);
  if (name !== undefined) checkDraftName(folder, name);
  if (task.warning) conversation.notice(task.warning);
  const success = entry ? recordedSuccess(folder, entry) : await confirmedSuccess(task, conversation);
  if (!success) return undefined;
  const adviser = request.outline ? undefined : await openAdviser(request, folder, conversation);
  const given = { task, success, folder, name, adviser, preferences: preferences(folder), conversation };
  if (adviser && !request.yes && !(await agreesToSend(adviser, given))) return undefined;
  const file = await distill(given);
  return { file, cases: defaultCaseFile(dirname(file)), outline: !adviser };
}
