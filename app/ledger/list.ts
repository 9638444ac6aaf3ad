import { resolve } from 'node:path';
import { shareEvents } from '../../library/ledger/file';
import { ledgerRootsIn, type Overview, overviewOf } from '../../library/ledger/overview';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

function rootsOf(folders: string[]): string[] {
  const absent = folders.find((folder) => kindOf(folder) !== 'folder');
  if (absent) throw new UserError(t(`${absent} is not a folder.`, `${absent} 不是文件夹。`));
  return ledgerRootsIn(folders.map((folder) => resolve(folder)));
}

export function listLedger({ folders }: { folders: string[] }): Overview {
  return overviewOf(rootsOf(folders));
}

/** Adds the events that were kept aside to the shared files, and returns how many there were. */
export function shareLedger({ folders }: { folders: string[] }): number {
  const { unshared } = listLedger({ folders });
  for (const root of rootsOf(folders)) shareEvents(root);
  return unshared;
}
