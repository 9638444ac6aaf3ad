import { dirname } from 'node:path';
import { tokenCost } from '../../rubric/focus/token-cost';
import { positionsIn } from '../../rubric/lines';
import { parseSkill } from '../../rubric/parsed-skill';
import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { snapshotOf } from '../../workspace/snapshot';
import { sum } from '../../workspace/sum';
import { UserError } from '../../workspace/user-error';
import type { RunContext } from '../engine/context';
import { planRuns } from '../engine/estimate';
import { execute } from '../engine/execute';
import { type PreparedEvaluation, prepare, prepareResume } from '../engine/prepare';
import { LEVEL, MAX_ANALYSES } from '../planning/analyses';
import type { EvaluationDesign } from '../planning/design';
import { isSame, isSameQuestion } from '../planning/matching';
import { commandsOf, hostsOf, judgeCallsOf, type Plan } from '../planning/plan';
import { newSetup } from '../planning/setup';
import { skillText } from '../planning/skill';
import type { Evaluation } from '../records/evaluation';
import { slotKey, slotsOf } from '../records/slots';
import { actionableVerdict } from '../results/caveat';
import type { GuardedComparison } from '../results/compare-samples';
import type { Result } from '../results/result';
import { listEvaluations, loadEvaluation } from '../store/store';

/** A heading with all that is under it. */
export interface SkillSection {
  title: string;
  /** The heading's line, counted from 1. */
  line: number;
  depth: number;
  tokens: number;
  /** The text of SKILL.md without this section. */
  remainder: string;
}

/** The whole skill set against the skill without one section: `helps` means that the section does. */
export interface SectionResult
  extends Pick<SkillSection, 'title' | 'line' | 'tokens'>,
    Omit<GuardedComparison, 'p'>,
    Pick<Result, 'with' | 'without' | 'withheld' | 'runner'> {
  /** The id under which its runs are stored. */
  evaluation: string;
}

/** What `skillgauge sections --format json` prints. */
export interface SectionStudy {
  sections: SectionResult[];
}

export interface SectionDesign {
  skillFile: string;
  sections: SkillSection[];
  cases: Case[];
  runsPerCase: number;
  /** Measure again what has been measured before. */
  fresh?: boolean;
}

export function sectionsOf(skillFile: string): SkillSection[] {
  const text = skillText(skillFile);
  const positionOf = positionsIn(text);
  return tokenCost(parseSkill(snapshotOf(skillFile, text))).sections.map(({ section, tokens }) => ({
    title: section.title,
    line: positionOf(section.start).line,
    depth: section.depth,
    tokens,
    remainder: text.slice(0, section.start) + text.slice(section.end),
  }));
}

/** The sections with these titles; by default the main ones, which are those of the first depth that has several. */
export function chooseSections(skillFile: string, titles: string[]): SkillSection[] {
  const all = sectionsOf(skillFile);
  if (all.length === 0) {
    throw new UserError(
      t('The skill has no headings, so no section can be removed.', '该技能没有标题，没有可去掉的章节。'),
    );
  }
  const plain = (title: string): string => title.replace(/^#+/, '').trim().normalize().toLowerCase();
  const unknown = titles.find((title) => !all.some((section) => plain(section.title) === plain(title)));
  if (unknown !== undefined) {
    const known = all.map(({ title }) => `"${title}"`).join(', ');
    throw new UserError(
      t(`There is no section "${unknown}". There are: ${known}.`, `没有“${unknown}”一节。现有：${known}。`),
    );
  }
  if (titles.length > 0) return all.filter(({ title }) => titles.map(plain).includes(plain(title)));
  const levels = [1, 2, 3, 4, 5, 6].map((depth) => all.filter((section) => section.depth === depth));
  return levels.find((level) => level.length > 1) ?? all.slice(-1);
}

/** A section's evaluation: the stored one where it asks the same thing, so that a study that was cut short goes on. */
function prepareSection(
  study: SectionDesign,
  section: SkillSection,
  context: RunContext,
  withArmFrom?: string,
): PreparedEvaluation {
  const { skillFile, sections, cases, runsPerCase, fresh } = study;
  const design: EvaluationDesign = {
    skillFile,
    experiment: { kind: 'section', remainder: section.remainder, label: section.title },
    cases,
    runsPerCase,
    // The sections share the error rate that an evaluation spreads over its analyses.
    level: Math.min(LEVEL, (LEVEL * MAX_ANALYSES) / sections.length),
    withArmFrom,
  };
  const [root, setup] = [projectRoot(dirname(skillFile)), newSetup(design, context)];
  const stored = (fresh ? [] : listEvaluations(root, skillFile)).find(
    (other) =>
      isSameQuestion(other, setup) &&
      isSame(
        [other.judge, other.runsPerCase, other.level, other.scoring],
        [setup.judge, runsPerCase, setup.level, setup.scoring],
      ),
  );
  return stored ? prepareResume(design, loadEvaluation(root, stored.id), context) : prepare(design, context);
}

export function planSections(study: SectionDesign, context: RunContext): Plan {
  const shares = study.sections.map((section, index) => {
    const { evaluation } = prepareSection(study, section, context);
    const made = new Set(evaluation.runs.map(slotKey));
    const slots = slotsOf(evaluation).filter((slot) => !made.has(slotKey(slot)));
    const isPaired = (id: string): boolean => evaluation.cases.some((c) => c.id === id && c.grading === 'panel');
    const own = slots.filter(({ arm }) => index === 0 || arm === 'without');
    const judged = slots.filter((slot) => own.includes(slot) || isPaired(slot.caseId));
    return { runs: own.length, judgeCalls: judgeCallsOf(judged, evaluation) };
  });
  const work = {
    cases: study.cases.length,
    commands: commandsOf(study.cases),
    hosts: hostsOf(study.cases),
    runsPerCase: study.runsPerCase,
    runs: sum(shares.map(({ runs }) => runs)),
    judgeCalls: sum(shares.map(({ judgeCalls }) => judgeCalls)),
  };
  return planRuns(work, projectRoot(dirname(study.skillFile)), context, study.skillFile);
}

/** Evaluates one section after another. The whole skill is run once, and all are set against those runs. */
export async function* evaluateSections(
  study: SectionDesign,
  context: RunContext,
): AsyncGenerator<{ section: SkillSection; evaluation: Evaluation }> {
  let first: string | undefined;
  for (const section of study.sections) {
    context.conversation.progress({ message: t(`Without "${section.title}"`, `去掉“${section.title}”`) });
    const evaluation = await execute(prepareSection(study, section, context, first), context);
    yield { section, evaluation };
    if (evaluation.state !== 'finished') return;
    first ??= evaluation.id;
  }
}

export function sectionResult(
  { title, line, tokens }: Pick<SkillSection, 'title' | 'line' | 'tokens'>,
  result: Result,
): SectionResult {
  const { difference, confidence, regressions, withheld, runner, id } = result;
  const tallies = { with: result.with, without: result.without };
  return {
    title,
    line,
    tokens,
    ...actionableVerdict(result),
    difference,
    confidence,
    regressions,
    ...tallies,
    withheld,
    runner,
    evaluation: id,
  };
}
