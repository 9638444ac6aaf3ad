import { dirname, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { admit, destinationOf, occupantOf } from '../../library/admission';
import { type Condition, checkGate } from '../../library/admission-gate';
import { compositionFindings } from '../../library/composition/findings';
import { AGENT_HOSTS, admissionFolders, userFolders } from '../../library/host-folders';
import { readSummary } from '../../library/skill-summary';
import { type Status, standingOf } from '../../library/status';
import { withoutPrivate } from '../../library/without-private';
import { statusName } from '../../library/wording';
import { textTable } from '../../reports/formats/text-table';
import { personalFiles } from '../../workspace/content/content-files';
import { personalFileNotes } from '../../workspace/content/personal-files';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { loadSettings } from '../../workspace/settings/settings';
import { skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

interface Flags {
  format: 'text' | 'json';
  to?: string;
  host?: string;
  user?: boolean;
  override?: string;
  replace?: boolean;
  plan?: boolean;
  list?: boolean;
}

/** What `skillgauge admit --format json` prints. */
export interface AdmitOutput {
  admitted: boolean;
  destination: string;
  occupant: ReturnType<typeof occupantOf>;
  gate: Condition[];
  overridden: boolean;
  /** Of the copy. */
  status?: Status;
  /** Where the folder that it replaced now lies. */
  archived?: string;
  warnings: string[];
}

function shelfOf({ to, host: id, user }: Flags): string {
  if (to) return resolve(to);
  const root = projectRoot(process.cwd());
  const host = AGENT_HOSTS.find((each) => each.id === id);
  if (!host && user)
    throw new UserError(
      t('--user needs --host, to say whose folder.', '--user 需要配合 --host，以指明是哪个宿主的文件夹。'),
    );
  if (!host) return resolve(root, loadSettings(root).library.folder);
  const [folder] = user ? userFolders([host]) : host.projectFolders.map((each) => join(root, each));
  if (!folder)
    throw new UserError(
      t(`${host.name} has no folder in a project. Add --user.`, `${host.name} 没有项目级文件夹，请加 --user。`),
    );
  return folder;
}

const inTheWay = (destination: string): string =>
  t(
    `${destination} holds something else. With --replace it is archived first.`,
    `${destination} 已有其他内容。加 --replace 可先将其归档。`,
  );

function outcomeOf({ destination, occupant, gate, overridden, status }: AdmitOutput, flags: Flags): string {
  if (status) {
    const how = overridden
      ? t('Admitted by override, and recorded as such', '已破例准入，并已如实记录')
      : t('Admitted', '已准入');
    return t(`${how}: ${destination} (${statusName(status)}).`, `${how}：${destination}（${statusName(status)}）。`);
  }
  const isShut = gate.some(({ met }) => !met);
  if (isShut && !flags.override) {
    return t(
      'Not admitted. Mend the above, or give a reason with --override.',
      '未准入。请修正上述问题，或用 --override 给出理由。',
    );
  }
  if (occupant === 'other' && !flags.replace) return inTheWay(destination);
  return isShut
    ? t(`It can be admitted to ${destination}, by override.`, `可以破例准入到 ${destination}。`)
    : t(`It can be admitted to ${destination}.`, `可以准入到 ${destination}。`);
}

function textOf(output: AdmitOutput, flags: Flags): string {
  const { gate, archived, warnings } = output;
  const lines = gate.map(({ met, message }) => `${met ? '✓' : '✗'} ${message}`);
  if (archived) lines.push(t(`What was there is archived at ${archived}.`, `原有内容已归档到 ${archived}。`));
  return [...lines, outcomeOf(output, flags), ...warnings].join('\n');
}

function listShelves({ format }: Flags): void {
  const root = projectRoot(process.cwd());
  const shelves = admissionFolders(root, resolve(root, loadSettings(root).library.folder));
  if (format === 'json') printJson({ shelves });
  else print(textTable(shelves.map(({ folder, hosts }) => [folder, hosts.join(', ')])));
}

async function run(skill: string, flags: Flags): Promise<void> {
  const reason = flags.override?.trim();
  if (reason === '')
    throw new UserError(
      t('--override needs a reason, which the ledger keeps.', '--override 需要给出理由，账本会记录它。'),
    );
  const file = skillFileAt(skill);
  const destination = destinationOf(file, shelfOf(flags));
  const occupant = occupantOf(file, destination);
  const gate = await checkGate(file, destination, loadSettings(dirname(file)));
  const failed = gate.filter(({ met }) => !met).map(({ id }) => id);
  const override = reason && failed.length > 0 ? { reason: withoutPrivate(reason), failed } : undefined;
  const passes = failed.length === 0 || override !== undefined;
  const warnings = personalFileNotes(personalFiles(dirname(file)));
  const output: AdmitOutput = { admitted: false, destination, occupant, gate, overridden: false, warnings };
  if (passes && !flags.plan) {
    if (occupant === 'other' && !flags.replace) throw new UserError(inTheWay(destination));
    const archived = (await admit(file, destination, override))?.archive;
    const copy = readSummary(skillFileAt(destination));
    warnings.push(...compositionFindings(copy.file, copy.text, t).map(({ message }) => message));
    Object.assign(output, {
      admitted: true,
      overridden: Boolean(override),
      status: standingOf(copy.file).status,
      archived,
    });
  }
  if (flags.format === 'json') printJson(output);
  else print(textOf(output, flags));
  if (!passes) process.exitCode = 1;
}

export function define(command: Command): void {
  const hosts = AGENT_HOSTS.map(({ id }) => id);
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .addOption(
      new Option('--to <folder>', 'a folder of skills (default: library.folder in the settings)').conflicts([
        'host',
        'user',
      ]),
    )
    .addOption(new Option('--host <name>', "this host's folder in the project").choices(hosts))
    .option('--user', "with --host: the host's folder in your home")
    .option('--override <reason>', 'admit it although the gate is shut; the ledger records why')
    .option('--replace', 'archive a different skill that has its place')
    .option('--plan', 'check the gate, and copy nothing')
    .option('--list', 'list the folders that a skill can go into')
    .addOption(formatOption('text', 'json'))
    .action((skill: string, flags: Flags) => (flags.list ? listShelves(flags) : run(skill, flags)));
}
