import type { FoundRunner } from '../../evaluation/runners/discovery';
import type { Chosen } from '../../evaluation/runners/open';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { isAttended } from '../attended';
import { chosenRunner, type RunnerFlags } from './choice';

const canAsk = ({ yes }: RunnerFlags): boolean => !yes && isAttended;

function flagsOf({ choice: { name, baseUrl, model } }: FoundRunner): string {
  const quoted = model && /[^\w./:@-]/.test(model) ? JSON.stringify(model) : model;
  return baseUrl ? `--base-url ${baseUrl} --model ${quoted}` : `--runner ${name}`;
}

/** What was found, each with the flags that choose it; else how to get a model. */
export async function describeFound(found: FoundRunner[]): Promise<string> {
  const { howToGetAModel } = await import('../../evaluation/runners/discovery');
  if (found.length === 0)
    return `${t('No agent or local model was found.', '未找到任何智能体或本地模型。')} ${howToGetAModel()}`;
  const width = Math.max(...found.map(({ label }) => label.length));
  const rows = found.map((runner) => `  ${runner.label.padEnd(width)}  ${flagsOf(runner)}`);
  return [t('Found on this machine:', '在本机上找到：'), ...rows].join('\n');
}

async function discover(): Promise<FoundRunner[]> {
  return (await import('../../evaluation/runners/discovery')).discoverRunners();
}

async function pick(
  found: FoundRunner[],
  flags: RunnerFlags,
  folder: string,
  conversation: Conversation,
): Promise<Chosen | undefined> {
  if (found.length === 0 || !canAsk(flags)) return undefined;
  const answer = await conversation.ask({
    message: t('Which agent or model should do the work?', '由哪个智能体或模型来完成这项工作？'),
    choices: found.map(({ label, detail }, index) => ({ id: `#${index}`, label: `${label} (${detail})` })),
  });
  const picked = found.find((_, index) => answer === `#${index}`);
  if (!picked) return undefined;
  const setting = `"runner": ${JSON.stringify(picked.choice)}`;
  conversation.notice(
    t(
      `Next time, pass ${flagsOf(picked)}, or put ${setting} in skillgauge.json.`,
      `下次可传入 ${flagsOf(picked)}，或在 skillgauge.json 中写入 ${setting}。`,
    ),
  );
  return chosenRunner(flags, folder, picked.choice);
}

/** Lets the user pick from what is found. It never picks for them, since a runner may cost money. */
export async function offerRunners(
  flags: RunnerFlags,
  folder: string,
  conversation: Conversation,
): Promise<Chosen | undefined> {
  return canAsk(flags) ? pick(await discover(), flags, folder, conversation) : undefined;
}

export async function requireRunner(flags: RunnerFlags, folder: string, conversation: Conversation): Promise<Chosen> {
  const found = await discover();
  const picked = await pick(found, flags, folder, conversation);
  if (picked) return picked;
  const missing = t(
    'No runner is chosen: pass --runner, or set "runner" in skillgauge.json.',
    '尚未选择运行器：请传入 --runner，或在 skillgauge.json 中设置 "runner"。',
  );
  throw new UserError(`${missing}\n${await describeFound(found)}`);
}
