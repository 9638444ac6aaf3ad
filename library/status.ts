import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { skillHash } from '../workspace/fingerprint';
import { t } from '../workspace/locale';
import { type Card, cardOf } from './card';
import { foundationHashes, type UseGraph, useGraph } from './composition/graph';
import { currentCasesHash, evidenceOn, type Trial } from './evidence';
import type { Admission, Binding, Measurement } from './ledger/events';

export type Status = 'verified' | 'stale' | 'harmful' | 'unverified';

export interface Effect extends Measurement {
  stale: boolean;
  runner: Binding['runner'];
  /** The ledger entry, and the evaluation whose runs lie on the machine that made them. */
  entry: string;
  evaluation: string;
  at: string;
}

/** What is known of a skill. A part that is absent was not measured. */
export interface Standing {
  status: Status;
  /** Why, in a sentence or two. */
  reason: string;
  effect?: Effect;
  architecture?: { points: number; outOf: number; stale: boolean };
  /** Present where this very content was admitted although the gate was shut. */
  override?: Admission['override'];
}

/** Works a value out at first need. A file that cannot be read leaves it unknown, and the evidence stale. */
function lazily<Value>(work: () => Value): () => Value | undefined {
  let result: { value?: Value } | undefined;
  return () => {
    try {
      result ??= { value: work() };
    } catch {
      result = {};
    }
    return result.value;
  };
}

function changedFoundation(then: Binding['uses'], now: Binding['uses']): string | undefined {
  // A colleague's clone need not have the author's personal skills.
  return Object.keys(then).find((key) => then[key] !== now[key] && (key in now || !key.startsWith('~/')));
}

const runsOf = ({ measurement }: Trial): number => measurement.with.passed + measurement.with.failed;

/** The latest, except that a smaller or different evaluation that showed nothing does not undo one that did. */
function deciding(trials: Trial[]): Trial | undefined {
  return trials.reduce<Trial | undefined>((standing, next) => {
    if (!standing || standing.measurement.verdict === 'inconclusive') return next;
    const isRepeat = JSON.stringify(next.binding.runner) === JSON.stringify(standing.binding.runner);
    return next.measurement.verdict !== 'inconclusive' || (isRepeat && runsOf(next) >= runsOf(standing))
      ? next
      : standing;
  }, undefined);
}

const runnerName = ({ binding: { runner } }: Trial): string => [runner.name, runner.model].filter(Boolean).join(' · ');

function judged(trial: Trial, others: Trial[]): Pick<Standing, 'status' | 'reason'> {
  const { verdict, casesLeftOut } = trial.measurement;
  const on = runnerName(trial);
  const harm = others.findLast(({ measurement }) => measurement.verdict === 'hurts');
  if (verdict === 'hurts') {
    return {
      status: 'harmful',
      reason: t(`The agent did worse with it (${on}).`, `使用它后智能体表现更差（${on}）。`),
    };
  }
  if (verdict === 'helps' && trial.entry.state === 'verified') {
    const reason = [
      t(`The agent did better with it (${on}).`, `使用它后智能体表现更好（${on}）。`),
      casesLeftOut > 0 && t(`${casesLeftOut} case(s) could not be compared.`, `有 ${casesLeftOut} 个用例无法比较。`),
      harm &&
        t(
          `An earlier evaluation found harm (${runnerName(harm)}).`,
          `此前的一次评估发现它有害（${runnerName(harm)}）。`,
        ),
    ];
    return { status: 'verified', reason: reason.filter(Boolean).join(' ') };
  }
  const reasons = {
    helps: t('Its evaluation was overruled in the ledger.', '它的评估结果已在账本中被推翻。'),
    'no-effect': t(`It made no difference that matters (${on}).`, `它没有带来有意义的差别（${on}）。`),
    inconclusive: t(`Its evaluation was inconclusive (${on}).`, `评估没有得出结论（${on}）。`),
  };
  return { status: 'unverified', reason: reasons[verdict] };
}

/** A skill's standing, from the ledger alone. `unsaved` stands in for SKILL.md. */
export function standingOf(file: string, unsaved?: string): Standing {
  const card = cardOf(file, unsaved);
  return standingOfCard(card, useGraph([card]));
}

export function standingOfCard({ file, name, text }: Card, graph: UseGraph): Standing {
  const never: Standing = {
    status: 'unverified',
    reason: t('No evaluation of all its cases is on record.', '还没有对其全部用例的评估记录。'),
  };
  const folder = dirname(file);
  if (!existsSync(folder)) return never;
  const content = lazily(() => skillHash(file, text === cardOf(file).text ? undefined : text));
  const cases = lazily(() => currentCasesHash(folder));
  const foundations = lazily(() => foundationHashes(file, graph));
  const changeSince = ({ binding }: Trial): string | undefined => {
    if (binding.content !== content()) return t('The skill or one of its files', '技能或它的某个文件');
    if (binding.cases !== cases()) return t('Its cases', '它的用例');
    const used = changedFoundation(binding.uses, foundations() ?? {})?.replace('~/', '');
    return used && t(`The skill "${used}", which it is built on,`, `它所依赖的技能“${used}”`);
  };

  // What was measured on a branch may never have been merged, so it speaks for that very text alone.
  const applies = (measured: Pick<Binding, 'content' | 'notCheckedOut'>): boolean =>
    !measured.notCheckedOut || measured.content === content();

  const { trials: recorded, remarks } = evidenceOn(folder, name, content);
  const trials = recorded.filter(({ binding }) => applies(binding));
  const marks = remarks.filter((each) => each.type === 'architecture').filter(applies);
  const mark = marks.findLast((each) => each.content === content()) ?? marks.at(-1);
  const admission = remarks.filter((each) => each.type === 'admission').findLast((each) => each.content === content());
  const known = {
    architecture: mark && { ...mark.score, stale: mark.content !== content() },
    override: admission?.override,
  };
  const current = trials.filter((each) => !changeSince(each));
  const concluded = trials.filter(({ measurement }) => measurement.verdict !== 'inconclusive');
  const trial = deciding(current) ?? concluded.at(-1) ?? trials.at(-1);
  if (!trial) return { ...never, ...known };

  const change = changeSince(trial);
  const { binding, measurement, entry, at } = trial;
  const { runner, evaluation } = binding;
  const effect = { ...measurement, stale: Boolean(change), runner, entry: entry.prediction.id, evaluation, at };
  if (!change) {
    const { status, reason } = judged(trial, current);
    const alone = status !== 'verified' && Object.keys(binding.uses).length > 0;
    const caveat = alone ? t(' It was run without the skills that it uses.', '运行时未提供它所使用的技能。') : '';
    return { status, reason: reason + caveat, effect, ...known };
  }
  const reason = t(`${change} changed since it was evaluated.`, `${change}在评估之后有改动。`);
  return { status: 'stale', reason, effect, ...known };
}
