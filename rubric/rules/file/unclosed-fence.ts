import type { Fix } from '../../finding';
import { lineAt, positionsIn } from '../../lines';
import { type FenceFault, firstFenceFault } from '../../markdown/fences';
import type { Report, Rule, RuleContext } from '../../rule';
import { withBody } from '../example';

type Fault<Kind> = Extract<FenceFault, { kind: Kind }>;

/** How a line of Markdown starts that code is unlikely to: a subheading, a bold lead-in, a step, a table or a sentence. */
const PROSE_LINE = /^(?:#{2,6} |\*\*|\d+\. |\| |[A-Z][a-z]+ [a-z].*[.:]$|[\u4e00-\u9fff].*[。：]$)/;

function neverClosed(
  { block, opener, nextOpener }: Fault<'never-closed'>,
  context: RuleContext,
): Omit<Report, 'start' | 'end'> {
  const {
    document: { text },
    eol,
    t,
  } = context;
  const fixes = (): Fix[] => {
    const line = lineAt(text, opener.start);
    const lines = block.lines.filter(({ end }) => end < (nextOpener?.start ?? Number.POSITIVE_INFINITY));
    const prose = lines.findIndex((line, index) => lines[index - 1]?.text === '' && PROSE_LINE.test(line.text));
    const last = (prose < 0 ? lines : lines.slice(0, prose)).findLast(({ text }) => text.trim());
    // A bare fence above an empty line is a closing one too many.
    if (!last || (!block.language && !lines[0]?.text))
      return [
        {
          title: t('Remove the fence', '删除该围栏'),
          safe: false,
          edits: [{ start: opener.start, end: line.end, text: '' }],
        },
      ];
    const fence = text.slice(line.start, opener.start).replace(/[^>\t]/g, ' ') + text.slice(opener.start, opener.end);
    const after = positionsIn(text)(last.end).line;
    const title = t(`Close the block after line ${after}`, `在第 ${after} 行之后结束代码块`);
    return [{ title, safe: false, edits: [{ start: last.end, end: last.end, text: eol + fence }] }];
  };
  const message = t(
    'This fence is never closed, so the text after it is read as code. Close the block where the code ends, or remove the fence if it is left over.',
    '这个代码围栏没有闭合，其后的文字都会被当作代码。请在代码结束处闭合；如果它是多余的，请删除。',
  );
  return { message, fixes };
}

function endedEarly(
  { block, opener, inner, closer }: Fault<'ended-early'>,
  { document: { text }, t }: RuleContext,
): Omit<Report, 'start' | 'end'> {
  const fixes = (): Fix[] => {
    const longest = Math.max(...inner.map(({ start, end }) => end - start));
    const fence = text.charAt(opener.start).repeat(longest + 1);
    const edits = [opener, closer].map(({ start, end }) => ({ start, end, text: fence }));
    return [{ title: t('Make the outer fences longer', '加长外层围栏'), safe: false, edits }];
  };
  const { line } = positionsIn(text)(block.end);
  const message = t(
    `The inner fence on line ${line} ends this block early, so the rest of the sample is read as instructions, and later instructions as code. Make the outer fences longer than the inner ones.`,
    `第 ${line} 行的内层围栏提前结束了这个代码块，示例的其余部分会被当作指令，后面的指令则被当作代码。请让外层围栏比内层更长。`,
  );
  return { message, fixes };
}

export const unclosedFence: Rule = {
  id: 'unclosed-fence',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 3 },
  supersedes: ['missing-failure-modes', 'missing-blacklist'],
  docs: {
    what: 'A code fence is never closed, or a fence inside the block ends it early. Only the first is reported, since it changes how every later fence is read. Until it is fixed, failure modes and bans are not reported as missing.',
    why: 'Instructions after it are shown and checked as code, and the agent cannot tell where the sample ends.',
    basis: 'judgement',
    bad: withBody('```sh\nwc -l input.csv\n\nAmounts are in cents.'),
    good: withBody('```sh\nwc -l input.csv\n```\n\nAmounts are in cents.'),
  },
  check(context) {
    const fault = firstFenceFault(context.document);
    if (!fault) return [];
    const report = fault.kind === 'never-closed' ? neverClosed(fault, context) : endedEarly(fault, context);
    return [{ start: fault.opener.start, end: lineAt(context.document.text, fault.opener.start).end, ...report }];
  },
};
