import { join, resolve } from 'node:path';
import { exportHarbor, type HarborExport } from '../../evaluation/harbor/export';
import { DEFAULT_RUNS } from '../../evaluation/planning/analyses';
import { skillName } from '../../evaluation/planning/skill';
import { ensureStore } from '../../evaluation/store/store';
import { isWithin } from '../../workspace/cases/places';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { chosenCases, requireCases } from './chosen-cases';
import { type RunOptions, settingsFor } from './run-context';
import { resolveSkill, type SkillRequest } from './stored';

export interface ExportRequest extends SkillRequest, Pick<RunOptions, 'runs' | 'timeout'> {
  /** Where to write the tasks. By default beside the stored runs. */
  folder?: string;
  image: string;
}

/** Writes both arms as tasks for Harbor. `runs` is how often Harbor should run each. */
export async function exportTasks(request: ExportRequest): Promise<HarborExport & { runs: number }> {
  const place = resolveSkill(request.skill);
  const { skillFile, root } = place;
  const cases = requireCases(chosenCases(place), place);
  const given = request.folder;
  const folder = given ? resolve(given) : join(ensureStore(root), 'harbor', skillName(skillFile));
  if (given && isWithin(place.folder, folder) && !isWithin(join(place.folder, 'evals'), folder)) {
    throw new UserError(
      t(
        `${folder} is inside the skill, where an agent would find the checks. Choose a folder outside it.`,
        `${folder} 位于技能之内，智能体会在那里看到检查内容。请选择技能之外的文件夹。`,
      ),
    );
  }
  const { timeoutSeconds, runs } = settingsFor(request, place.folder);
  const exported = await exportHarbor({ skillFile, cases, image: request.image, timeoutSeconds }, folder);
  return { ...exported, runs: runs ?? DEFAULT_RUNS };
}
