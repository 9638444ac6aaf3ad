import { assertionText, type Case } from '../../workspace/cases/case';
import { hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { sum } from '../../workspace/sum';
import { UserError } from '../../workspace/user-error';
import { withGrades, withOutcome } from '../grading/grade-run';
import { ModelGrader } from '../grading/model-grader';
import { checkStoredRun, reweighted } from '../grading/stored/stored-checks';
import { type Need, skillNeeds } from '../needs/need';
import { unmeasuredIfNoTools } from '../needs/no-tools';
import { unmeasuredIfUnmet } from '../needs/unmet';
import { caseUnder } from '../planning/abilities';
import type { RelatedSkills } from '../planning/design';
import { isSame } from '../planning/matching';
import { commandsOf, skippedIn, type Work } from '../planning/plan';
import { caseRecords } from '../planning/setup';
import { type CaseRecord, type Evaluation, type Grade, newId, type Run } from '../records/evaluation';
import { partnerOf, slotKey, sortRuns } from '../records/slots';
import type { Adviser } from '../runners/runner';
import { runConcurrently } from '../running/pool';
import { isRegradable } from '../store/staleness';
import { keptFilesOf, saveEvaluation } from '../store/store';
import type { RunContext } from './context';

/** One case as it is now, and as the stored runs were graded. */
interface RegradedCase {
  each: Case;
  now: CaseRecord;
  before: CaseRecord;
  runs: Run[];
}

/** Stored runs that are ready to be graded again. Nothing has been written or paid for. */
export interface Regrading {
  root: string;
  skillFile: string;
  stored: Evaluation;
  cases: RegradedCase[];
  /** The cases that the runs cannot stand for: new ones, and those whose task has changed. */
  leftOut: string[];
  judge?: Adviser;
}

export function prepareRegrading(
  stored: Evaluation,
  written: Case[],
  { root, skillFile, judge }: Pick<Regrading, 'root' | 'skillFile' | 'judge'>,
): Regrading {
  const records = caseRecords({ cases: written, skillFile }, judge !== undefined, stored.runner);
  const cases = written.flatMap((each, index): RegradedCase[] => {
    const [now, before] = [records[index], stored.cases.find(({ id }) => id === each.id)];
    if (!now || !before || !isRegradable(before, each)) return [];
    // A simulated user has had its say, so no model is needed to play it.
    const asRun = caseUnder(each, stored.runner, true);
    const grading =
      now.blockingKeys && !asRun.blockingKeys ? (asRun.checks.length > 0 ? 'checks' : 'none') : now.grading;
    const runs = stored.runs.filter(({ caseId }) => caseId === each.id);
    return grading === 'none' ? [] : [{ each: asRun, now: { ...now, grading, blockingKeys: undefined }, before, runs }];
  });
  const leftOut = written.map(({ id }) => id).filter((id) => !cases.some(({ each }) => each.id === id));
  return { root, skillFile, stored, cases, leftOut, judge };
}

const hasSameJudge = ({ stored, judge }: Regrading): boolean => isSame(stored.judge, judge?.identity);

/** Whether a case's stored grades stand as they are. */
function isUnchanged({ now, before }: RegradedCase, regrading: Regrading): boolean {
  return (
    now.hash === before.hash && now.grading === before.grading && (now.grading === 'checks' || hasSameJudge(regrading))
  );
}

function earlierChecks({ now, before }: RegradedCase, run: Run): (Grade | undefined)[] {
  const grades = run.grades.filter(({ by }) => by === 'check');
  return (now.checkHashes ?? []).map((hash) => grades[before.checkHashes?.indexOf(hash) ?? -1]);
}

/** The judge's grades for the assertions that it has already been asked, with the same expected output. */
function earlierAssertions({ each, before }: RegradedCase, run: Run, regrading: Regrading): (Grade | undefined)[] {
  const stand = hasSameJudge(regrading) && each.expected === before.expected;
  return each.assertions.map((assertion) => {
    const grade = stand && run.grades.find(({ by, text }) => by === 'judge' && text === assertionText(assertion));
    return grade ? reweighted(grade, assertion) : undefined;
  });
}

/** What the user must agree to: the questions to the judge, and the commands that run. */
export function regradingWork(regrading: Regrading): Work {
  const changed = regrading.cases.filter((one) => !isUnchanged(one, regrading));
  const questions = (one: RegradedCase): number => {
    if (one.now.grading === 'panel') return Math.ceil((one.runs.length * regrading.stored.panelSize) / 2);
    const asks = (run: Run): boolean =>
      run.end.kind === 'answered' && earlierAssertions(one, run, regrading).includes(undefined);
    return one.now.grading === 'judge' ? one.runs.filter(asks).length : 0;
  };
  const withCommands = changed.filter(({ each }) => each.checks.some(({ type }) => type === 'command'));
  return {
    cases: regrading.cases.length,
    runs: 0,
    judgeCalls: sum(changed.map(questions)),
    ...skippedIn(regrading.cases.map(({ now }) => now)),
    commands: commandsOf(withCommands.map(({ each }) => ({ ...each, setup: undefined }))),
  };
}

type Context = Pick<RunContext, 'settings' | 'budget' | 'conversation'> & { related: RelatedSkills };

/** Grades one run of a changed case, or both runs of a pair. */
function graderFor(
  regrading: Regrading,
  { budget }: Context,
): (one: RegradedCase, run: Run, signal: AbortSignal) => Promise<Run[]> {
  const { root, stored, judge } = regrading;
  const keptFiles = keptFilesOf(root);
  const grader = judge && new ModelGrader(judge, stored.panelSize, budget, keptFiles);
  const cleared = (run: Run): Run => ({ ...run, grades: [], gradingError: undefined });
  return async (one, run, signal) => {
    const { each, now, runs } = one;
    if (now.grading === 'panel' && grader) {
      const partner = runs.find((other) => slotKey(other) === slotKey(partnerOf(run)));
      if (run.arm !== 'with' || !partner) return [];
      return grader.gradePair(each, { with: cleared(run), without: cleared(partner) }, signal);
    }
    if (run.end.kind !== 'answered') return [withOutcome(cleared(run), now.grading)];
    const limits = { keptFiles, timeoutMs: stored.timeoutMs, signal };
    const checks = await checkStoredRun(run, each, earlierChecks(one, run), limits);
    const checked = withOutcome({ ...run, ...checks }, now.grading);
    if (checked.outcome !== 'ungraded' || !grader) return [checked];
    const earlier = earlierAssertions(one, run, regrading);
    const assertions = each.assertions.filter((_, index) => !earlier[index]);
    const judged =
      assertions.length > 0 ? await grader.gradeAssertions({ ...each, assertions }, checked, signal) : checked;
    if (judged.gradingError) return [judged];
    const fresh = judged.grades.slice(checked.grades.length);
    return [withGrades(judged, [...checked.grades, ...earlier.flatMap((grade) => grade ?? fresh.shift() ?? [])])];
  };
}

/** Saves the runs with their new grades as a new evaluation. The stored one is not touched. */
export async function regrade(regrading: Regrading, context: Context): Promise<Evaluation> {
  const { root, skillFile, stored, cases, leftOut, judge } = regrading;
  const { settings, budget, conversation, related } = context;
  const grade = graderFor(regrading, context);
  let needs: Need[] | undefined;
  const findNeeds = (): Need[] => {
    needs ??= skillNeeds(skillFile, related);
    return needs;
  };
  const excuse = (run: Run, one: RegradedCase): Run => {
    // A run that stood as failed was found to have no excuse, at a time when more was known of its harness.
    if (one.runs.some((earlier) => slotKey(earlier) === slotKey(run) && earlier.outcome === 'failed')) return run;
    return unmeasuredIfUnmet(unmeasuredIfNoTools(run, stored.runner, skillFile), findNeeds, undefined, one.each);
  };
  const runs = cases.flatMap((one) => (isUnchanged(one, regrading) ? one.runs : []));
  const due = cases.flatMap((one) => (isUnchanged(one, regrading) ? [] : one.runs.map((run) => ({ one, run }))));
  let done = 0;
  const limits = { concurrency: settings.concurrency, budget, conversation };
  const cap = await runConcurrently(due, limits, async ({ one, run }, signal) => {
    const graded = await grade(one, run, signal);
    runs.push(...graded.map((each) => excuse(each, one)));
    conversation.progress({ message: t('Grading again', '正在重新评分'), done: ++done, total: due.length });
  });
  if (cap) {
    throw new UserError(
      t(
        'The cap on time or cost was reached before every run was graded, so nothing was saved. Raise it.',
        '尚未为所有运行评分就达到了时间或费用上限，因此没有保存任何内容。请提高上限。',
      ),
    );
  }
  const startedAt = new Date().toISOString();
  const records = cases.map(({ now }) => now);
  const evaluation: Evaluation = {
    ...stored,
    id: newId(startedAt),
    regraded: { from: stored.id, leftOut },
    cases: records,
    casesHash: hashOf(records.map(({ hash }) => hash).sort()),
    judge: records.some(({ grading }) => grading !== 'checks') ? judge?.identity : undefined,
    startedAt,
    finishedAt: startedAt,
    runs: sortRuns(runs, { cases: records }),
  };
  saveEvaluation(root, evaluation);
  return evaluation;
}
