import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { shareEvents } from '../../library/ledger/file';
import { ledgerRootsIn, type Overview, overviewOf } from '../../library/ledger/overview';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printAside, printJson } from '../terminal-text';
import { defineCommit } from './ledger-commit';
import { defineSettle } from './ledger-settle';
import { auditText, creditText, ledgerText, remarksOn } from './ledger-text';

interface Flags {
  format: 'text' | 'json';
  state?: string;
  skill?: string;
  fail?: boolean;
}

function rootsOf(folders: string[]): string[] {
  const absent = folders.find((folder) => kindOf(folder) !== 'folder');
  if (absent) throw new UserError(t(`${absent} is not a folder.`, `${absent} 不是文件夹。`));
  return ledgerRootsIn((folders.length > 0 ? folders : ['.']).map((folder) => resolve(folder)));
}

/** A subcommand that reads the ledgers, and prints a part of them. */
function reader<Part extends object>(
  command: Command,
  partOf: (overview: Overview, flags: Flags) => Part,
  textOf: (part: Part) => string,
): Command {
  return command
    .argument('[folders...]', 'the projects to read (default: this one)')
    .addOption(formatOption('text', 'json'))
    .action((folders: string[], flags: Flags) => {
      const overview = overviewOf(rootsOf(folders));
      const part = partOf(overview, flags);
      for (const remark of remarksOn(overview)) printAside(remark);
      if (flags.format === 'json') printJson(part);
      else print(textOf(part));
    });
}

function chosen(overview: Overview, { state, skill }: Flags): Overview {
  const entries = overview.entries
    .filter((entry) => !state || entry.state === state)
    .filter((entry) => !skill || entry.skills.some(({ name }) => name === skill));
  const changes = overview.changes.filter((change) => !state && (!skill || change.skill.name === skill));
  return { ...overview, entries, changes };
}

function neverSettled({ entries }: Overview, { fail }: Flags): Pick<Overview, 'entries'> {
  const open = entries.filter(({ source }) => !source);
  if (fail && open.length > 0) process.exitCode = 1;
  return { entries: open };
}

function share(folders: string[]): void {
  const roots = rootsOf(folders);
  const { unshared } = overviewOf(roots);
  for (const root of roots) shareEvents(root);
  print(t(`${unshared} event(s) added to the shared ledger.`, `已向共享账本添加 ${unshared} 条记录。`));
}

export function define(command: Command): void {
  defineCommit(command.command('commit').description('record what you are about to do, and print its id'));
  defineSettle(command.command('settle').description('record how it came out'));
  reader(command.command('list').description('list the entries'), chosen, ledgerText)
    .addOption(new Option('--state <state>', 'only these').choices(['predicted', 'verified', 'refuted', 'unverified']))
    .option('--skill <name>', 'only those that relied on this skill');
  reader(command.command('audit').description('list what was never settled'), neverSettled, auditText).option(
    '--fail',
    'exit with 1 where there is any',
  );
  reader(
    command.command('credit').description('list what settled entries relied on'),
    ({ credit }) => ({ credit }),
    creditText,
  );
  command
    .command('share')
    .description('add the events that `improve` kept out of your checkout to the shared file')
    .argument('[folders...]', 'the projects (default: this one)')
    .action(share);
}
