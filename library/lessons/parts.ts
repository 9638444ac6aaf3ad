import type { MarkdownDocument } from '../../rubric/markdown/document';
import { overlapping } from '../../rubric/markdown/lookup';
import { parseMarkdown } from '../../rubric/markdown/parse';
import type { Span } from '../../rubric/span';
import { withPlainSpacing } from './frontmatter';
import type { Lesson } from './lesson';

/** The names that each part goes by, the clearest first. */
const PART_NAMES = {
  problem: ['problems?|symptoms?|问题|症状|现象|问题描述', 'issue|error|报错|错误现象', 'background|context|背景|场景'],
  cause: ['root cause|cause|根因|根本原因|原因'],
  fix: ['fix(?:es)?|solutions?|resolution|修复|解决|解法', 'workaround|remedy|方案|对策|正确做法'],
  verification: ['verification|verify|how to verify|validation|验证|校验'],
};

export type PartName = keyof typeof PART_NAMES;

export interface Part {
  /** Its heading or label. A problem that simply opens the lesson has none. */
  label?: Span;
  /** All of it on one line, without markup or comments. */
  text: string;
  /** Its first sentence, with the code that this leads into. */
  gist: string;
}

export type Parts = Partial<Record<PartName, Part>>;

interface TextRange extends Span {
  label?: Span;
}

const MAX_GIST_LENGTH = 200;
const ANY_NAME = Object.values(PART_NAMES).flat().join('|');
/** `**Fix:**` at the start of a line, or `修复：` at the start of a sentence. */
const labelPattern = (names: string): RegExp =>
  new RegExp(String.raw`(?<=^|[。.] ?)(?:[-*] )?\**(?:${names})\**[:：]\**`, 'gim');

function headed({ sections }: MarkdownDocument, names: string): TextRange | undefined {
  const title = new RegExp(String.raw`^[^\p{L}]{0,8}(?:[一二三四五]、|the )?(?:${names})(?![a-z])`, 'iu');
  // A first-level heading with others under it is the lesson's title, whatever word it starts with.
  const isTitle = (section: (typeof sections)[number]): boolean =>
    section.depth === 1 && sections.filter(({ depth }) => depth === 1).length === 1;
  const section = sections.find((each) => each.heading && !isTitle(each) && title.test(each.title));
  return section?.heading && { start: section.heading.end, end: section.end, label: section.heading };
}

function labelled({ text, passages, sections }: MarkdownDocument, names: string): TextRange | undefined {
  const labels = (pattern: string): Span[] =>
    [...text.matchAll(labelPattern(pattern))]
      .map((match) => ({ start: match.index, end: match.index + match[0].length }))
      .filter((span) => overlapping(passages, span).length > 0);
  const [label] = labels(names);
  if (!label) return undefined;
  const ends = [...labels(ANY_NAME), ...sections].map(({ start }) => start).filter((start) => start >= label.end);
  return { start: label.end, end: ends.reduce((a, b) => Math.min(a, b), text.length), label };
}

function opening({ passages, sections }: MarkdownDocument, others: TextRange[]): TextRange | undefined {
  const start = passages.find(({ kind }) => kind === 'paragraph')?.start;
  const starts = [...others.map(({ label }) => label?.start ?? 0), sections.find(({ depth }) => depth > 1)?.start];
  const end = Math.min(...starts.map((at) => at ?? Number.POSITIVE_INFINITY));
  return start !== undefined && start < end ? { start, end } : undefined;
}

function partIn({ sentences, codeBlocks }: MarkdownDocument, stretch: TextRange): Part {
  const prose = overlapping(sentences, stretch)
    .filter(({ passage }) => passage.kind !== 'heading')
    .map(({ start, text, offsets }) => {
      const inside = offsets.map((offset) => offset >= stretch.start && offset < stretch.end);
      return { start, text: text.slice(inside.indexOf(true), inside.lastIndexOf(true) + 1).trim(), isCode: false };
    });
  const code = overlapping(codeBlocks, stretch)
    .flatMap(({ lines }) => lines)
    .filter(({ text }) => /^\s*[^\s#]/.test(text))
    .map(({ start, text }) => ({ start, text: `\`${text.trim().replaceAll('`', "'")}\``, isCode: true }));
  const pieces = [...prose, ...code].filter(({ text }) => text).sort((a, b) => a.start - b.start);
  const [first, second] = pieces;
  const leadsOn =
    first && !first.isCode && !/[.!?。！？]$/.test(first.text) && (second?.isCode || /[:：]$/.test(first.text));
  const gist = [...[first?.text, leadsOn ? second?.text : ''].filter(Boolean).join(' ')];
  return {
    label: stretch.label,
    text: pieces.map(({ text }) => text).join(' '),
    gist: gist.length > MAX_GIST_LENGTH ? `${gist.slice(0, MAX_GIST_LENGTH).join('')}…` : gist.join(''),
  };
}

const known = new WeakMap<Lesson['frontmatter'], Parts>();

/** A lesson's problem, cause, fix and verification. Parsing is most of a lesson's cost, so it waits until asked for. */
export function partsOf({ text, frontmatter }: Lesson): Parts {
  const cached = known.get(frontmatter);
  if (cached) return cached;
  const document = parseMarkdown(withPlainSpacing(text), frontmatter.bodyStart);
  const stretches = new Map<PartName, TextRange>();
  for (const [name, tiers] of Object.entries(PART_NAMES) as [PartName, string[]][]) {
    const stretch = tiers.map((names) => headed(document, names)).find(Boolean) ?? labelled(document, tiers[0] ?? '');
    if (stretch) stretches.set(name, stretch);
  }
  const problem = stretches.get('problem') ?? opening(document, [...stretches.values()]);
  if (problem) stretches.set('problem', problem);
  const parts: Parts = Object.fromEntries([...stretches].map(([name, stretch]) => [name, partIn(document, stretch)]));
  known.set(frontmatter, parts);
  return parts;
}
