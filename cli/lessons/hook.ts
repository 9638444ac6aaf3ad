import { Argument, type Command } from 'commander';
import { addHooks, type HookStatus, listHooks, nextStep, removeHooks } from '../../app/profile/hooks';
import { HOOK_HOSTS, type HookHost } from '../../library/profile/host-hooks';
import { t } from '../../workspace/locale';
import { addSubcommand } from '../command';
import { print, printResult } from '../terminal-text';
import { runHook, sessionEnd, sessionStart } from './hook-events';

function install(hosts: HookHost[]): void {
  for (const host of hosts) {
    const undo = `\`skillgauge hook uninstall ${host}\``;
    print(addHooks({ host }) + t(` ${undo} takes them out.`, `可用 ${undo} 移除。`));
  }
}

function uninstall(hosts: HookHost[]): void {
  for (const host of hosts) print(removeHooks({ host }));
}

function status(flags: { format: string }): void {
  const hosts = listHooks();
  const line = ({ host, installed, fault }: HookStatus): string =>
    `${host}: ${fault ?? (installed ? t('installed', '已安装') + nextStep(host) : t('not installed', '未安装'))}`;
  printResult(flags, { hosts }, () => hosts.map(line).join('\n'));
}

export function define(command: Command): void {
  command
    .command('session-start')
    .description('print your profile and the lessons that apply, for a host to give its agent')
    .action(() => runHook(sessionStart));
  command
    .command('session-end')
    .description("queue the session's transcript, for `profile learn`")
    .action(() => runHook(sessionEnd));
  const hosts = new Argument('<hosts...>', 'the agents').choices(HOOK_HOSTS);
  command.command('install').description("add both hooks to an agent's settings").addArgument(hosts).action(install);
  command.command('uninstall').description('take them out again').addArgument(hosts).action(uninstall);
  addSubcommand(command, 'status', 'say which agents have them').action(status);
}
