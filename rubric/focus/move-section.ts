import { slug } from 'github-slugger';
import type { Fix, TextEdit } from '../finding';
import { bodyVariables, RUNS_ON_LOAD } from '../hosts/variables';
import { type Translate, translator } from '../language';
import type { Section } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import { anchorKey } from '../resources/anchors';
import { joined, locate } from '../resources/locate';
import { pathMentions } from '../resources/mentions';
import { type Span, within } from '../span';
import { applyEdits } from '../text-edits';

/** Hosts fill in variables and run commands in SKILL.md alone, so a section that has them would not work elsewhere. */
export function isMovable({ start, end }: Section, { skill, document }: ParsedSkill, t: Translate): boolean {
  // In code, `$1` is a script's own.
  if (overlapping(document.sentences, { start, end }).some(({ prose }) => /\$\d(?!\w|[.,]\d)/.test(prose)))
    return false;
  const source = skill.text.slice(start, end);
  return source.search(RUNS_ON_LOAD) < 0 && !bodyVariables(t).some(({ text }) => source.includes(text));
}

/** Moves a section to a new file in `references/`, and leaves its heading with a pointer. Links follow the move. */
export function moveSection(section: Section, parsed: ParsedSkill, t: Translate): Fix | undefined {
  const { skill, eol } = parsed;
  if (!section.heading || !isMovable(section, parsed, t)) return undefined;
  const moved = {
    start: section.heading.end,
    end: section.start + skill.text.slice(section.start, section.end).trimEnd().length,
  };
  if (moved.end <= moved.start) return undefined;
  const path = freePath(section.title, parsed);
  const { inNewFile, inSkill } = linkEdits(section, path, parsed);
  const edited = (span: Span, edits: TextEdit[]): string =>
    applyEdits(
      skill.text.slice(span.start, span.end),
      edits
        .filter((edit) => within(edit, span))
        .map((edit) => ({ ...edit, start: edit.start - span.start, end: edit.end - span.start })),
    );
  const contents = edited({ start: section.start, end: moved.end }, inNewFile);
  const remainder = skill.text.slice(0, moved.start) + skill.text.slice(moved.end);
  // A link by reference needs its definition in the same file.
  const taken = definitionsUsedIn(contents, parsed).filter((link) => !within(link, moved));
  const kept = definitionsUsedIn(remainder, parsed).filter((link) => within(link, moved));
  const link = `[${path}](${path})`;
  const pointer = translator(parsed.language)(`Read ${link} for this part.`, `这部分内容见 ${link}。`);
  return {
    title: t(`Move "${section.title}" to ${path}`, `将“${section.title}”移到 ${path}`),
    safe: false,
    edits: [
      { ...moved, text: ['', pointer, ...kept.map((link) => edited(link, inSkill))].join(eol + eol) },
      ...inSkill.filter((edit) => !within(edit, moved)),
    ],
    files: [
      { kind: 'create', path, text: [contents, ...taken.map((link) => edited(link, inNewFile))].join(eol + eol) + eol },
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

/** How each link must read in the new file, and how in what stays. */
function linkEdits(section: Section, path: string, parsed: ParsedSkill): Record<'inNewFile' | 'inSkill', TextEdit[]> {
  const headings = parsed.document.sections.filter((other) => other !== section && within(other, section));
  const movedAnchors = new Set(headings.map(({ title }) => anchorKey(title)));
  const edits: ReturnType<typeof linkEdits> = { inNewFile: [], inSkill: [] };
  for (const { form, variable, start, end, written, anchor } of pathMentions(parsed)) {
    if (form !== 'link' || variable) continue;
    if (!written && movedAnchors.has(anchorKey(anchor?.name ?? ''))) edits.inSkill.push({ start, end, text: path });
    else edits.inNewFile.push({ start, end, text: fromReferences(written || 'SKILL.md') });
  }
  return edits;
}

function fromReferences(written: string): string {
  return joined('..', written).replace(/^\.\.\/references\//, '');
}

function definitionsUsedIn(part: string, { document: { links, text } }: ParsedSkill): Span[] {
  const folded = part.toLowerCase();
  const labelOf = ({ start }: Span): string => text.slice(start, text.indexOf(']:', start) + 1).toLowerCase();
  return links.filter((link) => link.kind === 'definition' && folded.includes(labelOf(link)));
}
