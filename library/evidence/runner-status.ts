import { t } from '../../workspace/locale';
import type { CaveatCode } from '../../workspace/settings/evaluation';
import type { Binding, Measurement } from '../ledger/events';
import type { Trial } from './trials';

export type Status = 'verified' | 'stale' | 'harmful' | 'unverified';

export interface Effect extends Measurement {
  stale: boolean;
  /** Version 1 ran a composite skill without the skills that it uses. */
  ranAlone?: boolean;
  runner: Binding['runner'];
  /** The ledger entry, and the evaluation whose runs lie on the machine that made them. */
  entry: string;
  evaluation: string;
  at: string;
}

/** What one runner with one model has shown of a skill. */
export interface RunnerStanding extends Pick<Binding['runner'], 'name' | 'model'> {
  /** Tells it from the skill's other runners. */
  label: string;
  status: Status;
  reason: string;
  effect: Effect;
}

/** A new version of an agent, or an edit to its script, is the same runner. Version 1 did not record the command. */
function isSameRunner(a: Binding['runner'], b: Binding['runner']): boolean {
  const isSameCommand = !a.command || !b.command || a.command === b.command;
  return a.name === b.name && a.model === b.model && a.inPrompt === b.inPrompt && isSameCommand;
}

function byRunner(trials: Trial[]): Trial[][] {
  const groups: Trial[][] = [];
  for (const trial of trials) {
    const group = groups.find((each) =>
      each.every(({ binding }) => isSameRunner(binding.runner, trial.binding.runner)),
    );
    if (group) group.push(trial);
    else groups.push([trial]);
  }
  return groups;
}

function labelOf({ name, model, command, inPrompt }: Binding['runner']): string {
  return [name, model, command && `#${command}`, inPrompt && t('in the prompt', '放入提示词')]
    .filter(Boolean)
    .join(' · ');
}

const runsOf = ({ measurement }: Trial): number => measurement.with.passed + measurement.with.failed;
const isConclusive = ({ measurement }: Trial): boolean => !measurement.caveat && measurement.verdict !== 'inconclusive';

/** The latest trial decides, except that one with a caveat, or a smaller or different inconclusive one, overrides no verdict. */
function deciding(trials: Trial[]): Trial {
  return trials.reduce((standing, next) => {
    if (!isConclusive(standing) || isConclusive(next)) return next;
    const isRepeat = next.binding.runner.setup === standing.binding.runner.setup && runsOf(next) >= runsOf(standing);
    return isRepeat && !next.measurement.caveat ? next : standing;
  });
}

function caveatText(caveat: CaveatCode, on: string): string {
  return {
    limit: t(
      `A limit of the evaluation decided its result (${on}). Evaluate it with a higher one.`,
      `评估结果是由限额决定的（${on}）。请提高限额后重新评估。`,
    ),
    'never-loaded': t(
      `The agent never loaded it, so its text was not measured (${on}).`,
      `智能体从未加载它，因此没有测到它的正文（${on}）。`,
    ),
    'both-fail': t(
      `Both arms scored next to nothing, which is no evidence (${on}).`,
      `两组的得分都接近零，不构成证据（${on}）。`,
    ),
    ungraded: t(
      `Some of its cases or assertions went ungraded (${on}). The evaluation's report names them.`,
      `它的部分用例或断言没有评分（${on}），详见评估报告。`,
    ),
  }[caveat];
}

function judged({ measurement, entry, damage }: Trial, on: string): Pick<RunnerStanding, 'status' | 'reason'> {
  const { verdict, caveat } = measurement;
  const unverified = (reason: string): ReturnType<typeof judged> => ({ status: 'unverified', reason });
  if (caveat) return unverified(caveatText(caveat, on));
  if (verdict === 'hurts')
    return {
      status: 'harmful',
      reason: t(`The agent did worse with it (${on}).`, `使用它后智能体表现更差（${on}）。`),
    };
  if (verdict === 'no-effect')
    return unverified(t(`It made no difference that matters (${on}).`, `它没有带来有意义的差别（${on}）。`));
  if (verdict === 'inconclusive')
    return unverified(t(`Its evaluation was inconclusive (${on}).`, `评估没有得出结论（${on}）。`));
  if (entry.state !== 'verified')
    return unverified(t('Its evaluation was overruled in the ledger.', '它的评估结果已在账本中被推翻。'));
  if (damage) {
    const position = `${damage.file}:${damage.line}`;
    return unverified(
      t(
        `The ledger is damaged at ${position}, which may have held a later verdict. Restore that line, or evaluate the skill again.`,
        `账本在 ${position} 处已损坏，那里可能记有更晚的结论。请恢复该行，或重新评估该技能。`,
      ),
    );
  }
  return {
    status: 'verified',
    reason: t(`The agent did better with it (${on}).`, `使用它后智能体表现更好（${on}）。`),
  };
}

/** Each runner's own status. `changeSince` names what has changed since a trial, if anything has. */
export function runnerStandings(trials: Trial[], changeSince: (trial: Trial) => string | undefined): RunnerStanding[] {
  return byRunner(trials).map((own) => {
    const current = own.filter((each) => !changeSince(each));
    const trial = deciding(current.length > 0 ? current : own);
    const { binding, measurement, entry, at } = trial;
    const { runner, evaluation } = binding;
    const [change, label] = [changeSince(trial), labelOf(runner)];
    const ranAlone = (entry.prediction.v === 1 && Object.keys(binding.uses).length > 0) || undefined;
    const effect = {
      ...measurement,
      stale: Boolean(change),
      ranAlone,
      runner,
      entry: entry.prediction.id,
      evaluation,
      at,
    };
    const known = { name: runner.name, model: runner.model, label, effect };
    if (change) {
      const reason = t(`${change} changed since it was evaluated.`, `${change}在评估之后有改动。`);
      return { ...known, status: 'stale', reason };
    }
    const { status, reason } = judged(trial, label);
    const alone =
      ranAlone && status !== 'verified'
        ? t(' It was run without the skills that it uses.', '运行时未提供它所使用的技能。')
        : '';
    return { ...known, status, reason: reason + alone };
  });
}

const PRECEDENCE: Status[] = ['harmful', 'verified', 'unverified', 'stale'];

/** Picks the runner that decides the status: harm before help, current before stale, a verdict before none, then the latest. */
export function leadingRunner(runners: RunnerStanding[]): RunnerStanding | undefined {
  const doubt = ({ effect }: RunnerStanding): number => (effect.caveat ? 2 : Number(effect.verdict === 'inconclusive'));
  return runners.toSorted(
    (a, b) =>
      PRECEDENCE.indexOf(a.status) - PRECEDENCE.indexOf(b.status) ||
      doubt(a) - doubt(b) ||
      b.effect.at.localeCompare(a.effect.at),
  )[0];
}
