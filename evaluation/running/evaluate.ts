import { basename } from 'node:path';
import { armNames, excerpt, outcomeName } from '../../reports/evaluation/wording';
import type { Case } from '../../workspace/cases/case';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { runChecks } from '../grading/checks/checks';
import { Grader, withOutcome } from '../grading/grader';
import { type Need, skillNeeds } from '../needs/need';
import { unmeasuredIfUnmet } from '../needs/unmet';
import { baselineHolds, isReusedBaseline } from '../planning/baseline';
import type { RunContext, Surroundings } from '../planning/design';
import { requireWithinCap } from '../planning/plan';
import { type Prepared, textsOf } from '../planning/prepare';
import { isSame } from '../planning/reuse';
import { inOrder, keyOf, partnerOf, type Slot, slotsOf } from '../planning/schedule';
import { skillRecord, withStagedSkill } from '../planning/subject';
import { surroundingsIn, withUsedSkills } from '../planning/used-skills';
import { canStopAt, stagesOf } from '../results/early-stop';
import { canHideCopies, requireNoInstalledCopy } from '../runners/hidden-copies';
import { withoutSecrets } from '../runners/secrets';
import { withLock } from '../store/lock';
import type { Arm, CaseRecord, Evaluation, EvaluationSetup, Run } from '../store/record';
import {
  evaluationFolder,
  listEvaluations,
  loadEvaluation,
  removeRun,
  runsFolder,
  saveRun,
  saveSetup,
} from '../store/store';
import { ArmTurns } from './arm-turns';
import { attempt, forbiddenPaths } from './attempt';
import { workThrough } from './pool';
import { inTaskFolder, producedFiles, uninstallSkill } from './task-folder';

/** The copies that the runs are given. */
interface Staged extends Record<Arm, string | undefined> {
  usedSkills: string[];
  turns?: ArmTurns;
}

/** One sitting of an evaluation: it makes the runs that are missing, and saves each as it ends. */
class EvaluationRun {
  private readonly setup: EvaluationSetup;
  private readonly runs: Map<string, Run>;
  private readonly grader?: Grader;
  private readonly pairsInHand = new Set<string>();
  private readonly forbidden: string[];
  private needs?: Need[];

  constructor(
    private readonly prepared: Prepared,
    private readonly context: RunContext,
    private readonly surroundings: Surroundings,
  ) {
    const { runs, ...setup } = structuredClone(prepared.evaluation);
    this.setup = setup;
    this.runs = new Map(runs.map((run) => [keyOf(run), run]));
    this.grader = context.judge && new Grader(context.judge, setup.panelSize, context.budget);
    this.forbidden = forbiddenPaths(prepared.design.skillFile, prepared.root, prepared.design.cases);
  }

  async start(staged: Staged): Promise<Evaluation> {
    const { setup, context } = this;
    await this.tryEmptyAnswers();
    this.open();
    const slots = slotsOf(setup);
    try {
      const cap = await this.inStages(async (slot, signal) => {
        if (!this.runs.has(keyOf(slot))) this.keep(await this.make(slot, staged, signal));
        await this.judge(slot, signal);
        const done = slots.length - this.openSlots().length;
        context.conversation.progress({ message: this.describe(slot), done, total: slots.length });
      });
      return this.close(cap);
    } catch (error) {
      this.close(context.conversation.signal.aborted ? 'cancel' : 'error');
      if (setup.kind === 'effect' && this.runs.size > 0) {
        const message = t(
          'The finished runs are saved: eval --resume makes the rest.',
          '已完成的运行都已保存，可用 eval --resume 完成其余部分。',
        );
        context.conversation.progress({ message });
      }
      throw error;
    }
  }

  private openSlots(): Slot[] {
    return slotsOf(this.setup).filter((slot) => (this.runs.get(keyOf(slot))?.outcome ?? 'ungraded') === 'ungraded');
  }

