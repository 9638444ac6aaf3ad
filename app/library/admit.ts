import { dirname, resolve } from 'node:path';
import { admit, destinationOf, occupantOf } from '../../library/admission';
import { type Condition, checkGate } from '../../library/admission-gate';
import { compositionFindings } from '../../library/composition/findings';
import { type AdmissionFolder, admissionFolders } from '../../library/host-folders';
import { readSummary } from '../../library/skill-summary';
import { type Status, standingOf } from '../../library/status';
import { withoutPrivate } from '../../library/without-private';
import { personalFiles } from '../../workspace/content/content-files';
import { personalFileNotes } from '../../workspace/content/personal-files';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { loadSettings } from '../../workspace/settings/settings';
import { skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

export interface AdmitRequest {
  skill: string;
  /** The folder of skills that it goes into. */
  to: string;
  /** The reason to admit it even if it fails the gate. */
  override?: string;
  /** Whether a different skill at the destination may be archived. */
  replace?: boolean;
  /** Only check the gate. */
  plan?: boolean;
}

export interface AdmitResult {
  admitted: boolean;
  destination: string;
  occupant: ReturnType<typeof occupantOf>;
  gate: Condition[];
  overridden: boolean;
  /** The status of the copy. */
  status?: Status;
  /** Where the folder that it replaced was archived. */
  archived?: string;
  warnings: string[];
}

export function projectLibrary(folder: string): string {
  const root = projectRoot(folder);
  return resolve(root, loadSettings(root).library.folder);
}

export function listAdmissionFolders({ folder }: { folder: string }): AdmissionFolder[] {
  return admissionFolders(projectRoot(folder), projectLibrary(folder));
}

export function occupiedError(destination: string): UserError {
  const message = t(`${destination} holds something else.`, `${destination} 已有其他内容。`);
  return new UserError(message, { code: 'replace-skill' });
}

export async function admitSkill({ skill, to, replace, plan, override: given }: AdmitRequest): Promise<AdmitResult> {
  const reason = given?.trim();
  if (reason === '')
    throw new UserError(
      t('An override needs a reason, which the ledger keeps.', '破例准入需要给出理由，账本会记录它。'),
    );
  const file = skillFileAt(skill);
  const destination = destinationOf(file, resolve(to));
  const occupant = occupantOf(file, destination);
  const gate = await checkGate(file, destination, loadSettings(dirname(file)));
  const failed = gate.filter(({ met }) => !met).map(({ id }) => id);
  const override = reason && failed.length > 0 ? { reason: withoutPrivate(reason), failed } : undefined;
  const warnings = personalFileNotes(personalFiles(dirname(file)));
  const checked = { admitted: false, destination, occupant, gate, overridden: false, warnings };
  if (plan || (failed.length > 0 && !override)) return checked;
  if (occupant === 'other' && !replace) throw occupiedError(destination);
  const archived = (await admit(file, destination, override))?.archive;
  const copy = readSummary(skillFileAt(destination));
  warnings.push(...compositionFindings(copy.file, copy.text, t).map(({ message }) => message));
  return { ...checked, admitted: true, overridden: Boolean(override), status: standingOf(copy.file).status, archived };
}
