import { t } from '../../../workspace/locale';
import type { RunnerIdentity } from '../runner';
import type { ShellSetup } from './shell';

/** What evidence is bound to. The interpreted shell has no mark, as in the evaluations that were stored with it. */
export function shellDetail({ kind, hosts, variables }: ShellSetup): string[] {
  if (kind !== 'sandboxed') return kind === 'own-rights' ? ['shell=own-rights'] : [];
  const granted = Object.entries({ hosts, variables }).filter(([, names]) => names.length > 0);
  return ['shell=sandboxed', ...granted.map(([key, names]) => `${key}=${names.toSorted().join(',')}`)];
}

export function wasInterpreted({ name, detail = '' }: RunnerIdentity): boolean {
  return (name === 'model' || name === 'vscode') && !/(^| )shell=/.test(detail);
}

/** What the agent may do, for the question before the first run. */
export function shellPermissions({ kind, hosts, variables }: ShellSetup): string {
  if (kind === 'interpreted') {
    return t(
      'The agent can read and write its own fresh folder and nothing else. Its shell is interpreted: it has no network and starts no program, so a run that needs Python or Node is not measured.',
      '智能体只能读写它自己的全新文件夹。其 shell 是解释执行的：没有网络，也不会启动任何程序，因此需要 Python 或 Node 的运行不计入测量。',
    );
  }
  if (kind === 'own-rights') {
    return t(
      'The agent runs commands with your rights and no sandbox: it can read, change and send whatever you can.',
      '智能体以你的权限运行命令，没有沙箱：你能读取、修改和发送的内容，它都可以。',
    );
  }
  return [
    t(
      "The agent runs this machine's programs in a sandbox. It writes only in its own fresh folder, cannot read your private files, and has no network but the hosts that are granted.",
      '智能体在沙箱中运行本机的程序。它只能写入自己的全新文件夹，无法读取你的私人文件，除获准的主机外没有网络。',
    ),
    hosts.length > 0 && t(`Every run may reach: ${hosts.join(', ')}.`, `每次运行都可访问：${hosts.join('、')}。`),
    variables.length > 0 &&
      t(
        `It gets these variables of yours: ${variables.join(', ')}.`,
        `它会得到你的这些环境变量：${variables.join('、')}。`,
      ),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What kept the skill out of the without arm, for the report. */
export function shellIsolation({ kind }: ShellSetup): string {
  return kind === 'own-rights'
    ? t(
        'The agent had no sandbox. Its tool calls were searched for the cases and for other copies of the skill.',
        '智能体没有沙箱。其工具调用经过检查，以确认没有读取用例或该技能的其他副本。',
      )
    : t(
        'The agent could not read the cases, your copy of the skill or another run, and the without arm was not offered the skill.',
        '智能体无法读取用例、你的技能副本或其他运行，且“无技能”组没有得到该技能。',
      );
}
