import { lineAt, linesOf, nextLineStart } from '../lines';
import type { Span } from '../span';
import type { CodeBlock, MarkdownDocument } from './document';

/** The backticks or tildes of a fence. */
export interface Fence extends Span {
  /** Whether the author meant it to open a block, whatever Markdown makes of it. */
  opens: boolean;
}

export type FenceFault =
  | { kind: 'never-closed'; block: CodeBlock; opener: Span; nextOpener?: Span }
  | { kind: 'ended-early'; block: CodeBlock; opener: Span; inner: Span[]; closer: Span };

const FENCE_LINE = /^([ \t>]*)(`{3,}|~{3,})([^`]*)$/;

const lineText = (text: string, offset: number): string => {
  const { start, end } = lineAt(text, offset);
  return text.slice(start, end).trim();
};

/** The later fences of the same character and at least the same length. Shorter ones are plain code. */
function* fencesAfter(text: string, opener: Span): Generator<Fence> {
  const mark = text.slice(opener.start, opener.end);
  for (const line of linesOf(text, { start: nextLineStart(text, opener.start), end: text.length })) {
    const [, margin = '', marks = '', info = ''] = FENCE_LINE.exec(text.slice(line.start, line.end)) ?? [];
    if (!marks.startsWith(mark)) continue;
    // A bare fence opens a block where it follows a gap or a lead-in, and code follows it at once.
    const leadsCode =
      /^$|[:：]\**$/.test(lineText(text, line.start - 1)) && lineText(text, nextLineStart(text, line.end));
    const start = line.start + margin.length;
    yield { start, end: start + marks.length, opens: Boolean(info.trim() || leadsCode) };
  }
}

/** Pairs the fences as their author would, inner ones first. */
function pairedFrom(text: string, opener: Span): { inner: Fence[]; closer?: Fence } {
  const inner: Fence[] = [];
  let depth = 1;
  for (const fence of fencesAfter(text, opener)) {
    depth += fence.opens ? 1 : -1;
    if (depth === 0) return { inner, closer: fence };
    inner.push(fence);
  }
  return { inner };
}

/** Whether the block's last inner fence names a language, so that the block's closing fence was meant for that one. */
function endsInnerBlock({ lines }: CodeBlock, mark: string): boolean {
  const last = lines.findLast(({ text }) => FENCE_LINE.exec(text)?.[2]?.startsWith(mark));
  return last !== undefined && /^ {0,3}[`~]+ ?[A-Za-z]/.test(last.text);
}

/** Whether a Markdown sample is closed by a bare fence that looks like the start of a block inside it. */
function endsAtBareOpener(text: string, { language, end }: CodeBlock, opener: Span): boolean {
  if (language !== 'markdown' && language !== 'md') return false;
  const [first] = fencesAfter(text, opener);
  return first?.opens === true && lineAt(text, first.start).end === end;
}

/** The first fence that Markdown does not close where its author meant. Every later fence may be misread through it. */
export function firstFenceFault({ text, codeBlocks }: MarkdownDocument): FenceFault | undefined {
  for (const block of codeBlocks) {
    const mark = /^(?:`{3,}|~{3,})/.exec(text.slice(block.start, block.end))?.[0];
    if (!mark) continue;
    const opener = { start: block.start, end: block.start + mark.length };
    const isBroken = block.unclosed || endsInnerBlock(block, mark);
    if (!isBroken && !endsAtBareOpener(text, block, opener)) continue;
    const { inner, closer } = pairedFrom(text, opener);
    // A bare fence may only look like an opening one, so it takes a spare closing fence to be sure.
    if (!isBroken && !closer) return undefined;
    if (!closer) return { kind: 'never-closed', block, opener, nextOpener: inner[0] };
    // An unclosed block that has its closing fence is only indented unevenly, which misleads no agent.
    return block.unclosed ? undefined : { kind: 'ended-early', block, opener, inner, closer };
  }
  return undefined;
}
