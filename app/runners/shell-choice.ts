import type { RunnerOptions } from '../../evaluation/runners/choice';
import type { ShellKind, ShellSetup } from '../../evaluation/runners/shell/shell';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { UserError } from '../../workspace/user-error';

async function withoutSandbox(
  why: string,
  { yes, plan }: RunnerOptions,
  conversation: Conversation,
): Promise<ShellKind> {
  const message = t("There is no sandbox for the agent's commands.", '没有可供智能体命令使用的沙箱。');
  if (yes || plan) {
    const taken = t(
      'The interpreted shell is used, which starts no program.',
      '将使用解释执行的 shell，它不会启动任何程序。',
    );
    conversation.notice(`${message} ${why} ${taken}`, { code: 'use-own-rights' });
    return 'interpreted';
  }
  const choices = t(
    "The interpreted shell is safe, but starts no program, so a skill's scripts do not run. With your own rights they run, and the agent can read, change and send whatever you can.",
    '解释执行的 shell 是安全的，但不会启动任何程序，技能的脚本因此无法运行。以你的权限则可以运行，但你能读取、修改和发送的内容，智能体都可以。',
  );
  const answer = await conversation.ask<ShellKind>({
    message,
    detail: `${why}\n${choices}`,
    choices: [
      { id: 'interpreted', label: t('Use the Interpreted Shell', '使用解释执行的 shell') },
      { id: 'own-rights', label: t('Run With My Own Rights', '以我的权限运行') },
    ],
  });
  if (!answer) throw new UserError(t('Nothing was run.', '没有运行任何内容。'));
  return answer;
}

/** A project's settings can be anybody's, so the variables that they name are passed only where a person sees the list. */
function passedVariables({ passEnv = [] }: RunnerChoice, options: RunnerOptions, conversation: Conversation): string[] {
  if (!options.yes || options.passEnv || passEnv.length === 0) return passEnv;
  const names = passEnv.join(', ');
  conversation.notice(
    t(
      `With nobody to ask, variables that only skillgauge.json names are not passed on: ${names}.`,
      `在无人确认时，不会传递仅由 skillgauge.json 指定的环境变量：${names}。`,
    ),
    { code: 'pass-variables', names: passEnv },
  );
  return [];
}

/** The shell of the built-in agent: the sandbox where there is one, else the user's choice. Other runners have their own. */
export async function chosenShell(
  choice: RunnerChoice,
  options: RunnerOptions,
  folder: string,
  conversation: Conversation,
): Promise<ShellSetup | undefined> {
  const { name, sandbox, skillDelivery, allowHosts: hosts = [] } = choice;
  if (name !== 'model' && name !== 'vscode') return undefined;
  const plain = { folder, hosts: [], variables: [] };
  if (sandbox === 'interpreted' || skillDelivery === 'prompt-only') return { ...plain, kind: 'interpreted' };
  const { whyNoSandbox } = await import('../../evaluation/runners/shell/open');
  const { findBash } = await import('../../evaluation/runners/shell/real');
  const why = sandbox === 'off' ? undefined : await whyNoSandbox(folder);
  if (sandbox !== 'off' && !why) {
    return { kind: 'sandboxed', folder, hosts, variables: passedVariables(choice, options, conversation) };
  }
  const kind = why ? await withoutSandbox(why, options, conversation) : 'own-rights';
  if (kind === 'own-rights' && !findBash()) {
    throw new UserError(
      t(
        'With your own rights the built-in agent needs bash, and none was found. On Windows, install Git for Windows.',
        '以你的权限运行时，内置智能体需要 bash，但没有找到。在 Windows 上请安装 Git for Windows。',
      ),
    );
  }
  return { ...plain, kind };
}
