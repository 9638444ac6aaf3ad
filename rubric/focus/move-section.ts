import { posix } from 'node:path';
import { slug } from 'github-slugger';
import type { Fix, TextEdit } from '../finding';
import { bodyVariables, RUNS_ON_LOAD } from '../hosts/variables';
import { type Translate, translator } from '../language';
import type { Section } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import { anchorKey } from '../resources/anchors';
import { labelEdits } from '../resources/link-label';
import { joined, locate } from '../resources/locate';
import { decoded, pathMentions } from '../resources/mentions';
import { type Span, within } from '../span';
import { applyEdits } from '../text-edits';

/** Names that authors give to the folder of a skill's detail. The first is the specification's. */
const REFERENCE_FOLDERS = ['references', 'reference', 'refs'];

/** A rule at a section's end divides it from the next. With no blank line before it, dashes would make a heading. */
const CLOSING_DIVIDER = /(?:\r?\n|\r)[ \t]*(?:\r?\n|\r) {0,3}([-*_])(?:[ \t]*\1){2,}$/;

/** Hosts fill in variables and run commands in SKILL.md alone, so a section that has them would not work elsewhere. */
export function isMovable({ start, end }: Section, { skill, document }: ParsedSkill, t: Translate): boolean {
  // In code, `$1` is a script's own.
  if (overlapping(document.sentences, { start, end }).some(({ prose }) => /\$\d(?!\w|[.,]\d)/.test(prose)))
    return false;
  const source = skill.text.slice(start, end);
  return source.search(RUNS_ON_LOAD) < 0 && !bodyVariables(t).some(({ text }) => source.includes(text));
}

/** Moves a section to a new file among the skill's references, and leaves its heading with a pointer. Links follow the move. */
export function moveSection(section: Section, parsed: ParsedSkill, t: Translate): Fix | undefined {
  const { skill, eol } = parsed;
  if (!section.heading || !isMovable(section, parsed, t)) return undefined;
  const moved = {
    start: section.heading.end,
    end:
      section.start +
      skill.text.slice(section.start, section.end).trimEnd().replace(CLOSING_DIVIDER, '').trimEnd().length,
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
  const folder =
    REFERENCE_FOLDERS.map((each) => locate(skill.files, each)).find((found) => found?.kind === 'folder')?.path ??
    'references';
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
  for (const mention of pathMentions(parsed)) {
    const { form, variable, start, end, written, anchor } = mention;
    if (form !== 'link' || variable) continue;
    if (!written && movedAnchors.has(anchorKey(anchor?.name ?? ''))) {
      edits.inSkill.push({ start, end, text: path });
      continue;
    }
    const text = seenFrom(posix.dirname(path), written || 'SKILL.md');
    edits.inNewFile.push(...labelEdits(mention, decoded(text), parsed.document), { start, end, text });
  }
  return edits;
}

function seenFrom(folder: string, written: string): string {
  const path = joined('.', written);
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : joined('..', path);
}

function definitionsUsedIn(part: string, { document: { links, text } }: ParsedSkill): Span[] {
  const folded = part.toLowerCase();
  const labelOf = ({ start }: Span): string => text.slice(start, text.indexOf(']:', start) + 1).toLowerCase();
  return links.filter((link) => link.kind === 'definition' && folded.includes(labelOf(link)));
}
