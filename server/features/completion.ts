import { basename } from 'node:path';
import { type CompletionItem, CompletionItemKind, InsertTextFormat } from 'vscode-languageserver';
import { fieldDocs } from '../../rubric/frontmatter/fields';
import { audienceOf } from '../../rubric/hosts/audience';
import { bodyVariables } from '../../rubric/hosts/variables';
import { lineAt } from '../../rubric/lines';
import { anchorsIn } from '../../rubric/resources/anchors';
import { joined } from '../../rubric/resources/locate';
import { asLinkTarget, decoded } from '../../rubric/resources/mentions';
import { variableAt } from '../../rubric/resources/path-tokens';
import { rules } from '../../rubric/rules/registry';
import snippets from '../../snippets/skill.json';
import { t } from '../../workspace/locale';
import type { Abilities } from '../abilities';
import { type ReadableSkill, touches } from '../checked-skill';
import type { Session } from '../session';
import { readersOf } from './hover';
import { argumentCompletions } from './script-commands';

export const COMPLETION_TRIGGERS = ['/', '(', '#', '-'];

/** No path or key is longer, and the patterns below are quadratic in what they are given. */
const MAX_LOOK_BACK = 300;

/** `typed` is the text before the cursor that an item replaces. */
interface Offer {
  typed: string;
  items: CompletionItem[];
}

interface Cursor {
  skill: ReadableSkill;
  offset: number;
  /** The line up to the cursor, and from it. */
  before: string;
  after: string;
}

