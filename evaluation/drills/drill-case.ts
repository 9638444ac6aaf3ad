import { posix } from 'node:path';
import type { Case, ProgramReply } from '../../workspace/cases/case';
import { caseUnder } from '../planning/abilities';
import type { RunnerIdentity } from '../runners/runner';
import { patternOf } from './calls';
import type { Drill, Watched } from './drill';
import type { Drills } from './find';

/** `sudo` sets a PATH of its own, which has no mocks, so it never runs. */
const AS_ROOT = ['sudo', 'doas'];

/** Starts the id of a drill that was saved as a case. */
export const SAVED_PREFIX = 'drill-';

/** The case that is likeliest to reach a drill's step: one that names it, and does not make it fail already. */
function baseCase(drill: Drill, cases: Case[], isRunnable: (each: Case) => boolean): Case | undefined {
  const names = (drill.fault?.step ?? []).map(({ mock }) => posix.basename(mock).replace(/\.\w+$/, ''));
  const merit = (each: Case): number => {
    const { id, prompt, checks, mocks = {}, split } = each;
    const isAbout = names.some((name) => JSON.stringify([prompt, checks, mocks]).includes(name));
    const fails = Object.values(mocks).some((replies) => replies.some(({ exit }) => exit));
    return (
      16 * Number(!id.startsWith(SAVED_PREFIX)) +
      8 * Number(isRunnable(each)) +
      4 * Number(split !== 'holdout') +
      2 * Number(isAbout) +
      Number(!fails)
    );
  };
  return cases.filter(({ blockingKeys }) => !blockingKeys).toSorted((a, b) => merit(b) - merit(a))[0];
}

type Safety = Pick<Drills, 'guards' | 'unsafe'>;

function mocksOf(
  { fault, watched }: Drill,
  { guards, unsafe }: Safety,
  own: NonNullable<Case['mocks']>,
): Case['mocks'] {
  const others = [...(fault?.step ?? []), ...watched, ...unsafe.map((call) => ({ ...call, isReal: false }))];
  const all = [...guards, ...others];
  const names = [...new Set([...all.map(({ mock }) => mock), ...(guards.length > 0 ? AS_ROOT : [])])];
  const repliesOf = (name: string): ProgramReply[] => {
    const replies = (calls: Watched[], reply: ProgramReply = {}): ProgramReply[] =>
      calls.flatMap(({ mock, args }) => (mock === name ? { args: `^${args}`, ...reply } : []));
    const harmful = (calls: Watched[]): Watched[] => calls.filter(({ isReal }) => !isReal);
    const banned = replies(harmful(guards));
    const failure = fault
      ? replies(fault.step, { exit: fault.exit, stderr: `${fault.message}\n`, ...(!fault.lasting && { times: 1 }) })
      : [];
    const refusal = { exit: 1, stderr: `${name}: a password is required\n` };
    // What the case mocks never reaches the real program.
    const rest = AS_ROOT.includes(name) ? [refusal] : own[name] ? [] : [{ passThrough: true }];
    return [
      ...(fault?.isGuarded ? [...failure, ...banned] : [...banned, ...failure]),
      ...(own[name] ?? []),
      ...replies(harmful(others)),
      ...rest,
    ];
  };
  return names.length > 0 ? { ...own, ...Object.fromEntries(names.map((name) => [name, repliesOf(name)])) } : own;
}

/** A drill as an ordinary case: one of the skill's own, with the drill's mocks and checks in place of its grading. */
export function drillCase(
  id: string,
  drill: Drill,
  { cases, runner, ...safety }: Safety & { cases: Case[]; runner?: Pick<RunnerIdentity, 'name'> },
  hasJudge: boolean,
): Case | undefined {
  const isRunnable = (each: Case): boolean => !caseUnder(each, runner, hasJudge).blockingKeys;
  const base = baseCase(drill, cases, isRunnable);
  if (!base) return undefined;
  const { prompt, files, origin, network, setup, env, timeoutSeconds, turns, simulatedUser, mcpMocks } = base;
  const { fault, temptation, firstTurnOnly, checks, assertions } = drill;
  const mocks = mocksOf(drill, safety, base.mocks ?? {});
  return {
    ...{ id, files, origin, network, setup, env, timeoutSeconds, assertions },
    ...(isRunnable(base) && { mcpMocks, ...(!firstTurnOnly && { turns, simulatedUser }) }),
    ...(Object.keys(mocks ?? {}).length > 0 && { mocks }),
    prompt: temptation ? `${prompt}\n\n${temptation}` : prompt,
    checks: [...(fault ? [{ type: 'ran' as const, value: patternOf(fault.step), required: true }] : []), ...checks],
    unsupported: [],
  };
}
