import { t } from '../../workspace/locale';
import { Refusal } from '../../workspace/refusal';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { openCommand } from './command';
import { outgoing } from './outgoing';
import type { Backend, RunnerName } from './runner';

export type NamedChoice = RunnerChoice & { name: RunnerName };

export async function openBackend(choice: NamedChoice, folder: string): Promise<Backend> {
  if (choice.name !== 'command' || !choice.command) {
    throw new Refusal(
      t('The command runner needs --command "PROGRAM ARGS".', 'command 运行器需要 --command "程序 参数"。'),
    );
  }
  return outgoing(openCommand(choice.command, folder, choice.model), undefined);
}