  /** Drops the reused baseline runs where the new ones score otherwise, and says whether it did. */
  private dropChangedBaseline(): boolean {
    const runs = [...this.runs.values()];
    if (baselineHolds({ ...this.setup, runs })) return false;
    this.setup.fresh = true;
    saveSetup(this.prepared.root, this.setup);
    const paired = this.setup.cases.filter(({ grading }) => grading === 'panel').map(({ id }) => id);
    for (const run of runs.filter(isReusedBaseline)) {
      // A panel's grade was relative to the run that goes.
      const partner = paired.includes(run.caseId) && this.runs.get(keyOf(partnerOf(run)));
      if (partner) this.keep(withOutcome({ ...partner, grades: [], gradingError: undefined }, 'panel'));
      this.pairsInHand.delete(keyOf(partnerOf(run)));
      removeRun(this.prepared.root, this.setup.id, run);
      this.runs.delete(keyOf(run));
    }
    const message = t(
      'The stored baseline runs score otherwise than new ones, so they are made anew.',
      '已保存的基线运行与新运行的得分不一致，因此重新运行。',
    );
    this.context.conversation.progress({ message });
    return true;
  }

  /** Works through the open slots, and leaves out the rest once an interim analysis has a verdict. */
  private async inStages(
    work: (slot: Slot, signal: AbortSignal) => Promise<void>,
  ): Promise<'time' | 'cost' | undefined> {
    let reached = 0;
    for (const stage of stagesOf(this.setup)) {
      if (reached > 0 && canStopAt({ ...this.setup, runs: [...this.runs.values()] }, reached))
        return this.stopAt(reached);
      do {
        const open = this.openSlots().filter(({ number }) => number <= stage);
        const cap = await workThrough(open, this.context, work);
        if (cap) return cap;
      } while (this.dropChangedBaseline());
      reached = stage;
    }
    return undefined;
  }

  /** The runs beyond it are copies of reused ones. */
  private stopAt(runsPerCase: number): undefined {
    this.setup.runsPerCase = runsPerCase;
    for (const [key, run] of this.runs) {
      if (run.number <= runsPerCase) continue;
      removeRun(this.prepared.root, this.setup.id, run);
      this.runs.delete(key);
    }
  }

  /** Brings the store into line with what was prepared. */
  private open(): void {
    const { root, design } = this.prepared;
    const { id } = this.setup;
    const isStored = listEvaluations(root, design.skillFile).some((setup) => setup.id === id);
    const stored = new Map((isStored ? loadEvaluation(root, id).runs : []).map((run) => [keyOf(run), run]));
    saveSetup(root, this.setup);
    for (const [key, run] of this.runs) if (!isSame(stored.get(key), run)) saveRun(root, id, run);
    for (const [key, run] of stored) {
      if (this.runs.has(key)) continue;
      // Another process may have made it while this one waited for a yes.
      if (run.outcome === 'errored' || run.outcome === 'discarded') removeRun(root, id, run);
      else this.runs.set(key, run);
    }
  }

  private close(stoppedBy: EvaluationSetup['stoppedBy']): Evaluation {
    const ending = stoppedBy
      ? { state: 'stopped' as const, stoppedBy }
      : { state: 'finished' as const, finishedAt: new Date().toISOString() };
    const setup = { ...this.setup, ...ending };
    saveSetup(this.prepared.root, setup);
    return { ...setup, runs: inOrder(this.runs.values(), setup) };
  }

  private keep(graded: Run): void {
    const needs = (): Need[] => {
      this.needs ??= skillNeeds(this.prepared.design.skillFile, this.surroundings);
      return this.needs;
    };
    const run = unmeasuredIfUnmet(graded, needs, this.context.shell);
    saveRun(this.prepared.root, this.setup.id, run);
    this.runs.set(keyOf(run), run);
  }

  private caseOf(id: string): { each: Case; record: CaseRecord } {
    const each = this.prepared.design.cases.find((candidate) => candidate.id === id);
    const record = this.setup.cases.find((candidate) => candidate.id === id);
    if (!each || !record) throw new Error(`Case ${id} is not in this evaluation.`);
    return { each, record };
  }

  /** Also finds a check whose program is missing, before any run is paid for. */
  private async tryEmptyAnswers(): Promise<void> {
    const { timeoutMs, cases } = this.setup;
    const { signal } = this.context.conversation;
    for (const record of cases) {
      const { each } = this.caseOf(record.id);
      if (each.checks.length === 0 || record.passesEmpty !== undefined) continue;
      const { grades, gradingError } = await inTaskFolder(each.files, (folder) =>
        runChecks(each, { folder, answer: '', timeoutMs, signal }),
      );
      record.passesEmpty = record.grading === 'checks' && !gradingError && grades.every(({ passed }) => passed);
    }
  }

