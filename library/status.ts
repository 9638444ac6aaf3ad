import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { skillHash } from '../workspace/fingerprint';
import { t } from '../workspace/locale';
import { type UseGraph, usedSkillHashes, useGraph } from './composition/graph';
import {
  type Effect,
  leadingRunner,
  type RunnerStanding,
  runnerStandings,
  type Status,
} from './evidence/runner-status';
import { currentCasesHash, evidenceOn, type Trial } from './evidence/trials';
import type { Admission, Binding } from './ledger/events';
import { readSummary, type SkillSummary } from './skill-summary';

export type { Effect, Status } from './evidence/runner-status';

/** What is known of a skill. A part that is absent was not measured. */
export interface Standing {
  status: Status;
  /** Why, in a sentence or two. */
  reason: string;
  /** Of the runner that decides the status. */
  effect?: Effect;
  /** Each runner's and model's own status. */
  runners: RunnerStanding[];
  architecture?: { points: number; outOf: number; stale: boolean };
  /** Present if this exact content was admitted although it failed the gate. */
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

function changedUsedSkill(then: Binding['uses'], now: Binding['uses']): string | undefined {
  // A colleague's clone need not have the author's personal skills.
  return Object.keys(then).find((key) => then[key] !== now[key] && (key in now || !key.startsWith('~/')));
}

/** A skill's standing, from the ledger alone. `unsaved` stands in for SKILL.md. */
export function standingOf(file: string, unsaved?: string): Standing {
  const summary = readSummary(file, unsaved);
  return standingOfSummary(summary, useGraph([summary]));
}

export function standingOfSummary({ file, name, text }: SkillSummary, graph: UseGraph): Standing {
  const never: Standing = {
    status: 'unverified',
    reason: t('No evaluation of all its cases is on record.', '还没有对其全部用例的评估记录。'),
    runners: [],
  };
  const folder = dirname(file);
  if (!existsSync(folder)) return never;
  const content = lazily(() => skillHash(file, text === readSummary(file).text ? undefined : text));
  const cases = lazily(() => currentCasesHash(folder));
  const foundations = lazily(() => usedSkillHashes(file, graph));
  const changeSince = ({ binding }: Trial): string | undefined => {
    if (binding.content !== content()) return t('The skill or one of its files', '技能或它的某个文件');
    if (binding.cases !== cases()) return t('Its cases', '它的用例');
    const used = changedUsedSkill(binding.uses, foundations() ?? {})?.replace('~/', '');
    return used && t(`The skill "${used}", which it is built on,`, `它所依赖的技能“${used}”`);
  };

  // A text measured on a branch may never have been merged, so its evidence applies only to that exact text.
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
  const runners = runnerStandings(trials, changeSince);
  const { status, reason, effect }: Omit<Standing, 'runners'> = leadingRunner(runners) ?? never;
  return { status, reason, effect, runners, ...known };
}
