import { dirname } from 'node:path';
import type { Command } from 'commander';
import { type DistillRequest, distillSkill } from '../../app/library/distill';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { printResult } from '../terminal-text';

async function run(transcript: string, flags: DistillRequest & { format: string }): Promise<void> {
  const draft = await distillSkill({ ...flags, transcript, folder: process.cwd() }, openConversation());
  if (!draft) return;
  const first = draft.outline
    ? t(
        'No model wrote it, so it is an outline. Fill in its blanks, then:',
        '没有模型参与，这只是提纲。请填好空白处，然后：',
      )
    : t('Read and correct both, then:', '请阅读并修正这两个文件，然后：');
  const waits = t('The draft waits outside the library.', '草稿暂存于技能库之外。');
  const steps = ['eval', 'admit'].map((name) => `  skillgauge ${name} "${dirname(draft.file)}"`);
  printResult(flags, draft, () => [draft.file, draft.cases, `${waits} ${first}`, ...steps].join('\n'));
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