function ruleIds({ before }: Cursor): Offer | undefined {
  const typed = /(?:<!--|^#)\s*skillgauge-[a-z-]+ (?:[a-z][a-z-]*[, ]+)*([a-z-]*)$/.exec(before)?.[1];
  if (typed === undefined) return undefined;
  return { typed, items: rules.map(({ id }) => ({ label: id, kind: CompletionItemKind.EnumMember })) };
}

function fieldKeys({ skill, before, after, offset }: Cursor): Offer | undefined {
  if (!/^[\w-]*$/.test(before)) return undefined;
  const { targets } = audienceOf(skill.snapshot, skill.options.hosts);
  const written = skill.parsed.frontmatter.fields.filter(({ keySpan }) => !touches(keySpan, offset));
  const items = fieldDocs(t)
    .filter(({ key }) => !written.some((field) => field.key === key))
    .map((doc, index): CompletionItem => {
      const isRead = doc.hosts.length === 0 || doc.hosts.some((host) => targets.includes(host));
      return {
        label: doc.key,
        kind: CompletionItemKind.Property,
        detail: readersOf(doc),
        documentation: doc.about,
        insertText: after.includes(':') ? doc.key : `${doc.key}: `,
        sortText: String(index + (isRead ? 100 : 200)),
      };
    });
  return { typed: before, items };
}

function fieldValues({ skill, before }: Cursor): Offer | undefined {
  const [, key, typed] = /^([\w-]+): +([\w-]*)$/.exec(before) ?? [];
  if (typed === undefined) return undefined;
  const values =
    key === 'name' ? [basename(skill.folder)] : (fieldDocs(t).find((doc) => doc.key === key)?.values ?? []);
  return { typed, items: values.map((label) => ({ label, kind: CompletionItemKind.Value })) };
}

function variables({ before, after }: Cursor): Offer | undefined {
  const typed = /(?:\$\{?|\{)\w*$/.exec(before)?.[0];
  if (typed === undefined) return undefined;
  const items = bodyVariables(t)
    .filter(({ text }) => text.startsWith(typed.slice(0, 1)))
    .map(({ text, about, host }) => ({
      label: text,
      kind: CompletionItemKind.Variable,
      detail: host.name,
      documentation: about,
      // The editor may have closed the brace already.
      insertText: after.startsWith('}') ? text.replace(/\}$/, '') : text,
    }));
  return { typed, items };
}

/** An editor that completes links itself would list each file twice. It knows no host's variable. */
function leftToEditor({ before }: Cursor): Offer | undefined {
  const target = /\]\(<?([^\s()]*)$/.exec(before)?.[1];
  return target === undefined || variableAt(target) ? undefined : { typed: '', items: [] };
}

function anchors({ skill: { snapshot, parsed }, before }: Cursor): Offer | undefined {
  const [, path, typed] = /\]\(([^\s()#]*)#([^\s()]*)$/.exec(before) ?? [];
  if (typed === undefined) return undefined;
  const text = path
    ? snapshot.files.read(joined('.', decoded(path)))
    : snapshot.text.slice(parsed.frontmatter.bodyStart);
  return {
    typed,
    items: [...new Set(anchorsIn(text ?? ''))].map((label) => ({ label, kind: CompletionItemKind.Reference })),
  };
}

function paths({ skill: { snapshot }, before }: Cursor): Offer | undefined {
  const word = /[^\s`"'(<[=：，。（]*$/.exec(before)?.[0] ?? '';
  const lead = before.slice(0, before.length - word.length);
  const inLink = /\]\(<?$/.test(lead);
  const inCode = lead.split('`').length % 2 === 0 && /(?:^|[^`])`$|\s$/.test(lead);
  // Elsewhere a word is a path only once it has a slash, or Enter would accept one at every turn.
  if (!inLink && !inCode && !word.includes('/')) return undefined;
  const path = word.slice(variableAt(word)?.length);
  if (path.startsWith('/')) return undefined;
  const typed = path.slice(path.lastIndexOf('/') + 1);
  const folder = joined('.', decoded(path.slice(0, path.length - typed.length)));
  const items = (snapshot.files.list(folder) ?? [])
    .filter(
      (entry) => (typed.startsWith('.') || !entry.startsWith('.')) && joined(folder, entry) !== basename(snapshot.path),
    )
    .map((entry) => ({
      label: entry,
      kind: entry.endsWith('/') ? CompletionItemKind.Folder : CompletionItemKind.File,
      insertText: inLink ? asLinkTarget(entry) : entry,
    }));
  return { typed, items };
}

/** The extension gives these to the language `skill`. Giving them to `markdown` would put them in every README. */
function sectionSnippets({ skill, before }: Cursor): Offer | undefined {
  const typed = /(?<![\w/-])skill-[a-z-]*$/.exec(before)?.[0];
  if (typed === undefined || skill.document.languageId === 'skill') return undefined;
  const items = Object.values(snippets).map(({ prefix, description, body }) => ({
    label: prefix,
    kind: CompletionItemKind.Snippet,
    detail: description,
    insertText: body.join(skill.parsed.eol),
    insertTextFormat: InsertTextFormat.Snippet,
  }));
  return { typed, items };
}

function completions(skill: ReadableSkill, offset: number, abilities: Abilities): CompletionItem[] {
  const { text } = skill.snapshot;
  const line = lineAt(text, offset);
  const before = text.slice(Math.max(line.start, offset - MAX_LOOK_BACK), offset);
  const cursor = { skill, offset, before, after: text.slice(offset, line.end) };
  const content = skill.parsed.frontmatter.block?.content;
  const inFrontmatter = content && content.start <= offset && offset < content.end;
  const completesLinks = abilities.markdownLanguages.includes(skill.document.languageId);
  const sources = inFrontmatter
    ? [ruleIds, fieldKeys, fieldValues, variables]
    : [
        ruleIds,
        variables,
        ...(completesLinks ? [leftToEditor] : []),
        anchors,
        paths,
        ...(abilities.snippetCompletions ? [sectionSnippets] : []),
      ];
  for (const source of sources) {
    const offer = source(cursor);
    if (!offer) continue;
    const range = skill.rangeOf({ start: offset - offer.typed.length, end: offset });
    return offer.items.map(({ insertText, ...item }) => ({
      ...item,
      textEdit: { range, newText: insertText ?? item.label },
    }));
  }
  return [];
}

export function serveCompletion({ connection, files, abilities }: Session): void {
  connection.onCompletion(({ textDocument, position, context }) => {
    const page = files.page(textDocument.uri);
    const ofScript = page && argumentCompletions(page, page.offsetOf(position));
    // Anywhere else a dash starts a list item or joins two words, and should open nothing.
    if (ofScript || context?.triggerCharacter === '-') return ofScript ?? [];
    const skill = files.readable(textDocument.uri);
    return skill ? completions(skill, skill.offsetOf(position), abilities) : [];
  });
}
