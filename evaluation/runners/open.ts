import type { Relay } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { UserError } from '../../workspace/user-error';
import { openCommand } from './command';
import type { Backend, RunnerName } from './runner';
import { sanitizeBackend } from './sanitize';
import type { ShellSetup } from './shell/shell';

export interface RunnerSelection {
  choice: RunnerChoice & { name: RunnerName };
  /** Where the paths in its command start from. */
  folder: string;
  /** The variables that may hold its key, in order. */
  keyVariables: string[];
  /** For the built-in agent. The interpreted one by default, which asks nothing of the machine. */
  shell?: ShellSetup;
}

/** The model SDKs and the shells are most of the bundle, so they load only for the runners that use them. */
async function backendOf(
  { choice, folder, keyVariables, shell }: RunnerSelection,
  relay: Relay | undefined,
): Promise<Backend> {
  const { name, command, model, skillDelivery } = choice;
  if (name === 'command') {
    if (command) return openCommand(command, folder, model, choice.sandbox === 'off');
    throw new UserError(
      t('The command runner needs a program and its arguments.', 'command 运行器需要程序及其参数。'),
      { code: 'complete-runner', option: 'command' },
    );
  }
  if (name !== 'model' && name !== 'vscode') {
    return (await import('./agents/open-agent')).openAgent(name, { model, sandbox: choice.sandbox !== 'off' });
  }
  const chat =
    name === 'model'
      ? await (await import('./built-in/endpoint')).endpointModel(choice, keyVariables)
      : (await import('./built-in/editor-model')).editorModel(model, relay);
  const setup = shell ?? { kind: 'interpreted', folder, hosts: [], variables: [] };
  return (await import('./built-in/agent')).builtInAgent(chat, setup, skillDelivery);
}

/** `relay` is the way to the editor's chat models, where an editor started this process. */
export async function openBackend(selection: RunnerSelection, relay?: Relay): Promise<Backend> {
  const { inputPrice: input, outputPrice: output, cachedInputPrice: cachedInput } = selection.choice;
  if ((input === undefined) !== (output === undefined)) {
    throw new UserError(
      t(
        'Give the input price and the output price together: with one alone, every cost would be too low.',
        '请同时给出输入价格和输出价格：只给一个会使所有费用偏低。',
      ),
    );
  }
  const prices = input === undefined || output === undefined ? undefined : { input, output, cachedInput };
  return sanitizeBackend(await backendOf(selection, relay), prices);
}
