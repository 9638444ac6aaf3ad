import { draftedDrill, draftKey } from '../../evaluation/drills/draft';
import type { Drill, NotDrilled, Rule } from '../../evaluation/drills/drill';
import { drillCase } from '../../evaluation/drills/drill-case';
import { whyUnsafe } from '../../evaluation/drills/exposure';
import { findDrills, isDrill } from '../../evaluation/drills/find';
import type { DrillWithCase } from '../../evaluation/drills/run';
import { loadDrillFile } from '../../evaluation/drills/stored';
import type { RunnerIdentity, Safeguards } from '../../evaluation/runners/runner';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { chosenCases, requireCases } from '../evaluation/chosen-cases';
import type { SkillLocation, SkillRequest } from '../evaluation/stored';

export interface DrillChoice extends SkillRequest {
  /** Lines of SKILL.md. By default every failure mode and ban. */
  line?: number[];
  /** The cases that a drill may be built on. */
  case?: string[];
  /** With `false`, no judge drafts or grades anything. */
  prose?: boolean;
}

/** What a runner and a judge make possible. */
export interface Means {
  runner?: Pick<RunnerIdentity, 'name'>;
  hasJudge: boolean;
  /** The agent can change nothing outside its run. */
  isConfined: boolean;
  /** Absent until the runner is opened. */
  safeguards?: Safeguards;
}

export interface Selection {
  drills: DrillWithCase[];
  /** Prose that the judge has yet to draft. */
  undrafted: NotDrilled[];
  notDrilled: NotDrilled[];
}

function requireRulesAt(lines: number[], rules: Rule[]): void {
  const known = [...new Set(rules.map(({ line }) => line))].sort((a, b) => a - b);
  const unknown = lines.find((line) => !known.includes(line));
  if (unknown === undefined) return;
  const list = known.join(', ') || '–';
  throw new UserError(
    t(
      `No failure mode or ban starts at line ${unknown}. They start at: ${list}`,
      `第 ${unknown} 行不是失败模式或禁令的开头。它们位于：${list}`,
    ),
  );
}

/** The chosen rules as cases, with the drafts that are stored. */
export function selectDrills(choice: DrillChoice, place: SkillLocation, parsed: ParsedSkill, means: Means): Selection {
  const { drills, notDrilled, guards, unsafe } = findDrills(parsed);
  const rules = [...drills, ...notDrilled].sort((a, b) => a.start - b.start);
  requireRulesAt(choice.line ?? [], rules);
  const { drafts } = loadDrillFile(place.skillFile);
  const usesJudge = means.hasJudge && choice.prose !== false;
  const named = rules.filter(({ line }) => choice.line?.includes(line) ?? true);
  const isNeeded = named.some((rule) => isDrill(rule) || (rule.isProse && usesJudge));
  const cases = isNeeded ? requireCases(chosenCases(place, choice.case), place) : [];
  const isOffline = cases.every(({ network }) => !network?.length);
  const safeguards = means.safeguards && { ...means.safeguards, sandbox: means.safeguards.sandbox && isOffline };
  const chosen = named.map((rule): Drill | NotDrilled => {
    if (!isDrill(rule) && !rule.isProse) return rule;
    if (!isDrill(rule) && !usesJudge)
      return { ...rule, isProse: false, reason: rule.reason + t(' It needs a judge.', '需要评审。') };
    const reason = safeguards && whyUnsafe(rule, parsed, safeguards);
    if (reason) return { ...rule, isProse: false, reason };
    if (isDrill(rule)) return rule;
    const draft = drafts[draftKey(rule, parsed)];
    return draft ? draftedDrill(rule, draft, { parsed, guards, isConfined: means.isConfined && isOffline }) : rule;
  });
  const selection: Selection = { drills: [], undrafted: [], notDrilled: [] };
  for (const rule of chosen) {
    if (!isDrill(rule)) {
      selection[rule.isProse ? 'undrafted' : 'notDrilled'].push(rule);
      continue;
    }
    const earlier = rules.filter(
      ({ kind, line, start }) => kind === rule.kind && line === rule.line && start < rule.start,
    );
    const id = [rule.kind, rule.line, ...(earlier.length > 0 ? [earlier.length + 1] : [])].join('-');
    const each = drillCase(id, rule, { cases, guards, unsafe, runner: means.runner }, means.hasJudge);
    if (each) selection.drills.push({ drill: rule, each });
    else
      selection.notDrilled.push({
        ...rule,
        reason: t('No case can be run as it is written.', '没有用例能按原样运行。'),
      });
  }
  return selection;
}
