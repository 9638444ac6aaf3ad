import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { copySkill } from '../evaluation/running/staging';
import { checkFiles } from '../workspace/cases/check-files';
import { answerPaths, loadCases } from '../workspace/cases/load';
import { hasCaseFileName, isWithin } from '../workspace/cases/places';
import { gitIgnoreTest } from '../workspace/content/git-ignore';
import { renameFolder } from '../workspace/files/rename-folder';
import { skillHash } from '../workspace/fingerprint';
import { t } from '../workspace/locale';
import { kindOf } from '../workspace/skills';
import { UserError } from '../workspace/user-error';
import { type Archived, archiveSkill, isTaken } from './curation/archive';
import { contentOf } from './duplicates';
import { currentCasesHash, evidenceOn } from './evidence/trials';
import type { Admission } from './ledger/events';
import { appendEvent, ledgerRoot, readLedger, shareEvents, skillReference } from './ledger/file';
import { readSummary } from './skill-summary';

/** The folder that a skill would get. If its name is not a safe folder name, its current folder's name is used. */
export function destinationOf(file: string, skillsFolder: string): string {
  const { name } = readSummary(file);
  return join(skillsFolder, /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name) ? name : basename(dirname(file)));
}

/** Says what is already at the destination. */
export function occupantOf(file: string, destination: string): 'nothing' | 'same' | 'other' {
  const folder = dirname(file);
  if (existsSync(destination) && realpathSync.native(destination) === realpathSync.native(folder)) return 'same';
  if (isWithin(folder, destination) || isWithin(destination, folder)) {
    throw new UserError(
      t(
        `${destination} and the skill lie one inside the other. Choose another folder.`,
        `${destination} 与该技能互相包含。请选择其他文件夹。`,
      ),
    );
  }
  if (!isTaken(destination)) return 'nothing';
  const isSame =
    contentOf(join(destination, basename(file))) === skillHash(file) &&
    currentCasesHash(destination) === currentCasesHash(folder);
  return isSame ? 'same' : 'other';
}

/** The files that the cases are made of, which belong to them even where git ignores them. */
function filesOfCases(folder: string): string[] {
  if (!currentCasesHash(folder)) return [];
  return loadCases(folder).flatMap((each) => [
    each.origin.file,
    ...checkFiles(each),
    ...each.files.flatMap((input) => ('source' in input ? input.source : [])),
  ]);
}

/** Copies the skill's content and cases, but not its runs, ledger, settings or repository. */
async function copyWithCases(file: string, to: string): Promise<void> {
  const folder = dirname(file);
  await copySkill({ skillFile: file }, to);
  const home = realpathSync.native(folder);
  const isIgnored = gitIgnoreTest(home);
  const needed = new Set(
    filesOfCases(folder)
      .filter((path) => existsSync(path))
      .map((path) => realpathSync.native(path)),
  );
  const cases = currentCasesHash(folder) ? answerPaths(folder) : [join(folder, 'evals')];
  for (const path of cases.filter((each) => existsSync(each) && isWithin(folder, each))) {
    const source = realpathSync.native(path);
    const filter = (each: string): boolean => {
      if (kindOf(each) !== 'file') return kindOf(each) === 'folder';
      const real = realpathSync.native(each);
      if (needed.has(real) || hasCaseFileName(basename(each))) return true;
      return isWithin(source, real) && !isIgnored(join(home, relative(folder, path), relative(source, real)));
    };
    cpSync(source, join(to, relative(folder, path)), { recursive: true, dereference: true, filter });
  }
}

/** Copies the evidence too, so that the copy keeps its status where the original was never seen. */
function carryEvidence(file: string, content: string, root: string): void {
  const { trials, remarks } = evidenceOn(dirname(file), readSummary(file).name, () => content);
  const known = new Set(readLedger(root).events.map(({ id }) => id));
  const events = [
    ...trials
      .filter(
        ({ binding, damage, measurement }) =>
          binding.content === content && (!damage || measurement.verdict !== 'helps'),
      )
      .flatMap(({ entry }) => [entry.prediction, ...entry.history]),
    ...remarks.filter((each) => each.type === 'architecture' && each.content === content),
  ];
  shareEvents(
    root,
    events.filter(({ id }) => !known.has(id)),
  );
}

/** Copies a skill atomically and records the admission. A skill already at the destination is archived and returned. */
export async function admit(
  file: string,
  destination: string,
  override?: Admission['override'],
): Promise<Archived | undefined> {
  const { name } = readSummary(file);
  const content = skillHash(file);
  const occupant = occupantOf(file, destination);
  let replaced: Archived | undefined;
  if (occupant !== 'same') {
    mkdirSync(dirname(destination), { recursive: true });
    const staging = mkdtempSync(join(dirname(destination), '.admitting-'));
    try {
      await copyWithCases(file, join(staging, 'skill'));
      if (occupant === 'other')
        replaced = archiveSkill(destination, name, t('Another version was admitted.', '已准入另一个版本。'));
      renameFolder(join(staging, 'skill'), destination);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  const root = ledgerRoot(destination);
  carryEvidence(file, content, root);
  appendEvent(root, { type: 'admission', skill: skillReference(root, name, destination), content, override });
  return replaced;
}
