import { slug } from 'github-slugger';
import type { Fix, TextEdit } from '../finding';
import { type Translate, translator } from '../language';
import type { Section } from '../markdown/document';
import type { ParsedSkill } from '../parsed-skill';
import { anchorKey } from '../resources/anchors';
import { joined, locate } from '../resources/locate';
import { pathMentions } from '../resources/mentions';
import type { Span } from '../span';
import { applyEdits } from '../text-edits';

/** Moves a section to a new file in `references/`, and leaves its heading with a pointer. Links follow the move. */
export function moveSection(section: Section, parsed: ParsedSkill, t: Translate): Fix | undefined {
  const { skill, eol } = parsed;
  if (!section.heading) return undefined;
  const moved = {
    start: section.heading.end,
    end: section.start + skill.text.slice(section.start, section.end).trimEnd().length,
  };
  if (moved.end <= moved.start) return undefined;
  const path = freePath(section.title, parsed);
  const { inside, outside } = linkEdits(section, moved, path, parsed);
  const shifted = inside.map((edit) => ({ ...edit, start: edit.start - section.start, end: edit.end - section.start }));
  const contents = applyEdits(skill.text.slice(section.start, moved.end), shifted);
  const link = `[${path}](${path})`;
  const pointer = translator(parsed.language)(`Read ${link} for this part.`, `这部分内容见 ${link}。`);
  return {
    title: t(`Move "${section.title}" to ${path}`, `将“${section.title}”移到 ${path}`),
    safe: false,
    edits: [{ ...moved, text: eol + eol + pointer }, ...outside],
    files: [
      { kind: 'create', path, text: [contents, ...definitionsFor(contents, moved, parsed)].join(eol + eol) + eol },
    ],
  };
}

function freePath(title: string, { skill }: ParsedSkill): string {
  const name =
    slug(title.slice(0, 60))
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '') || 'section';
  const folder = locate(skill.files, 'references')?.path ?? 'references';
  for (let count = 1; ; count++) {
    const path = `${folder}/${name}${count > 1 ? `-${count}` : ''}.md`;
    if (!locate(skill.files, path)) return path;
  }
}

const within = (inner: Span, outer: Span): boolean => inner.start >= outer.start && inner.end <= outer.end;

function linkEdits(
  section: Section,
  moved: Span,
  path: string,
  parsed: ParsedSkill,
): Record<'inside' | 'outside', TextEdit[]> {
  const headings = parsed.document.sections.filter((other) => other !== section && within(other, section));
  const movedAnchors = new Set(headings.map(({ title }) => anchorKey(title)));
  const edits: Record<'inside' | 'outside', TextEdit[]> = { inside: [], outside: [] };
  for (const mention of pathMentions(parsed)) {
    if (mention.form !== 'link' || mention.variable) continue;
    const { start, end, written, anchor } = mention;
    const targetMoves = !written && movedAnchors.has(anchorKey(anchor?.name ?? ''));
    if (!within(mention, moved)) {
      if (targetMoves) edits.outside.push({ start, end, text: path });
    } else if (!targetMoves) edits.inside.push({ start, end, text: fromReferences(written || 'SKILL.md') });
  }
  return edits;
}

function fromReferences(written: string): string {
  return joined('..', written).replace(/^\.\.\/references\//, '');
}

/** A link by reference needs its definition in the same file. */
function definitionsFor(contents: string, moved: Span, { document: { links, text } }: ParsedSkill): string[] {
  return links
    .filter((link) => link.kind === 'definition' && !within(link, moved))
    .map(({ start, end }) => text.slice(start, end))
    .filter((definition) => contents.includes(definition.slice(0, definition.indexOf(']:') + 1)));
}