  private make(slot: Slot, staged: Staged, signal: AbortSignal): Promise<Run> {
    const { each, record } = this.caseOf(slot.caseId);
    const { timeoutMs, maxTurns, skill } = this.setup;
    const forbidden = this.forbidden.concat(staged[partnerOf(slot).arm] ?? []);
    const { usedSkills, turns } = staged;
    const skills = { skillName: skill.name, skillFolder: staged[slot.arm], usedSkills, copies: this.surroundings };
    const request = { ...skills, prompt: each.prompt, network: each.network, forbidden, timeoutMs, maxTurns, signal };
    const run = (): Promise<Run> =>
      attempt(request, each.files, this.context, async (output, folder) => {
        for (const name of [skill.name, ...usedSkills.map((used) => basename(used))])
          await uninstallSkill(folder, name);
        const files = await producedFiles(folder, each.files);
        const aftermath = { folder, answer: output.answer, timeoutMs, signal };
        const checked = output.end.kind === 'answered' ? await runChecks(each, aftermath) : { grades: [] };
        const answer = withoutSecrets(output.answer);
        return withOutcome({ ...slot, outcome: 'ungraded', ...checked, ...output, answer, files }, record.grading);
      });
    return turns ? turns.during(slot.arm, run) : run();
  }

  private async judge(slot: Slot, signal: AbortSignal): Promise<void> {
    const { each, record } = this.caseOf(slot.caseId);
    const [run, partner] = [this.runs.get(keyOf(slot)), this.runs.get(keyOf(partnerOf(slot)))];
    if (!this.grader || !run) return;
    if (record.grading === 'judge' && run.outcome === 'ungraded') this.keep(await this.grader.alone(each, run, signal));
    const pairKey = keyOf({ ...slot, arm: 'with' });
    if (record.grading !== 'panel' || !partner || this.pairsInHand.has(pairKey)) return;
    this.pairsInHand.add(pairKey);
    const pair = slot.arm === 'with' ? { with: run, without: partner } : { with: partner, without: run };
    for (const judged of await this.grader.inPair(each, pair, signal)) this.keep(judged);
  }

  private describe(slot: Slot): string {
    const [id, arm] = [excerpt(slot.caseId, 40), armNames(this.setup.kind)[slot.arm]];
    const outcome = outcomeName(this.runs.get(keyOf(slot))?.outcome ?? 'ungraded');
    return t(
      `Case ${id} · ${arm} · run ${slot.number}: ${outcome}`,
      `用例 ${id} · ${arm} · 第 ${slot.number} 次：${outcome}`,
    );
  }
}

/**
 * Makes a prepared evaluation's runs. At a cap it returns the evaluation as `stopped`; at a cancellation or a fatal
 * error it rejects. Either way all that had finished is saved.
 */
export async function execute(prepared: Prepared, context: RunContext): Promise<Evaluation> {
  const { design, root, evaluation, plan } = prepared;
  const texts = textsOf(design.contrast);
  requireWithinCap(plan);
  if (skillRecord(design.skillFile, texts.with).hash !== evaluation.skill.hash) {
    throw new UserError(
      t('The skill has changed since the runs were planned. Start again.', '计划运行之后技能已更改，请重新开始。'),
    );
  }
  const { skillFile } = design;
  const surroundings = surroundingsIn(context, skillFile);
  const seesCopies =
    context.runner.identity.name === 'command' && texts.without === undefined && !(await canHideCopies());
  if (seesCopies) requireNoInstalledCopy(surroundings.installedCopies);
  runsFolder(root);
  const run = new EvaluationRun(prepared, context, surroundings);
  const start = (tried: string, without?: string): Promise<Evaluation> =>
    withUsedSkills(skillFile, surroundings, (usedSkills) =>
      run.start({ with: tried, without, usedSkills, turns: seesCopies ? new ArmTurns(tried) : undefined }),
    );
  return withLock(evaluationFolder(root, evaluation.id), () =>
    withStagedSkill(skillFile, texts.with, (tried) =>
      texts.without === undefined
        ? start(tried)
        : withStagedSkill(skillFile, texts.without, (other) => start(tried, other)),
    ),
  );
}
