import { posix } from 'node:path';
import picomatch from 'picomatch';
import { type Case, type Check, isActionCheck, weightingOf } from '../../../workspace/cases/case';
import { describeCheck, isGlob } from '../../../workspace/cases/checks';
import { excerpt } from '../../../workspace/excerpt';
import { t } from '../../../workspace/locale';
import type { Grade, Run } from '../../records/evaluation';
import type { KeptFiles } from '../../records/kept-files';
import { HIDDEN } from '../../runners/secrets';
import { runChecks } from '../checks/checks';
import type { CheckInput } from '../checks/outcome';
import { inStoredFolder } from './stored-folder';

/** Whether a check on `pattern` could look at a path, or into it. */
function reaches(pattern: string, path: string): boolean {
  const wanted = posix.normalize(pattern).replace(/\/$/, '');
  if (!isGlob(wanted)) return `${wanted}/`.toLowerCase().startsWith(`${path}/`.toLowerCase());
  // Globs never enter `.git`.
  if (path === '.git') return false;
  const steps = wanted.split('/');
  const leadsInto = (_: string, index: number): boolean =>
    picomatch.isMatch(path, steps.slice(0, index + 1).join('/'), { dot: true });
  // Of a file, only the whole pattern counts. A name with no extension may be a folder or a link to one.
  return posix.extname(path) ? picomatch.isMatch(path, wanted, { dot: true }) : steps.some(leadsInto);
}

/** What a check needs of a run and the store lacks. */
function lackOf(check: Check, run: Run, lacking: string[] | undefined): string | undefined {
  const secret = t('text that was hidden as a secret', '作为机密被隐藏的文本');
  const earlier = check.afterTurn === undefined ? undefined : run.earlierAnswers?.[check.afterTurn - 1];
  if (isActionCheck(check)) {
    if (!run.actions) return t("the agent's actions", '智能体的动作');
    return JSON.stringify(run.actions).includes(HIDDEN) ? secret : undefined;
  }
  if (!('path' in check) && (earlier ?? run.answer).includes(HIDDEN)) return secret;
  if (!('path' in check) && check.type !== 'command') return undefined;
  if (earlier !== undefined) return t('the files after an earlier turn', '较早轮次之后的文件');
  if (!lacking) return t("the run's folder", '运行文件夹');
  const needed = 'path' in check ? lacking.filter((path) => reaches(check.path, path)) : lacking;
  return excerpt(needed.join(', '), 200) || undefined;
}

/** An earlier grade, which counts as its check or assertion now says. */
export function reweighted(
  { weight: _weight, required: _required, ...grade }: Grade,
  by: Parameters<typeof weightingOf>[0],
): Grade {
  return { ...grade, ...weightingOf(by) };
}

/** A case's checks on a stored run. `earlier` has, in their order, the grades of those that have not changed. */
export function checkStoredRun(
  run: Run,
  each: Case,
  earlier: (Grade | undefined)[],
  { keptFiles, ...limits }: Pick<CheckInput, 'timeoutMs' | 'signal'> & { keptFiles: KeptFiles },
): Promise<Pick<Run, 'grades' | 'gradingError'>> {
  return inStoredFolder(run, each, keptFiles, async ({ folder, lacking }) => {
    const { answer, actions, earlierAnswers = [] } = run;
    const earlierTurns = earlierAnswers.map((said) => ({ answer: said, folder }));
    const grades: Grade[] = [];
    // A command may leave files for the checks after it, so it runs again where one of those has changed.
    const lastChanged = each.checks.findLastIndex((check, at) => !earlier[at] && ('path' in check || 'run' in check));
    for (const [index, check] of each.checks.entries()) {
      const kept = earlier[index];
      const isNeeded = !kept || (check.type === 'command' && index < lastChanged);
      const lack = isNeeded && lackOf(check, run, lacking);
      if (lack) {
        const name = excerpt(describeCheck(check), 120);
        const gradingError = t(
          `Ungraded: ${name} needs what was not kept: ${lack}. Evaluate again to grade it.`,
          `未评分：${name} 需要未保存的内容：${lack}。请重新评估以便评分。`,
        );
        return { grades, gradingError };
      }
      const input = { folder, answer, actions, earlierTurns, ...limits };
      const made = isNeeded ? await runChecks({ ...each, checks: [check] }, input) : { grades: [] };
      if (made.gradingError) return { grades, gradingError: made.gradingError };
      grades.push(...(kept ? [reweighted(kept, check)] : made.grades));
    }
    return { grades, gradingError: undefined };
  });
}
