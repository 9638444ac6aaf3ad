import { type DocumentSymbol, type SymbolInformation, SymbolKind } from 'vscode-languageserver';
import { tokenCost } from '../../rubric/focus/token-cost';
import type { Span } from '../../rubric/span';
import type { ReadableSkill } from '../checked-skill';
import type { Session } from '../session';
import { tokensText } from './token-hints';

const MAX_NAME_LENGTH = 80;

interface Entry extends Span {
  name: string;
  kind: SymbolKind;
  detail?: string;
  label: Span;
}

function entriesOf({ parsed }: ReadableSkill, withHeadings: boolean): Entry[] {
  const { steps } = parsed.document;
  const numbered = new Set(steps.filter(({ form }) => form === 'heading').map(({ passage }) => passage?.section));
  const sections = tokenCost(parsed).sections.map(({ section, tokens }) => ({
    start: section.start,
    end: section.end,
    name: section.title || '#',
    kind: numbered.has(section) ? SymbolKind.Function : SymbolKind.String,
    detail: tokensText(tokens),
    label: section.heading ?? section,
  }));
  const others = steps
    .filter(({ form }) => form !== 'heading')
    .map(({ start, end, number, suffix, title, numberSpan }) => ({
      start,
      end,
      name: `${number}${suffix}. ${title.replaceAll('`', '')}`,
      kind: SymbolKind.Function,
      label: numberSpan,
    }));
  return [...(withHeadings ? sections : []), ...others].sort((a, b) => a.start - b.start || b.end - a.end);
}

function shortened(name: string): string {
  const characters = [...name.trim()];
  return characters.slice(0, MAX_NAME_LENGTH).join('') + (characters.length > MAX_NAME_LENGTH ? '…' : '');
}

function outlineOf(skill: ReadableSkill, withHeadings: boolean): DocumentSymbol[] {
  const top: DocumentSymbol[] = [];
  const open: { end: number; children: DocumentSymbol[] }[] = [];
  for (const { name, kind, detail, label, start, end: ownEnd } of entriesOf(skill, withHeadings)) {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= start) open.pop();
    const parent = open.at(-1);
    // A paragraph step in a list item may run on past it, and editors refuse ranges that do not nest.
    const end = Math.min(ownEnd, parent?.end ?? ownEnd);
    const children: DocumentSymbol[] = [];
    const selectionRange = skill.rangeOf({ start: Math.min(label.start, end), end: Math.min(label.end, end) });
    const range = skill.rangeOf({ start, end });
    (parent?.children ?? top).push({ name: shortened(name), kind, detail, range, selectionRange, children });
    open.push({ end, children });
  }
  return top;
}

function flattened(symbols: DocumentSymbol[], uri: string, containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flattened(children, uri, name),
  ]);
}

export function serveOutline({ connection, files, abilities }: Session): void {
  connection.onDocumentSymbol(({ textDocument: { uri } }) => {
    const skill = files.readable(uri);
    const symbols = skill ? outlineOf(skill, !abilities.markdownLanguages.includes(skill.document.languageId)) : [];
    return abilities.nestedSymbols ? symbols : flattened(symbols, uri);
  });
}
