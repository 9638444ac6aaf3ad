import { type Attempt, isWorse, type Loop } from '../../improvement/record';
import { DIMENSIONS, measuredIn, totalOf } from '../../improvement/scorecard';
import { scoreOf } from './steps';

const COLUMNS = ['timestamp', 'commit', 'skill', 'old_score', 'new_score', 'status', 'dimension', 'note', 'eval_mode'];
const EMPTY = '-';
const SHORT_HASH = 7;
/** A spreadsheet runs what starts so, in its full-width form too. */
const FORMULA = /^[=+\-@＝＋－＠]/;
/** A short hash such as `1234e56` or `0012345`, which a spreadsheet would turn into a number. */
const NUMBER_LIKE = /^\d+(e\d*)?$/;

type Cell = string | number | undefined;

function cell(value: Cell): string {
  if (typeof value === 'number') return String(value);
  // A quotation mark at the start would swallow the tabs that follow, and with a comma could start a cell of its own.
  const text = (value ?? '')
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .replaceAll('"', "'")
    .replace(/([,;] ?)(?=[=+\-@])/g, "$1'")
    .trim();
  return FORMULA.test(text) ? `'${text}` : text || EMPTY;
}

function shortHash(commit: string): string {
  let length = SHORT_HASH;
  while (length < commit.length && NUMBER_LIKE.test(commit.slice(0, length))) length++;
  return commit.slice(0, length);
}

function statusOf({ decision, ruling }: Attempt): string {
  if (decision === 'kept') return 'keep';
  return ruling === 'unmeasured' ? 'error' : 'revert';
}

function rowsOf(loop: Loop): Cell[][] {
  const { skill, before, after, regression, subject } = loop;
  if (!before) return [];
  const minute = (time: string): string => time.slice(0, 16);
  const mode = (wasRun: unknown): string =>
    wasRun ? (subject === 'description' ? 'trigger' : 'full_test') : 'dry_run';
  const start = totalOf(before);
  const attempts = loop.attempts
    .filter(({ decision }) => decision)
    .map((attempt): Cell[] => {
      const { at, commit, dimension, reason, trial } = attempt;
      const old = totalOf(attempt.before).points;
      const score = attempt.objection ? undefined : scoreOf(attempt).points;
      const number = dimension && `dim${DIMENSIONS.indexOf(dimension) + 1}`;
      return [
        minute(at),
        commit && shortHash(commit),
        skill.name,
        old,
        score,
        statusOf(attempt),
        number,
        reason,
        mode(trial),
      ];
    });
  const scale = `out of ${start.outOf}`;
  const first = [minute(loop.startedAt), 'baseline', skill.name, undefined, start.points, 'baseline', undefined, scale];
  const verdict = regression?.evidence?.verdict;
  const last = after &&
    verdict && [
      minute(loop.finishedAt ?? loop.startedAt),
      'final',
      skill.name,
      start.points,
      totalOf(after, measuredIn(before, after)).points,
      isWorse(regression?.evidence) ? 'error' : 'accept',
      undefined,
      `${scale}; all cases against the original: ${verdict}`,
      mode(true),
    ];
  return [[...first, mode(before.effect)], ...attempts, ...(last ? [last] : [])];
}

/** The history of attempts in darwin.skill's nine columns, oldest first. */
export function resultsTsv(loops: Loop[]): string {
  return `${[COLUMNS, ...loops.flatMap(rowsOf)].map((row) => row.map(cell).join('\t')).join('\n')}\n`;
}
