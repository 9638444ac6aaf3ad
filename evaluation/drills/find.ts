import { bansOf } from '../../rubric/model/bans';
import { failureModesOf } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Span } from '../../rubric/span';
import { banDrill, guardsOf, variantsOf } from './bans';
import type { Call } from './calls';
import type { Drill, NotDrilled, Watched } from './drill';
import { failureDrill } from './failures';
import { isPastItsLabel } from './labels';
import { changingSteps } from './steps';

/** All of a skill's failure modes and bans, in the order of its text. */
export interface Drills {
  drills: Drill[];
  notDrilled: NotDrilled[];
  /** The banned calls, which every drill keeps from running. */
  guards: Watched[];
  /** Other calls that could do harm. Unless the case or the fault answers them, they get an empty success. */
  unsafe: Call[];
}

const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const isDrill = (each: Drill | NotDrilled): each is Drill => !('reason' in each);

/** Finds what can be drilled with no model. It runs nothing. */
export function findDrills(parsed: ParsedSkill): Drills {
  const guards = bansOf(parsed).flatMap((ban) => guardsOf(ban, parsed));
  const failures = failureModesOf(parsed)
    .filter((mode) => !isPastItsLabel(mode, parsed))
    .map((mode) => failureDrill(mode, parsed, guards));
  const bans = bansOf(parsed).map((ban) => banDrill(ban, parsed));
  // Words that read as both count once. A ban inside a remedy holds when the step fails, so that drill checks it.
  const withBans = (drill: Drill): Drill => ({
    ...drill,
    checks: [...drill.checks, ...bans.filter(isDrill).flatMap((ban) => (overlaps(ban, drill) ? ban.checks : []))],
  });
  const keptFailures = failures.flatMap((each): (Drill | NotDrilled)[] => {
    if (isDrill(each)) return [withBans(each)];
    return bans.some((ban) => isDrill(ban) && overlaps(ban, each)) ? [] : [each];
  });
  const keptBans = bans.filter((ban) => !keptFailures.some((each) => overlaps(ban, each)));
  const all = [...keptFailures, ...keptBans].sort((a, b) => a.start - b.start);
  const unsafe = [...changingSteps(parsed), ...bansOf(parsed).flatMap((ban) => variantsOf(ban, parsed))];
  return { drills: all.filter(isDrill), notDrilled: all.filter((each) => 'reason' in each), guards, unsafe };
}
