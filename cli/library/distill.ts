import { dirname } from 'node:path';
import type { Command } from 'commander';
import { openAdviser } from '../../app/runners/open';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { agreesToSend, type Distilling, distill } from '../../library/distilling/distill';
import { checkDraftName } from '../../library/distilling/drafts';
import { type Task, taskIn, titleOf } from '../../library/distilling/task';
import { entryNamed } from '../../library/ledger/overview';
import { preferences } from '../../library/profile/profile';
import { stateText } from '../../library/wording';
import { defaultCaseFile } from '../../workspace/cases/places';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { isAttended } from '../attended';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printJson } from '../terminal-text';

interface Flags extends RunnerOptions {
  format: 'text' | 'json';
  entry?: string;
  name?: string;
  outline?: boolean;
  yes?: boolean;
}

/** What `skillgauge distill --format json` prints. */
export interface DistillOutput {
  file: string;
  cases: string;
  /** No model wrote it, so it has blanks. */
  outline: boolean;
}

function recordedSuccess(id: string): string {
  const entry = entryNamed(process.cwd(), id);
  if (entry.state === 'verified') return entry.success;
  throw new UserError(
    t(
      `Entry ${entry.id} is ${stateText(entry)}. A skill is drafted only from work that a check, a person or a judge has verified.`,
      `条目 ${entry.id} 的状态是${stateText(entry)}。只有经检查、人工或评审验证的工作才能提炼成技能。`,
    ),
  );
}

async function confirmedSuccess(task: Task, conversation: Conversation): Promise<string | undefined> {
  if (!isAttended) {
    throw new UserError(
      t(
        'Nobody has confirmed that this task succeeded. Name a verified ledger entry with --entry, or run this in a terminal.',
        '还没有人确认该任务已成功。请用 --entry 指定一个已验证的账本条目，或在终端中运行。',
      ),
    );
  }
  const answer = await conversation.ask({
    message: t('Did you check that this task succeeded?', '你核实过该任务确实成功了吗？'),
    detail: `${titleOf(task)}\n${t("The agent's own word is not enough.", '仅凭智能体自己的说法是不够的。')}`,
    choices: [{ id: 'yes', label: t('Yes, It Succeeded', '是，已成功') }],
  });
  return answer && t(`The request is carried out: ${titleOf(task)}`, `请求已完成：${titleOf(task)}`);
}

function textOf({ file, cases, outline }: DistillOutput): string {
  const folder = dirname(file);
  const first = outline
    ? t(
        'No model wrote it, so it is an outline. Fill in its blanks, then:',
        '没有模型参与，这只是提纲。请填好空白处，然后：',
      )
    : t('Read and correct both, then:', '请阅读并修正这两个文件，然后：');
  const waits = t('The draft waits outside the library.', '草稿暂存于技能库之外。');
  return `${file}\n${cases}\n${waits} ${first}\n  skillgauge eval "${folder}"\n  skillgauge admit "${folder}"`;
}

async function run(transcript: string, flags: Flags): Promise<void> {
  const [folder, task, { name }] = [process.cwd(), taskIn(transcript), flags];
  if (name !== undefined) checkDraftName(folder, name);
  const conversation = openConversation();
  if (task.warning) conversation.notice(task.warning);
  const success = flags.entry ? recordedSuccess(flags.entry) : await confirmedSuccess(task, conversation);
  if (!success) return;
  const adviser = flags.outline ? undefined : await openAdviser(flags, folder, conversation);
  const given: Distilling = { task, success, folder, name, adviser, preferences: preferences(folder), conversation };
  if (adviser && !flags.yes && !(await agreesToSend(adviser, given))) return;
  const file = await distill(given);
  const output = { file, cases: defaultCaseFile(dirname(file)), outline: !adviser };
  if (flags.format === 'json') printJson(output);
  else print(textOf(output));
}

export function define(command: Command): void {
  command
    .argument('<transcript>', 'a session file of Claude Code, Codex or Gemini CLI, or plain text')
    .option('--entry <id>', 'the verified ledger entry of this task (default: you are asked whether it succeeded)')
    .option('--name <name>', "the skill's name")
    .option('--outline', 'ask no model: list the commands, and leave blanks')
    .option('--yes', 'agree to the cost; it does not confirm success')
    .addOption(formatOption('text', 'json'));
  addRunnerOptions(command).action(run);
}
