import type { ParsedSkill } from '../../rubric/parsed-skill';
import { type Case, isScriptMock } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import type { RunContext } from '../engine/context';
import { execute } from '../engine/execute';
import { prepare, prepareResume } from '../engine/prepare';
import type { EvaluationDesign } from '../planning/design';
import { isSameQuestion } from '../planning/matching';
import type { Evaluation } from '../records/evaluation';
import { listEvaluations, loadEvaluation } from '../store/store';
import type { Drill, Rule } from './drill';
import { type DrillRecord, saveDrills, scriptsHash } from './stored';

/** A drill, and the case that carries it out. */
export interface DrillWithCase {
  drill: Drill;
  each: Case;
}

export interface DrillDesign {
  skillFile: string;
  parsed: ParsedSkill;
  drills: DrillWithCase[];
  runsPerCase: number;
  /** Also run each drill without its line. */
  withoutLine?: boolean;
  /** The evaluation to go on with. */
  resumed?: Evaluation;
}

/** What is left of a line once its words are gone: a bullet, a number or a table's bars. */
const LEFTOVER = /^[\s>|*_❌🚫⛔+-]*(?:\d+[.)])?\s*$/u;

export function textWithout({ start, end }: Rule, text: string): string {
  const from = text.lastIndexOf('\n', start - 1) + 1;
  const to = text.indexOf('\n', end) + 1 || text.length;
  const rest = text.slice(from, start) + text.slice(end, to);
  return text.slice(0, from) + (LEFTOVER.test(rest) ? '' : rest) + text.slice(to);
}

function recordOf({ drill, each }: DrillWithCase, evaluation: string, parsed: ParsedSkill): DrillRecord {
  const { kind, line, text, fault, watched } = drill;
  const mocks = Object.keys(each.mocks ?? {});
  const [first] = each.checks;
  const pattern = first && 'value' in first ? first.value : undefined;
  const involved = [...(fault?.step ?? []), ...watched].map(({ mock }) => mock);
  const scripts = mocks.filter(
    (name) => isScriptMock(name) && (involved.includes(name) || text.includes(name.replace(/^.*\//, ''))),
  );
  return {
    ...{ kind, line, text, evaluation, scripts },
    scriptsHash: scriptsHash(scripts, parsed),
    caseId: each.id,
    trigger: pattern === undefined ? undefined : { pattern, mocks },
    fault: fault && { step: fault.name, exit: fault.exit, message: fault.message, lasting: fault.lasting },
  };
}

/** Runs the drills through the evaluation's engine, and says whether a cap stopped them. No status is touched. */
export async function runDrills(study: DrillDesign, context: RunContext): Promise<{ isFinished: boolean }> {
  const { skillFile, parsed, drills, runsPerCase, withoutLine, resumed } = study;
  const design: EvaluationDesign = {
    skillFile,
    experiment: { kind: 'drill' },
    cases: drills.map(({ each }) => each),
    runsPerCase,
  };
  const prepared = resumed ? prepareResume(design, resumed, context) : prepare(design, context);
  const {
    root,
    evaluation: { id },
  } = prepared;
  saveDrills(skillFile, { records: drills.map((each) => recordOf(each, id, parsed)) });
  if ((await execute(prepared, context)).state !== 'finished') return { isFinished: false };
  for (const one of withoutLine ? drills : []) {
    const label = t(`Without line ${one.drill.line}`, `去掉第 ${one.drill.line} 行`);
    const experiment = { kind: 'line' as const, remainder: textWithout(one.drill, parsed.skill.text), label };
    const removal: EvaluationDesign = { ...design, experiment, cases: [one.each], withArmFrom: id };
    const fresh = prepare(removal, context);
    const begun = listEvaluations(root, skillFile).find(
      (other) => resumed && other.startedAt >= resumed.startedAt && isSameQuestion(other, fresh.evaluation),
    );
    const next = begun ? prepareResume(removal, loadEvaluation(root, begun.id), context) : fresh;
    saveDrills(skillFile, { records: [{ ...recordOf(one, id, parsed), withoutLine: next.evaluation.id }] });
    context.conversation.progress({ message: label });
    if ((await execute(next, context)).state !== 'finished') return { isFinished: false };
  }
  return { isFinished: true };
}
