import type { Drill, NotDrilled, Rule } from '../../evaluation/drills/drill';
import { findDrills } from '../../evaluation/drills/find';
import { type DrillResult, drillResult, outcomeOf, runsOf } from '../../evaluation/drills/results';
import { loadDrillFile, recordsOf } from '../../evaluation/drills/stored';
import { skillName, skillText } from '../../evaluation/planning/skill';
import type { Evaluation } from '../../evaluation/records/evaluation';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { drillsPage } from '../../reports/drills/html';
import { type DrillMark, type DrillView, markOf, notRunYet } from '../../reports/drills/wording';
import { type ParsedSkill, parseSkill } from '../../rubric/parsed-skill';
import { snapshotOf } from '../../workspace/snapshot';
import { resolveSkill, type SkillLocation, type SkillRequest } from '../evaluation/stored';

export function parseSkillAt({ skillFile }: SkillLocation, text: string = skillText(skillFile)): ParsedSkill {
  return parseSkill(snapshotOf(skillFile, text));
}

/** The stored results of some rules, with their runs. */
export function storedViews(
  { root, skillFile }: SkillLocation,
  parsed: ParsedSkill,
  rules: Rule[],
): (DrillView & { rule: Rule })[] {
  const { records } = loadDrillFile(skillFile);
  if (records.length === 0) return [];
  const ids = new Set(listEvaluations(root, skillFile).map(({ id }) => id));
  const loaded = new Map<string, Evaluation>();
  const load = (id: string): Evaluation | undefined => {
    if (ids.has(id) && !loaded.has(id)) loaded.set(id, loadEvaluation(root, id));
    return loaded.get(id);
  };
  return recordsOf(rules, records).flatMap(([rule, record]) => {
    const [result, evaluation] = [drillResult(rule, record, parsed, load), load(record.evaluation)];
    if (!result || !evaluation) return [];
    const runs = runsOf(evaluation, record).map((run) => ({ run, outcome: outcomeOf(run, record) }));
    const prompt = evaluation.cases.find(({ id }) => id === record.caseId)?.prompt ?? '';
    return { rule, result, runs, prompt, runner: evaluation.runner };
  });
}

/** Every failure mode and ban, in the order of the text. */
function rulesOf(parsed: ParsedSkill): (Drill | NotDrilled)[] {
  const { drills, notDrilled } = findDrills(parsed);
  return [...drills, ...notDrilled].sort((a, b) => a.start - b.start);
}

/** A failure mode or a ban, with what is known of it. */
export interface ListedDrill extends Rule, Partial<Pick<NotDrilled, 'reason' | 'isProse'>> {
  result?: DrillResult;
  mark?: DrillMark;
}

/** Every failure mode and ban, with its latest drill. `text` stands in for SKILL.md. It runs nothing. */
export function listDrills({ skill, text }: SkillRequest & { text?: string }): ListedDrill[] {
  const place = resolveSkill(skill);
  const parsed = parseSkillAt(place, text);
  const rules = rulesOf(parsed);
  const views = storedViews(place, parsed, rules);
  return rules.map((rule) => {
    const view = views.find((each) => each.rule === rule);
    const { kind, line, start, end } = rule;
    const refusal = 'reason' in rule && { reason: rule.reason, isProse: rule.isProse };
    return {
      kind,
      line,
      start,
      end,
      text: rule.text,
      ...refusal,
      ...(view && { result: view.result, mark: markOf(view) }),
    };
  });
}

/** The page of the skill's stored drills, or of those of `line`. `refused` has the reasons that the last job gave. */
export function storedDrillsPage({
  skill,
  line,
  refused = [],
}: SkillRequest & { line?: number; refused?: NotDrilled[] }): string {
  const place = resolveSkill(skill);
  const parsed = parseSkillAt(place);
  const rules: (Rule & { reason?: string })[] = rulesOf(parsed);
  const isShown = (rule: Rule): boolean => line === undefined || rule.line === line;
  const views = storedViews(place, parsed, rules).filter(({ rule }) => isShown(rule));
  const left = rules
    .filter((each) => isShown(each) && !views.some(({ rule }) => rule === each))
    .map((rule) => ({
      ...rule,
      reason: refused.find(({ text }) => text === rule.text)?.reason ?? rule.reason ?? notRunYet(),
    }));
  return drillsPage({ name: skillName(place.skillFile), views, notDrilled: left });
}
