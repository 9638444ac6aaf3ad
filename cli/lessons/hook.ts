import { Argument, type Command } from 'commander';
import { HOOK_HOSTS } from '../../library/profile/host-hooks';
import { formatOption } from '../command';
import { runHook, sessionEnd, sessionStart } from './hook-events';
import { install, status, uninstall } from './hook-setup';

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
  command
    .command('status')
    .description('say which agents have them')
    .addOption(formatOption('text', 'json'))
    .action(status);
}
