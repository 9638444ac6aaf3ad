import type { Case } from '../../workspace/cases/case';
import { describeCheck, isSeenByMocks } from '../../workspace/cases/checks';
import { t } from '../../workspace/locale';
import type { RunnerIdentity } from '../runners/runner';

const BEYOND_COMMAND = ['turns', 'simulatedUser', 'mcpMocks'] as const;

/**
 * A case as far as a runner can honour it. The `command` runner's program is given one prompt and prints one answer, so
 * it holds no conversation, and of its actions only the calls to mocks are seen.
 */
export function caseUnder(each: Case, runner: Pick<RunnerIdentity, 'name'> | undefined, hasJudge: boolean): Case {
  const isOpaque = runner?.name === 'command';
  const underCommand = (what: string): string => t(`${what} under the command runner`, `command 运行器下的 ${what}`);
  const blocking = [
    ...BEYOND_COMMAND.filter((key) => isOpaque && each[key]).map(underCommand),
    ...(each.simulatedUser && !isOpaque && !hasJudge
      ? [t('simulatedUser with no judge to play it', '没有评审来扮演的 simulatedUser')]
      : []),
  ];
  const unseen = each.checks.filter((check) => isOpaque && !isSeenByMocks(check, Object.keys(each.mocks ?? {})));
  return {
    ...each,
    checks: each.checks.filter((check) => !unseen.includes(check)),
    unsupported: [...each.unsupported, ...unseen.map(describeCheck).map(underCommand)],
    ...(blocking.length > 0 && { blockingKeys: [...(each.blockingKeys ?? []), ...blocking] }),
  };
}
