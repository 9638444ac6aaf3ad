import { planRuns } from '../../evaluation/engine/estimate';
import { DEFAULT_RUNS } from '../../evaluation/planning/analyses';
import { confirmPlan } from '../../evaluation/planning/confirm';
import type { Plan } from '../../evaluation/planning/plan';
import { skillName } from '../../evaluation/planning/skill';
import { summarize } from '../../evaluation/results/summarize';
import {
  chooseSections,
  evaluateSections,
  planSections,
  type SectionStudy,
  sectionResult,
} from '../../evaluation/studies/sections';
import { sectionsPage } from '../../reports/evaluation/sections';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { chosenCases, requireCases } from './chosen-cases';
import { dryPlan } from './dry-plan';
import { openRunContext, type RunOptions, settingsFor } from './run-context';
import { resolveSkill, type SkillLocation, type SkillRequest } from './stored';

export interface SectionsRequest extends SkillRequest, RunOptions {
  /** Titles. By default every section. */
  section?: string[];
  case?: string[];
  fresh?: boolean;
}

function designOf(request: SectionsRequest, place: SkillLocation): Parameters<typeof evaluateSections>[0] {
  // A skill that no agent would load is refused before any question.
  skillName(place.skillFile);
  return {
    skillFile: place.skillFile,
    sections: chooseSections(place.skillFile, request.section ?? []),
    cases: requireCases(chosenCases(place, request.case), place),
    // The sections share the whole skill's runs, so none of them stops early.
    runsPerCase: settingsFor(request, place.folder).runs ?? DEFAULT_RUNS,
    fresh: request.fresh,
  };
}

export async function planSectionStudy(request: SectionsRequest, conversation: Conversation): Promise<Plan> {
  const place = resolveSkill(request.skill);
  const { skillFile, sections, cases, runsPerCase } = designOf(request, place);
  const one = await dryPlan(place, cases, { ...request, plan: true, runs: runsPerCase }, conversation);
  const work = { ...one, runs: (one.runs / 2) * (sections.length + 1), judgeCalls: one.judgeCalls * sections.length };
  return planRuns(work, place.root, { settings: settingsFor(request, place.folder) }, skillFile);
}

/** Measures what each section is worth. It is not complete where a section got no verdict. */
export async function measureSections(
  request: SectionsRequest,
  conversation: Conversation,
): Promise<{ study: SectionStudy; page: string; isComplete: boolean }> {
  const place = resolveSkill(request.skill);
  const [name, design] = [skillName(place.skillFile), designOf(request, place)];
  const context = await openRunContext(request, place.folder, conversation);
  await confirmPlan(planSections(design, context), context, request.yes);
  const study: SectionStudy = { sections: [] };
  let isComplete = true;
  for await (const { section, evaluation } of evaluateSections(design, context)) {
    const result = summarize(evaluation);
    study.sections.push(sectionResult(section, result));
    if (!result.withheld) continue;
    const errors = result.warnings.find(({ code }) => code === 'errors')?.message ?? '';
    const cause = result.withheld === 'unfinished' ? t('A cap stopped it.', '因达到上限而停止。') : errors;
    conversation.notice(
      t(
        `No verdict on "${section.title}". ${cause} Run this again to go on.`,
        `“${section.title}”没有结论。${cause}再次运行即可继续。`,
      ),
    );
    isComplete = false;
  }
  return { study, page: sectionsPage(name, study), isComplete };
}
