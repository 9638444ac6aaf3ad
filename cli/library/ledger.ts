import { type Command, InvalidArgumentError, Option } from 'commander';
import { type PredictionRequest, recordPrediction } from '../../app/ledger/commit';
import { listLedger, shareLedger } from '../../app/ledger/list';
import { CHECK_TIMEOUT_SECONDS, type SettleRequest, settleEntry } from '../../app/ledger/settle';
import type { Overview } from '../../library/ledger/overview';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';
import { addSubcommand } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printAside, printResult } from '../terminal-text';
import { auditText, creditText, ledgerText, remarksOn } from './ledger-text';

type Flags = { format: string; state?: string; skill?: string; fail?: boolean };

function defineCommit(command: Command): void {
  addSubcommand(command, 'commit', 'record what you are about to do, and print its id')
    .requiredOption('--goal <text>', 'what is to be achieved')
    .requiredOption('--action <text>', 'what will be done')
    .requiredOption('--success <text>', 'what will count as success')
    .option('--check <command>', 'the command whose exit code is to settle it')
    .option('--skill <skills...>', 'the skills relied on, by name or path')
    .option('--lesson <lessons...>', 'the lessons relied on, by id or path')
    .action((flags: PredictionRequest & { format: string }) => {
      const entry = recordPrediction({ ...flags, folder: process.cwd() });
      printResult(flags, entry, () => entry.id);
    });
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

function defineSettle(parent: Command): void {
  const command = addSubcommand(parent, 'settle', 'record how it came out');
  const sources = [
    new Option('--check [command]', 'by an exit code: of this command, else of the one that the entry named'),
    new Option('--confirm', 'by you, at a terminal (the default)'),
    new Option('--evidence <file>', 'by a judge, who reads this file'),
    new Option('--claim <outcome>', "an agent's own word, which settles nothing").choices(['verified', 'refuted']),
  ];
  for (const source of sources) {
    command.addOption(source.conflicts(sources.filter((other) => other !== source).map((other) => other.name())));
  }
  addRunnerOptions(command)
    .argument('<id>', "the entry's id, or its first four characters or more")
    .option('--note <text>', 'anything to keep with it, such as a link')
    .option('--timeout <seconds>', 'how long a check may take', seconds, CHECK_TIMEOUT_SECONDS)
    .option('--yes', "run the entry's check, or ask the judge, without a question")
    .action(async (id: string, flags: SettleRequest & Flags) => {
      const settled = await settleEntry({ ...flags, id, folder: process.cwd() }, openConversation());
      if (settled) printResult(flags, settled.entry, () => `${settled.entry.id} ${settled.state}`);
      if (settled?.entry.state === 'refuted') process.exitCode = 1;
    });
}

function filtered(overview: Overview, { state, skill }: Flags): Overview {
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

export function define(command: Command): void {
  const reader = <Part>(
    name: string,
    summary: string,
    partOf: (all: Overview, flags: Flags) => Part,
    textOf: (part: Part) => string,
  ): Command =>
    addSubcommand(command, name, summary)
      .argument('[folders...]', 'the projects to read', ['.'])
      .action((folders: string[], flags: Flags) => {
        const overview = listLedger({ folders });
        const part = partOf(overview, flags);
        for (const remark of remarksOn(overview)) printAside(remark);
        printResult(flags, part, () => textOf(part));
      });
  defineCommit(command);
  defineSettle(command);
  reader('list', 'list the entries', filtered, ledgerText)
    .addOption(new Option('--state <state>', 'only these').choices(['predicted', 'verified', 'refuted', 'unverified']))
    .option('--skill <name>', 'only those that relied on this skill');
  reader('audit', 'list what was never settled', neverSettled, auditText).option(
    '--fail',
    'exit with 1 where there is any',
  );
  reader('credit', 'list what settled entries relied on', ({ credit }) => ({ credit }), creditText);
  command
    .command('share')
    .description('add the events that `improve` kept out of your checkout to the shared file')
    .argument('[folders...]', 'the projects', ['.'])
    .action((folders: string[]) => {
      const added = shareLedger({ folders });
      print(t(`${plural(added, 'event')} added to the shared ledger.`, `已向共享账本添加 ${added} 条记录。`));
    });
}
