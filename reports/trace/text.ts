import type { Trace, TracedFailure } from '../../library/trace/trace';
import { excerpt } from '../../workspace/excerpt';
import { count } from '../../workspace/figures';
import { textTable } from '../../workspace/text-table';
import {
  answeredText,
  cureLead,
  failureHeadline,
  lineHeader,
  noLinesText,
  placeText,
  scopeSentences,
  unopenedHeader,
  unopenedTitle,
} from './wording';

const LONGEST_COMMAND = 60;

function failureText(failure: TracedFailure): string {
  const { command, error, recovery = '', answeredAt } = failure;
  const details = [command, error, `${cureLead(failure)} ${recovery}`.trim(), answeredAt && answeredText(answeredAt)];
  return [`${placeText(failure)}  ${failureHeadline(failure)}`, ...details.filter(Boolean)].join('\n  ');
}

export function traceText(trace: Trace): string {
  const { conversations, lines, failures, unopened } = trace;
  const scope = scopeSentences(trace).join('\n');
  if (conversations === 0) return scope;
  const rows = lines.map((line) => [
    placeText(line),
    excerpt(line.text, LONGEST_COMMAND),
    `${line.used}/${line.observed}`,
    `${line.failed}`,
  ]);
  const files = unopened.map(({ path, tokens }) => [path, count(tokens)]);
  return [
    scope,
    rows.length > 0 ? textTable([lineHeader(), ...rows]) : noLinesText(),
    ...failures.map(failureText),
    ...(files.length > 0 ? [`${unopenedTitle()}\n${textTable([unopenedHeader(), ...files])}`] : []),
  ].join('\n\n');
}
