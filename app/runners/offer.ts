import { chosenRunner, type RunnerOptions } from '../../evaluation/runners/choice';
import type { FoundRunner } from '../../evaluation/runners/discovery';
import type { RunnerSelection } from '../../evaluation/runners/open';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

const canAsk = ({ yes }: RunnerOptions, { attended }: Conversation): boolean => !yes && attended;

async function discover(): Promise<FoundRunner[]> {
  return (await import('../../evaluation/runners/discovery')).discoverRunners();
}

async function pick(
  found: FoundRunner[],
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<RunnerSelection | undefined> {
  if (found.length === 0 || !canAsk(options, conversation)) return undefined;
  const answer = await conversation.ask({
    message: t('Which agent or model should do the work?', '由哪个智能体或模型来完成这项工作？'),
    choices: found.map(({ label, detail }, index) => ({ id: `#${index}`, label: `${label} (${detail})` })),
  });
  const picked = found.find((_, index) => answer === `#${index}`);
  if (!picked) return undefined;
  conversation.notice(t(`Using ${picked.label}.`, `使用 ${picked.label}。`), {
    code: 'remember-runner',
    choice: picked.choice,
  });
  return chosenRunner(options, folder, picked.choice);
}

/** Lets the user pick from what is found. It never picks for them, since a runner may cost money. */
export async function offerRunners(
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<RunnerSelection | undefined> {
  return canAsk(options, conversation) ? pick(await discover(), options, folder, conversation) : undefined;
}

export async function requireRunner(
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<RunnerSelection> {
  const found = await discover();
  const picked = await pick(found, options, folder, conversation);
  if (picked) return picked;
  throw new UserError(t('No runner is chosen.', '尚未选择运行器。'), { code: 'choose-runner', found });
}
