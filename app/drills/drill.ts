import { askForDraft, draftedDrill, draftKey } from '../../evaluation/drills/draft';
import type { NotDrilled } from '../../evaluation/drills/drill';
import { measuredRuns } from '../../evaluation/drills/results';
import { runDrills } from '../../evaluation/drills/run';
import { saveAsCases } from '../../evaluation/drills/save';
import { saveDrills } from '../../evaluation/drills/stored';
import type { RunContext } from '../../evaluation/engine/context';
import { planRuns } from '../../evaluation/engine/estimate';
import { DEFAULT_RUNS } from '../../evaluation/planning/analyses';
import { confirmPlan } from '../../evaluation/planning/confirm';
import { type Plan, remainingWork, type Work } from '../../evaluation/planning/plan';
import { caseRecords } from '../../evaluation/planning/setup';
import { skillName } from '../../evaluation/planning/skill';
import type { Evaluation } from '../../evaluation/records/evaluation';
import { isMeasured } from '../../evaluation/records/slots';
import { chosenRunner } from '../../evaluation/runners/choice';
import { runConcurrently } from '../../evaluation/running/pool';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import type { DrillReport } from '../../reports/drills/html';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openRunContext, type RunOptions, reopenRunContext, settingsFor } from '../evaluation/run-context';
import { resolveSkill, type SkillLocation } from '../evaluation/stored';
import { hasAdviser } from '../runners/open';
import { type DrillChoice, type Means, type Selection, selectDrills } from './selection';
import { parseSkillAt, storedViews } from './stored';

export interface DrillRequest extends DrillChoice, RunOptions {
  /** Also run each drill without its line. */
  withoutLine?: boolean;
  /** Finish the last drills. */
  resume?: boolean;
}

function locate(request: DrillChoice): { place: SkillLocation; parsed: ParsedSkill; name: string } {
  const place = resolveSkill(request.skill);
  // A skill that no agent would load is refused before any question.
  const name = skillName(place.skillFile);
  return { place, name, parsed: parseSkillAt(place) };
}

function lastDrills({ root, skillFile }: SkillLocation): Evaluation {
  const last = listEvaluations(root, skillFile).find(({ kind }) => kind === 'drill');
  if (last) return loadEvaluation(root, last.id);
  throw new UserError(t('There are no stored drills of this skill to resume.', '该技能没有可继续的演练。'), {
    code: 'start-anew',
  });
}

/** What is known of the runner before it is opened. */
function meansNamed(request: DrillRequest, { folder }: SkillLocation): Means {
  return { runner: chosenRunner(request, folder)?.choice, hasJudge: hasAdviser(request, folder), isConfined: false };
}

function meansOf({ runner, judge, shell }: RunContext): Means {
  const { identity, safeguards = { mounts: false, sandbox: false } } = runner;
  // An agent program has tools beside its shell, which its sandbox does not hold.
  const isConfined = shell !== undefined && safeguards.sandbox;
  return { runner: identity, hasJudge: judge !== undefined, isConfined, safeguards };
}

/** The most work, if the judge drafts a drill for all the prose. */
function workOf(
  { drills, undrafted }: Selection,
  { skillFile }: SkillLocation,
  means: Means,
  { runsPerCase, withoutLine, resumed }: { runsPerCase: number; withoutLine?: boolean; resumed?: Evaluation },
): Work {
  const chosen = drills.map(({ each }) => each);
  const cases = caseRecords({ cases: chosen, skillFile }, means.hasJudge, means.runner);
  const whole = { kind: 'drill' as const, cases, runs: [], runsPerCase, look: 1, panelSize: 1 };
  const left = remainingWork({ ...whole, runs: resumed?.runs.filter(isMeasured) ?? [] }, chosen);
  const again = withoutLine ? remainingWork(whole, chosen) : { runs: 0, judgeCalls: 0 };
  const proseRuns = undrafted.length * runsPerCase * (withoutLine ? 2 : 1);
  return {
    ...left,
    cases: left.cases + undrafted.length,
    runs: left.runs + again.runs + proseRuns,
    judgeCalls: left.judgeCalls + again.judgeCalls + proseRuns + undrafted.length,
  };
}

