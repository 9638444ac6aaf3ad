import type { Command } from 'commander';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { approve, awaitsApproval, type Insight, loadInsights, remove, trace } from '../../library/profile/insights';
import { drawByWording, learn, type Waiting, waitingConversations } from '../../library/profile/learn';
import {
  ensureProfile,
  MAX_PROFILE_CHARACTERS,
  type ProfileLine,
  profileLines,
  profilePath,
  sizeOf,
} from '../../library/profile/profile';
import { queued } from '../../library/profile/queue';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { isAttended } from '../attended';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';
import { modelDrawer } from './profile-model';

export interface ProfileState {
  path: string;
  characters: number;
  limit: number;
  lines: (ProfileLine & { source: string })[];
  /** Insights that have recurred and await a yes or a no. */
  proposed: (Insight & { source: string })[];
  /** Conversations that nothing has been drawn from yet. */
  queued: number;
}

interface Flags {
  format: 'text' | 'json';
}

const MODEL_FLAGS = [
  'askModel',
  'runner',
  'command',
  'baseUrl',
  'model',
  'judgeRunner',
  'judgeCommand',
  'judgeBaseUrl',
  'judgeModel',
] as const;

function sourceOf(insight: Insight | undefined): string {
  const sightings = insight?.sightings.map(
    ({ at, quote, transcript }) => `${at.slice(0, 10)} “${quote}” ${transcript}`,
  );
  return sightings?.join('\n') ?? t('You wrote this line yourself.', '这一行是你自己写的。');
}

function stateOfProfile(): ProfileState {
  const [lines, insights] = [profileLines(), loadInsights()];
  return {
    path: profilePath(),
    characters: sizeOf(lines),
    limit: MAX_PROFILE_CHARACTERS,
    lines: lines.map((line) => ({ ...line, source: sourceOf(insights.find(({ id }) => id === line.insight)) })),
    proposed: insights.filter(awaitsApproval).map((insight) => ({ ...insight, source: sourceOf(insight) })),
    queued: queued().length,
  };
}

function show({ format }: Flags): void {
  const state = stateOfProfile();
  const { path, characters, limit, lines, proposed } = state;
  const text = [
    t(`${path} (${characters} of ${limit} characters)`, `${path}（${characters}/${limit} 个字符）`),
    ...lines.map((line) => `${String(line.number).padStart(3)}  ${line.text}`),
    characters > limit && t('Agents are not told the lines past the limit.', '超出上限的行不会告知智能体。'),
    proposed.length > 0 &&
      t(
        'Said in several conversations, and waiting for `profile approve ID`:',
        '以下内容在多次对话中出现，等待 `profile approve ID`：',
      ),
    ...proposed.map((insight) => `  ${insight.id}  ${insight.text}`),
    state.queued > 0 &&
      t(
        `Conversations waiting for \`profile learn\`: ${state.queued}`,
        `等待 \`profile learn\` 的对话：${state.queued}`,
      ),
  ];
  if (format === 'json') printJson(state);
  else print(text.filter(Boolean).join('\n'));
}

function readQueue({ notice }: Conversation): Waiting[] {
  const waiting = waitingConversations();
  for (const { fault } of waiting) if (fault) notice(fault);
  return waiting;
}

async function runLearn(flags: Flags & RunnerOptions & { askModel?: boolean; yes?: boolean }): Promise<void> {
  const conversation = openConversation();
  const waiting = readQueue(conversation);
  const wantsModel = MODEL_FLAGS.some((name) => flags[name]);
  const draw = wantsModel && waiting.length > 0 ? await modelDrawer(waiting, flags, conversation) : drawByWording;
  if (!draw) return;
  await learn(waiting, draw);
  show(flags);
}

async function review(flags: Flags): Promise<void> {
  const conversation = openConversation();
  await learn(readQueue(conversation), drawByWording);
  // With nobody to ask, the list below says how to approve each.
  for (const { id, text, source } of isAttended ? stateOfProfile().proposed : []) {
    const answer = await conversation.ask({
      message: t(`Add this to your profile? ${text}`, `要把这句话加入个人档案吗？${text}`),
      detail: source,
      choices: [
        { id: 'yes', label: t('Add', '加入') },
        { id: 'never', label: t('Never', '永不') },
        { id: 'later', label: t('Later', '以后再说') },
      ],
    });
    if (!answer) break;
    if (answer !== 'later') await (answer === 'yes' ? approve : remove)(id);
  }
  show(flags);
}

export function define(command: Command): void {
  const sub = (usage: string, isDefault = false): Command =>
    command.command(usage, { isDefault }).addOption(formatOption('text', 'json'));
  const thenShow = (change: (name: string) => Promise<void>) => (name: string, flags: Flags) =>
    change(name).then(() => show(flags));
  sub('show', true).description('print the profile, and what awaits your approval').action(show);
  addRunnerOptions(sub('learn'))
    .description('draw insights from the queued conversations')
    .option('--ask-model', 'have a model read your sentences; without it, nothing leaves this machine')
    .option('--yes', 'do not ask before the model is used')
    .action(runLearn);
  sub('review').description('learn, then ask about each insight that has recurred').action(review);
  sub('approve <id>').description('put an insight that has recurred into the profile').action(thenShow(approve));
  sub('remove <line>')
    .description('take out a line by its number, or turn an insight down by its id')
    .action(thenShow(remove));
  command
    .command('trace <line>')
    .description('say where a line or an insight came from')
    .action((name: string) => print(sourceOf(trace(name).insight)));
  command
    .command('path')
    .description("print the profile's path, to edit it")
    .action(() => print(ensureProfile()));
}
