import { hideAll, secretsIn } from '../../evaluation/runners/secrets';
import { describes, failureModesOf } from '../../rubric/model/failure-modes';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { excerpt } from '../../workspace/excerpt';
import { withoutPrivate } from '../without-private';
import { type Failure, MOST_FAILURES } from './conversation';
import { kindOfError } from './symptom';
import type { CureStep, TracedFailure } from './trace';

const MOST_CURES = 20;
const LONGEST_SHOWN = 300;

interface Group {
  first: Failure;
  count: number;
  recovered: number;
  /** Each distinct cure, with a conversation that had it. */
  cures: Map<string, { example: Failure; count: number }>;
}

const textOf = (step: CureStep): string => (step.kind === 'ran' ? step.command : `(edit ${step.file})`);

function answeringLine(parsed: ParsedSkill, { name, error, exitCode }: Failure): number | undefined {
  const modes = failureModesOf(parsed);
  const quoting = modes.find(
    ({ symptom, symptomCode }) =>
      describes(symptom, { message: error.replaceAll(name, '') }) ||
      symptomCode.some((code) => !code.includes(name) && /\s|Error/.test(code) && error.includes(code)),
  );
  // Nearly every crash exits with 1.
  const byCode = modes.find(
    ({ step, exitCodes }) => step?.name === name && exitCodes.some((code) => code > 1 && code === exitCode),
  );
  return (quoting ?? byCode)?.line;
}

function shownGroup({ first, count, recovered, cures }: Group, parsed: ParsedSkill): TracedFailure {
  const example = [...cures.values()].sort((a, b) => b.count - a.count)[0]?.example ?? first;
  const { target, name, command, exitCode, error, exported, cure: steps = [] } = example;
  const secrets = [command, ...steps.map(textOf)].flatMap(secretsIn).concat(exported);
  // In an error, "key: amount" is more often a message than a secret.
  secrets.push(...secretsIn(error).filter((secret) => !/\s/.test(secret)));
  const shown = (text: string): string => excerpt(withoutPrivate(hideAll(text, secrets)), LONGEST_SHOWN);
  const cure = steps.map(
    (step): CureStep =>
      step.kind === 'ran' ? { ...step, command: shown(step.command) } : { ...step, file: shown(step.file) },
  );
  return {
    path: target.path,
    line: target.line,
    name: shown(name),
    count,
    command: shown(command),
    exitCode,
    error: shown(error),
    recovered,
    cure,
    recovery: cure.map(textOf).join('; ') || undefined,
    answeredAt: answeringLine(parsed, example),
  };
}

/** The failures of many conversations, by line and kind of error. */
export class FailureGroups {
  private readonly groups = new Map<string, Group>();

  add(key: string, failure: Failure): void {
    if (!this.groups.has(key) && this.groups.size >= MOST_FAILURES) return;
    const group: Group = this.groups.get(key) ?? { first: failure, count: 0, recovered: 0, cures: new Map() };
    this.groups.set(key, group);
    group.count += 1;
    if (!failure.cure) return;
    group.recovered += 1;
    const kind = failure.cure.map((step) => kindOfError(textOf(step))).join('\n');
    const { example = failure, count = 0 } = group.cures.get(kind) ?? {};
    if (count > 0 || group.cures.size < MOST_CURES) group.cures.set(kind, { example, count: count + 1 });
  }

  /** The commonest first, with secrets hidden. */
  shown(parsed: ParsedSkill): TracedFailure[] {
    return [...this.groups.values()].sort((a, b) => b.count - a.count).map((group) => shownGroup(group, parsed));
  }
}