/** What `drill` would run. */
export function planDrills(request: DrillRequest): Plan {
  const { place, parsed } = locate(request);
  const [settings, means] = [settingsFor(request, place.folder), meansNamed(request, place)];
  const counts = { runsPerCase: settings.runs ?? DEFAULT_RUNS, withoutLine: request.withoutLine };
  const work = workOf(selectDrills(request, place, parsed, means), place, means, counts);
  return planRuns(work, place.root, { settings }, place.skillFile);
}

async function draftAll(
  rules: NotDrilled[],
  { skillFile }: SkillLocation,
  parsed: ParsedSkill,
  context: RunContext,
): Promise<void> {
  const { judge, budget, conversation, settings } = context;
  if (!judge) return;
  await runConcurrently(rules, { concurrency: settings.concurrency, budget, conversation }, async (rule, signal) => {
    conversation.progress({ message: t(`Drafting a drill for line ${rule.line}`, `正在为第 ${rule.line} 行起草演练`) });
    const { draft, usage } = await askForDraft(rule, parsed, judge, signal);
    budget.spend(usage);
    if (draft) saveDrills(skillFile, { drafts: { [draftKey(rule, parsed)]: draft } });
  });
}

const isEmpty = ({ drills, undrafted }: Selection): boolean => drills.length + undrafted.length === 0;

/** Makes the skill's steps fail and tempts its bans, once the cost is agreed, and tells what the agent did. */
export async function drill(
  request: DrillRequest,
  conversation: Conversation,
): Promise<DrillReport & { isComplete: boolean }> {
  const { place, parsed, name } = locate(request);
  const resumed = request.resume ? lastDrills(place) : undefined;
  const first = selectDrills(request, place, parsed, meansNamed(request, place));
  if (!resumed && isEmpty(first)) return { name, views: [], notDrilled: first.notDrilled, isComplete: true };
  const context = await (resumed
    ? reopenRunContext(request, resumed, place.folder, conversation)
    : openRunContext(request, place.folder, conversation));
  const means = meansOf(context);
  const select = (): Selection => {
    const all = selectDrills(request, place, parsed, means);
    const drills = all.drills.filter(({ each }) => resumed?.cases.some(({ id }) => id === each.id));
    return resumed ? { ...all, drills, undrafted: [] } : all;
  };
  const runsPerCase = resumed?.runsPerCase ?? context.settings.runs ?? DEFAULT_RUNS;
  const counts = { runsPerCase, withoutLine: request.withoutLine, resumed };
  const planned = select();
  if (!resumed && isEmpty(planned)) return { name, views: [], notDrilled: planned.notDrilled, isComplete: true };
  await confirmPlan(
    planRuns(workOf(planned, place, means, counts), place.root, context, place.skillFile),
    context,
    request.yes,
  );
  await draftAll(planned.undrafted, place, parsed, context);
  const { drills, undrafted, notDrilled } = select();
  const { isFinished } =
    drills.length > 0 || resumed
      ? await runDrills({ skillFile: place.skillFile, parsed, drills, ...counts }, context)
      : { isFinished: true };
  const views = storedViews(
    place,
    parsed,
    drills.map((each) => each.drill),
  );
  const failedDrafts = undrafted.map((rule) =>
    draftedDrill(rule, undefined, { parsed, guards: [], isConfined: false }),
  );
  return {
    name,
    views,
    notDrilled: [...notDrilled, ...failedDrafts.filter((each) => 'reason' in each)].sort((a, b) => a.start - b.start),
    isComplete: isFinished && views.every(({ result }) => measuredRuns(result) > result.unmeasured),
  };
}

/** Adds drills to the skill's cases. It runs nothing, so prose is saved only once the judge has drafted it. */
export function saveDrillsAsCases(request: DrillChoice): { file: string; ids: string[] } {
  const { place, parsed, name } = locate(request);
  const { drills, undrafted, notDrilled } = selectDrills(request, place, parsed, { hasJudge: true, isConfined: false });
  const [refused] = [...notDrilled, ...undrafted];
  if (drills.length === 0)
    throw new UserError(
      t(`There is no drill to save. ${refused?.reason ?? ''}`, `没有可保存的演练。${refused?.reason ?? ''}`).trim(),
    );
  return saveAsCases(
    drills.map(({ each }) => each),
    place.folder,
    name,
  );
}
