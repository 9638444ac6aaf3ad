import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type ListRequest, libraryPath, listLibrary } from '../../app/library/list';
import { ledgerRoot, skippedLines } from '../../library/ledger/file';
import type { Status } from '../../library/status';
import { STATUSES } from '../../library/wording';
import { libraryPage } from '../../reports/library/page';
import { formatOption } from '../command';
import { printAside, printResult } from '../terminal-text';
import { remarksOn } from './ledger-text';
import { libraryText } from './library-text';
import { addScope } from './scope';

function statuses(list: string): Status[] {
  return list.split(',').map((word) => {
    const status = STATUSES.find((each) => each === word.trim());
    if (!status) throw new InvalidArgumentError(`Expected some of ${STATUSES.join(', ')}.`);
    return status;
  });
}

async function run(roots: string[], flags: ListRequest & { format: string; failOn?: Status[] }): Promise<void> {
  const request = { ...flags, roots, folder: process.cwd() };
  const library = await listLibrary(request);
  // A skipped line of a ledger may have held the verdict that decides a status.
  const ledgers = new Set(library.skills.map(({ file }) => ledgerRoot(dirname(file))));
  for (const remark of remarksOn({ skipped: [...ledgers].flatMap(skippedLines) })) printAside(remark);
  const render = flags.format === 'html' ? libraryPage : libraryText;
  printResult(flags, library, () => render(library, (file) => libraryPath(request, file)));
  if (library.skills.some(({ status }) => flags.failOn?.includes(status))) process.exitCode = 1;
}

export function define(command: Command): void {
  addScope(command)
    .addOption(formatOption('text', 'json', 'html'))
    .option('--no-score', 'do not lint')
    .option('--fail-on <statuses>', 'exit with 1 where a skill has one of these, such as stale,harmful', statuses)
    .action(run);
}
