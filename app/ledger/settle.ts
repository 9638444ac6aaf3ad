import type { RunnerOptions } from '../../evaluation/runners/choice';
import { settle } from '../../library/ledger/entries';
import type { Settlement } from '../../library/ledger/events';
import { entryNamed, type ListedEntry } from '../../library/ledger/overview';
import { byCheck, byJudge, byPerson, type SettlementEvidence } from '../../library/ledger/sources';
import { withoutPrivate } from '../../library/without-private';
import { stateText } from '../../library/wording';
import { agrees, type Conversation } from '../../workspace/conversation';
import { exactText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openAdviser } from '../runners/open';
import { ledgerText } from './commit';

/** With no `check`, `evidence` or `claim`, a person is asked. */
export interface SettleRequest extends RunnerOptions {
  folder: string;
  id: string;
  /** A command, or `true` for the one that the entry named. */
  check?: string | true;
  /** A file for a judge to read. */
  evidence?: string;
  claim?: Settlement['outcome'];
  note?: string;
  /** How many seconds a check may take. */
  timeout?: number;
}

export const CHECK_TIMEOUT_SECONDS = 1800;

/** The entry's own check cannot be swapped for an easier one. It may come from a clone, so it is shown before it runs. */
async function commandFor(
  { check, root }: ListedEntry,
  request: SettleRequest,
  { ask }: Conversation,
): Promise<string | undefined> {
  if (typeof request.check === 'string') {
    if (!check || check === withoutPrivate(request.check.trim())) return request.check;
    throw new UserError(
      t(
        `This entry named its check beforehand, so no other settles it: ${check}`,
        `此条目已事先指定检查，不能换用其他检查：${check}`,
      ),
    );
  }
  if (!check)
    throw new UserError(t('This entry named no check, so give the command.', '此条目没有指定检查，请给出命令。'));
  const message = t(`Run this check in ${root}?`, `要在 ${root} 中运行此检查吗？`);
  return request.yes || (await agrees({ ask }, t('Run', '运行'), { message, detail: check })) ? check : undefined;
}

async function evidenceFor(
  entry: ListedEntry,
  request: SettleRequest,
  conversation: Conversation,
): Promise<SettlementEvidence | undefined> {
  const { claim, check, evidence, timeout = CHECK_TIMEOUT_SECONDS, yes = false } = request;
  if (claim) return { source: 'agent', outcome: claim };
  if (entry.kind !== 'work' && (check !== undefined || evidence)) {
    const message = t(
      'Its own runs settle this entry, and only a person can overrule them. Evaluate again, or confirm it yourself.',
      '此条目由它自己的运行来结算，只有人工确认才能推翻。请重新评估，或亲自确认。',
    );
    throw new UserError(message, { code: 'use-option', options: ['confirm'] });
  }
  if (check !== undefined) {
    const command = await commandFor(entry, request, conversation);
    return command === undefined ? undefined : byCheck(entry, command, timeout, conversation);
  }
  if (evidence) {
    const text = withoutPrivate(exactText(evidence));
    const judge = await openAdviser(request, entry.root, conversation);
    if (judge) return byJudge(entry, text, judge, conversation, yes);
    throw new UserError(t('There is no model to judge.', '没有可用作评审的模型。'), { code: 'choose-judge' });
  }
  if (conversation.attended) return byPerson(entry, conversation);
  const message = t(
    "A person confirms at a terminal or in the editor. A script can run a check, give a judge the evidence, or record an agent's claim.",
    '人工确认须在终端或编辑器中进行。脚本可以运行检查、把证据交给评审，或记录智能体的自述。',
  );
  throw new UserError(message, { code: 'use-option', options: ['check', 'evidence', 'claim'] });
}

/** Returns the entry with its new state in words, or `undefined` if the user declines a question. */
export async function settleEntry(
  request: SettleRequest,
  conversation: Conversation,
): Promise<{ entry: ListedEntry; state: string } | undefined> {
  const open = entryNamed(request.folder, request.id);
  const given = request.note === undefined ? undefined : ledgerText('note', request.note);
  const evidence = await evidenceFor(open, request, conversation);
  if (!evidence) return undefined;
  const note = withoutPrivate([evidence.note, given].filter(Boolean).join('. ')) || undefined;
  settle(open.root, { ...evidence, entry: open.id, note });
  const entry = entryNamed(open.root, open.id);
  if (evidence.source === 'agent')
    conversation.notice(
      t("An agent's own word is recorded, but settles nothing.", '智能体的自述已记录，但不能用于结算。'),
    );
  else if (entry.source !== evidence.source)
    conversation.notice(
      t('Recorded, but a better source has settled this entry.', '已记录，但此条目已由更可靠的来源结算。'),
    );
  return { entry, state: stateText(entry) };
}
