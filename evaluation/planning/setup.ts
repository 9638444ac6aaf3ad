import { assertionText, type Case, simulatedTurns } from '../../workspace/cases/case';
import { caseHash, casesHash, checkHash, hashOf, skillHash, taskHash } from '../../workspace/fingerprint';
import { t } from '../../workspace/locale';
import type { EvaluationSettings } from '../../workspace/settings/evaluation';
import { UserError } from '../../workspace/user-error';
import { type CaseRecord, type EvaluationSetup, newId } from '../records/evaluation';
import type { Adviser, Runner } from '../runners/runner';
import { caseUnder } from './abilities';
import { DEFAULT_RUNS, LEVEL } from './analyses';
import type { EvaluationDesign } from './design';
import { armVersions, type RelatedSkills } from './design';
import { projectPath, versionHash, versionRecord } from './skill';

/** The resolved options from which an evaluation's setup is made. */
export interface SetupInputs {
  settings: EvaluationSettings;
  runner: Pick<Runner, 'identity' | 'isolation'>;
  judge?: Pick<Adviser, 'identity'>;
  runnerFlags?: EvaluationSetup['runnerFlags'];
  /** The library knows how skills find each other. Without it, a skill stands alone. */
  findRelatedSkills?(skillFile: string): RelatedSkills;
}

export function relatedSkills(skillFile: string, { findRelatedSkills }: SetupInputs): RelatedSkills {
  return findRelatedSkills?.(skillFile) ?? { used: [], notFound: [], installedCopies: [], projectCopies: [] };
}

export function gradingOf({ checks, assertions, blockingKeys }: Case, hasJudge: boolean): CaseRecord['grading'] {
  if (blockingKeys) return 'none';
  if (hasJudge && assertions.length > 0) return 'judge';
  if (checks.length > 0) return 'checks';
  return hasJudge ? 'panel' : 'none';
}

export function caseRecords(
  { cases, skillFile }: Pick<EvaluationDesign, 'cases' | 'skillFile'>,
  hasJudge: boolean,
  runner?: Pick<Runner['identity'], 'name'>,
): CaseRecord[] {
  return cases.map((written) => {
    const each = caseUnder(written, runner, hasJudge);
    return {
      id: each.id,
      prompt: each.prompt,
      expected: each.expected,
      origin: { file: projectPath(skillFile, each.origin.file), line: each.origin.line },
      hash: caseHash(written),
      taskHash: taskHash(written),
      checkHashes: each.checks.map((check) => checkHash(check, each)),
      grading: gradingOf(each, hasJudge),
      notGraded: [...each.unsupported, ...(hasJudge ? [] : each.assertions.map(assertionText))],
      ignoredKeys: each.ignoredKeys,
      blockingKeys: each.blockingKeys,
      timeoutSeconds: each.timeoutSeconds,
      laterTurns: (each.turns?.length ?? 0) + simulatedTurns(each) || undefined,
      simulatedTurns: simulatedTurns(each) || undefined,
    };
  });
}

/** A shard sees only its own runs, so it cannot tell when to stop. */
export function runCounts({
  runsPerCase,
  shard,
}: Pick<EvaluationDesign, 'runsPerCase' | 'shard'>): Pick<EvaluationSetup, 'runsPerCase' | 'plannedRunsPerCase'> {
  return {
    runsPerCase: runsPerCase ?? DEFAULT_RUNS,
    plannedRunsPerCase: runsPerCase || shard ? undefined : DEFAULT_RUNS,
  };
}

const needsJudge = ({ grading, simulatedTurns }: CaseRecord): boolean =>
  grading === 'judge' || grading === 'panel' || (grading === 'checks' && simulatedTurns !== undefined);

/** The one place where settings become an evaluation's conditions. Later stages read the setup, never the settings. */
export function newSetup(
  design: EvaluationDesign,
  inputs: SetupInputs,
  { used } = relatedSkills(design.skillFile, inputs),
): EvaluationSetup {
  const { runner, judge, runnerFlags, settings } = inputs;
  const { experiment } = design;
  const versions = armVersions(design);
  const cases = caseRecords(design, judge !== undefined, runner.identity);
  const startedAt = new Date().toISOString();
  return {
    version: 2,
    id: newId(startedAt),
    kind: experiment.kind,
    label: experiment.kind === 'effect' ? undefined : experiment.label,
    against: experiment.kind === 'change' ? experiment.against : undefined,
    skill: versionRecord(versions.with),
    withoutHash: versions.without && versionHash(versions.without),
    usedSkillsHash: used.length > 0 ? hashOf(used.map((file) => skillHash(file)).sort()) : undefined,
    cases,
    casesHash: casesHash(design.cases),
    runner: runner.identity,
    judge: cases.some(needsJudge) ? judge?.identity : undefined,
    runnerFlags,
    isolation: runner.isolation,
    timeoutMs: Math.ceil(settings.timeoutSeconds * 1000),
    maxTurns: settings.maxTurns,
    panelSize: settings.panelSize,
    scoring: 'weighted',
    ...runCounts(design),
    look: 1,
    level: design.level ?? LEVEL,
    margin: settings.margin,
    shard: design.shard,
    fresh: design.fresh,
    state: 'running',
    startedAt,
  };
}

export function requireGrading({ cases }: EvaluationSetup): void {
  if (cases.some(({ grading }) => grading !== 'none')) return;
  const keys = [...new Set(cases.flatMap(({ blockingKeys = [] }) => blockingKeys))].join(', ');
  if (keys) {
    throw new UserError(
      t(
        `No case can be run as it is written, because of ${keys}. Add a case that does not need it.`,
        `由于 ${keys}，没有用例能按原样运行。请添加不依赖它的用例。`,
      ),
    );
  }
  throw new UserError(
    t(
      'No case can be graded: none has "checks", and there is no judge for assertions or open-ended answers. It needs one or the other.',
      '没有可以评分的用例：它们都没有“checks”，也没有评审来判断断言或开放式回答。二者至少需要其一。',
    ),
    { code: 'choose-judge' },
  );
}
