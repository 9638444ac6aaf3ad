import { dirname } from 'node:path';
import type { RunContext } from '../../evaluation/engine/context';
import { isControl } from '../../evaluation/engine/reuse';
import { outputText } from '../../evaluation/grading/judging/material';
import { describeMismatch, isSameQuestion } from '../../evaluation/planning/matching';
import { commandsOf, hostsOf, judgeCallsOf } from '../../evaluation/planning/plan';
import { caseRecords, newSetup } from '../../evaluation/planning/setup';
import type { Evaluation, Run } from '../../evaluation/records/evaluation';
import { isMeasured, slotsOf } from '../../evaluation/records/slots';
import { actionableVerdict } from '../../evaluation/results/caveat';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { regressionsText } from '../../evaluation/results/wording';
import { keptFilesOf, listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { sourceOf } from '../../library/record-evaluation';
import type { Case } from '../../workspace/cases/case';
import { readSkillFiles } from '../../workspace/content/skill-files';
import { casesHash, hashOf } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { changesOf, reversed, withChanges } from '../files/changes';
import { leastRuns } from '../gate/error-rate';
import { caseTextsOf } from '../gate/guarded';
import { candidateKey } from '../gate/objections';
import { currentText, type Evidence, keptEdit } from '../record';
import type { Cost, Metric, Practice, Scope, Session } from '../session';
import { promptKey, type Split } from '../split';
import { countPanel, pairsFor } from './panel';
import { architectureOf } from './scores';
import { finishEvaluation, whyWithheld } from './stored-evaluation';

function evidenceOf(result: Result): Evidence {
  const { difference, confidence, p, withheld, caveat, cases } = result;
  // Drop this warning, because the loop divides its own error rate among its repeated analyses.
  const warnings = result.warnings.filter(({ code }) => code !== 'repeated-look');
  return {
    ...actionableVerdict(result),
    difference,
    confidence,
    p: p.helps,
    with: result.with,
    without: result.without,
    withheld: withheld && whyWithheld(result),
    regressed: result.regressions && regressionsText(result.regressions),
    source: sourceOf(result) === 'check' ? 'check' : 'judge',
    cases: cases.map((each) => ({ id: each.id, with: each.with, without: each.without })),
    warnings: withheld
      ? []
      : [...(caveat?.code === 'limit' ? [caveat] : []), ...warnings].map(({ message }) => message),
  };
}

/** Evaluates the current text with and without the skill, reusing the author's own evaluation of it if there is one. */
async function effectOf(session: Session, cases: Case[]): Promise<Evaluation> {
  const { loop, context, workFile, location, fresh } = session;
  const key = candidateKey(keptEdit(loop));
  const question = { experiment: { kind: 'effect' as const }, cases, runsPerCase: leastRuns(context), fresh };
  const wanted = newSetup({ ...question, skillFile: workFile }, context);
  const alike = listEvaluations(location.root, workFile).find(
    (other) =>
      other.state === 'finished' && !other.shard && isSameQuestion(other, wanted) && !describeMismatch(other, wanted),
  );
  const evaluation = await finishEvaluation(session, question, {
    id: loop.effects[key] ?? (fresh ? undefined : alike?.id),
    note: (id) => Object.assign(loop.effects, { [key]: id }),
  });
  const result = summarize(evaluation);
  if (result.withheld) throw new UserError(whyWithheld(result));
  return evaluation;
}

function practiceOf(run: Run, { prompt }: Case): Practice {
  const unread = run.delivery === 'not-triggered';
  const faults = [
    ...(unread ? ['The agent never opened the skill.'] : []),
    ...(run.end.kind === 'exhausted' ? [`The agent ran out of ${run.end.limit}.`] : []),
    ...run.grades.filter(({ passed }) => !passed).map(({ text, evidence }) => `Failed: ${text} (${evidence})`),
  ];
  return { task: prompt, output: outputText(run), passed: run.outcome === 'passed', unread, faults, run };
}

export function caseMetric(all: Case[], { learning, heldOut }: Split<Case>, skillFile: string): Metric {
  const casesIn = (scope: Scope): Case[] => (scope === 'all' ? all : heldOut);
  const costOf = ({ judge, runner, settings }: RunContext, runsPerCase: number, scope: Scope): Cost => {
    const cases = caseRecords({ cases: casesIn(scope), skillFile }, judge !== undefined, runner.identity);
    const slots = slotsOf({ cases, runsPerCase });
    return { runs: slots.length, judgeCalls: judgeCallsOf(slots, { cases, panelSize: settings.panelSize }) };
  };
  // Measure each text once, or the ledger would get the same settlement at every step.
  const effects = new Map<string, Evaluation>();
  const effect = async (session: Session): Promise<Evaluation> => {
    const key = candidateKey(keptEdit(session.loop));
    const evaluation = effects.get(key) ?? (await effectOf(session, all));
    effects.set(key, evaluation);
    return evaluation;
  };
  const ids = (cases: Case[]): string[] => cases.map(({ id }) => id);
  return {
    split: {
      setup: hashOf([casesHash(all), ids(all), ids(heldOut)]),
      learning: ids(learning),
      heldOut: ids(heldOut),
      seen: learning.map(promptKey),
    },
    guarded: all.map(caseTextsOf),
    commands: commandsOf(all),
    hosts: hostsOf(all),
    size: (scope) => casesIn(scope).length,
    async measure(session) {
      const message = t('Running the cases with and without the skill', '正在有、无技能两种情况下运行用例');
      session.context.conversation.progress({ message });
      const { effectScore } = summarize(await effect(session));
      return { effect: effectScore, architecture: await architectureOf(session, currentText(session.loop)) };
    },
    async practise(session) {
      const { runs } = await effect(session);
      return runs.flatMap((run) => {
        const each = run.arm === 'with' && isMeasured(run) && learning.find(({ id }) => id === run.caseId);
        return each ? practiceOf(run, each) : [];
      });
    },
    async compare(session, trial, edit, scope) {
      const [files, changes] = [readSkillFiles(dirname(session.workFile)), changesOf(edit)];
      const [current, candidate] = [withChanges(files, reversed(changes)), withChanges(files, changes)];
      const { level, runsPerCase } = trial;
      const experiment = { kind: 'edit' as const, current, candidate, label: session.loop.branch };
      const slot = { id: trial.evaluation, note: (id: string) => Object.assign(trial, { evaluation: id }) };
      const question = { experiment, cases: casesIn(scope), level, runsPerCase };
      return evidenceOf(summarize(await finishEvaluation(session, question, slot)));
    },
    askPanel: ({ location, context }, { evaluation = '' }, judge) =>
      countPanel(loadEvaluation(location.root, evaluation).runs, heldOut, judge, context, keptFilesOf(location.root)),
    costs: {
      measure(context, isFirst) {
        const { runs, judgeCalls } = costOf(context, leastRuns(context), 'all');
        // After the first measurement, most runs without the skill can be reused.
        const slots = slotsOf({
          cases: caseRecords({ cases: all, skillFile }, Boolean(context.judge), context.runner.identity),
          runsPerCase: leastRuns(context),
        });
        const anew = slots.filter((slot) => slot.arm === 'with' || isControl(slot)).length;
        return { runs: isFirst ? runs : anew, judgeCalls: judgeCalls + context.settings.panelSize };
      },
      practise: () => ({ runs: 0, judgeCalls: 0 }),
      compare: costOf,
      panel: ({ judge, settings }) => ({
        runs: 0,
        judgeCalls: judge ? pairsFor(heldOut.length) * settings.panelSize : 0,
      }),
    },
  };
}
