import type { Command } from 'commander';
import { type LearnRequest, learnInsights, reviewInsights } from '../../app/profile/learn';
import {
  approveInsight,
  ensureProfile,
  type ProfileState,
  readProfile,
  removeProfileLine,
  traceProfileLine,
} from '../../app/profile/profile';
import { t } from '../../workspace/locale';
import { addSubcommand } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printResult } from '../terminal-text';

type Flags = { format: string };

/** Naming a model is as good as `--ask-model`. */
const MODEL_FLAG = /^(askModel|(judge)?(runner|command|baseUrl|model))$/i;

function show(flags: Flags, state: ProfileState): void {
  const { path, characters, limit, lines, proposed, queued } = state;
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
    queued > 0 &&
      t(`Conversations waiting for \`profile learn\`: ${queued}`, `等待 \`profile learn\` 的对话：${queued}`),
  ];
  printResult(flags, state, () => text.filter(Boolean).join('\n'));
}

async function learn(flags: Flags & LearnRequest): Promise<void> {
  const askModel = Object.entries(flags).some(([name, value]) => value && MODEL_FLAG.test(name));
  const state = await learnInsights({ ...flags, askModel, folder: '.' }, openConversation());
  if (state) show(flags, state);
}

export function define(command: Command): void {
  addSubcommand(command, 'show', 'print the profile, and what awaits your approval', { isDefault: true }).action(
    (flags: Flags) => show(flags, readProfile()),
  );
  addRunnerOptions(addSubcommand(command, 'learn', 'draw insights from the queued conversations'))
    .option('--ask-model', 'have a model read your sentences; without it, nothing leaves this machine')
    .option('--yes', 'do not ask before the model is used')
    .action(learn);
  addSubcommand(command, 'review', 'learn, then ask about each insight that has recurred').action(
    async (flags: Flags) => show(flags, await reviewInsights({ folder: '.' }, openConversation())),
  );
  addSubcommand(command, 'approve <id>', 'put an insight that has recurred into the profile').action(
    async (line: string, flags: Flags) => show(flags, await approveInsight({ line })),
  );
  addSubcommand(command, 'remove <line>', 'take out a line by its number, or turn an insight down by its id').action(
    async (line: string, flags: Flags) => show(flags, await removeProfileLine({ line })),
  );
  command
    .command('trace <line>')
    .description('say where a line or an insight came from')
    .action((line: string) => print(traceProfileLine({ line })));
  command
    .command('path')
    .description("print the profile's path, to edit it")
    .action(() => print(ensureProfile()));
}
