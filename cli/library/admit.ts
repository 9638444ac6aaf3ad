import { join } from 'node:path';
import { type Command, Option } from 'commander';
import {
  type AdmitRequest,
  type AdmitResult,
  admitSkill,
  listAdmissionFolders,
  occupiedError,
  projectLibrary,
} from '../../app/library/admit';
import { AGENT_HOSTS, userFolders } from '../../library/host-folders';
import { statusName } from '../../library/wording';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { textTable } from '../../workspace/text-table';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { withRemedy } from '../remedies';
import { printResult } from '../terminal-text';

type Flags = Partial<AdmitRequest> & { format: string; host?: string; user?: boolean; list?: boolean };

function folderOf({ host: id, user }: Flags): string {
  const host = AGENT_HOSTS.find((each) => each.id === id);
  if (!host && !user) return projectLibrary(process.cwd());
  if (!host)
    throw new UserError(
      t('--user needs --host, to say whose folder.', '--user 需要配合 --host，以指明是哪个宿主的文件夹。'),
    );
  const [folder] = user
    ? userFolders([host])
    : host.projectFolders.map((each) => join(projectRoot(process.cwd()), each));
  if (folder) return folder;
  throw new UserError(
    t(`${host.name} has no folder in a project. Add --user.`, `${host.name} 没有项目级文件夹，请加 --user。`),
  );
}

function outcomeOf({ destination, occupant, gate, overridden, status }: AdmitResult, flags: Flags): string {
  if (status) {
    const how = overridden
      ? t('Admitted by override, and recorded as such', '已破例准入，并已如实记录')
      : t('Admitted', '已准入');
    return t(`${how}: ${destination} (${statusName(status)}).`, `${how}：${destination}（${statusName(status)}）。`);
  }
  const fails = gate.some(({ met }) => !met);
  if (fails && !flags.override)
    return t(
      'Not admitted. Fix the above, or give a reason with --override.',
      '未准入。请修正上述问题，或用 --override 给出理由。',
    );
  const { message, remedy } = occupiedError(destination);
  if (occupant === 'other' && !flags.replace) return withRemedy(message, remedy);
  return fails
    ? t(`It can be admitted to ${destination}, by override.`, `可以破例准入到 ${destination}。`)
    : t(`It can be admitted to ${destination}.`, `可以准入到 ${destination}。`);
}

function list(flags: Flags): void {
  const shelves = listAdmissionFolders({ folder: process.cwd() });
  printResult(flags, { shelves }, () => textTable(shelves.map(({ folder, hosts }) => [folder, hosts.join(', ')])));
}

async function run(skill: string, flags: Flags): Promise<void> {
  const result = await admitSkill({ ...flags, skill, to: flags.to || folderOf(flags) });
  const { gate, archived, warnings } = result;
  const lines = gate.map(({ met, message }) => `${met ? '✓' : '✗'} ${message}`);
  if (archived) lines.push(t(`What was there is archived at ${archived}.`, `原有内容已归档到 ${archived}。`));
  printResult(flags, result, () => [...lines, outcomeOf(result, flags), ...warnings].join('\n'));
  if (gate.some(({ met }) => !met) && !flags.override) process.exitCode = 1;
}

export function define(command: Command): void {
  const to = new Option('--to <folder>', 'a folder of skills (default: library.folder in the settings)');
  const hosts = AGENT_HOSTS.map(({ id }) => id);
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .addOption(to.conflicts(['host', 'user']))
    .addOption(new Option('--host <name>', "this host's folder in the project").choices(hosts))
    .option('--user', "with --host: the host's folder in your home")
    .option('--override <reason>', 'admit it although it fails the gate; the ledger records why')
    .option('--replace', 'archive a different skill that has its place')
    .option('--plan', 'check the gate, and copy nothing')
    .option('--list', 'list the folders that a skill can go into')
    .addOption(formatOption('text', 'json'))
    .action((skill: string, flags: Flags) => (flags.list ? list(flags) : run(skill, flags)));
}
