import { join } from 'node:path';
import { type DocumentLink, type Location, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { positionsIn } from '../../rubric/lines';
import { parseMarkdown } from '../../rubric/markdown/parse';
import { anchorKey } from '../../rubric/resources/anchors';
import type { Located } from '../../rubric/resources/locate';
import { type PathMention, pathMentions } from '../../rubric/resources/mentions';
import { type ReadableSkill, touches } from '../checked-skill';
import type { Session } from '../session';
import { argumentDefinition } from './script-commands';

type Resource = PathMention & { found: Located };

/** The mentions that lead somewhere. The rest are mostly outputs and examples. */
function resourcesOf({ parsed }: ReadableSkill): Resource[] {
  return pathMentions(parsed).filter((mention): mention is Resource => mention.found !== undefined);
}

export function resourceAt(skill: ReadableSkill, offset: number): Resource | undefined {
  return resourcesOf(skill).find(({ start, end, anchor }) => touches({ start, end: anchor?.end ?? end }, offset));
}

const uriOf = (skill: ReadableSkill, { found }: Resource): URI => URI.file(join(skill.folder, found.path));

/** The line, from 0, of the heading that an anchor names; the first where there is none. */
function lineOfAnchor(text: string | undefined, anchor: string | undefined): number {
  if (!text || !anchor) return 0;
  const line = /^L(\d+)/.exec(anchor)?.[1];
  if (line) return Math.max(0, Number(line) - 1);
  const section = parseMarkdown(text).sections.find(({ title }) => anchorKey(title) === anchorKey(anchor));
  return positionsIn(text)(section?.start ?? 0).line - 1;
}

function definitionOf(skill: ReadableSkill, resource: Resource): Location | undefined {
  const { written, found, anchor } = resource;
  if ((written || !anchor) && found.kind === 'folder') return undefined;
  const { text, files } = skill.snapshot;
  const line = lineOfAnchor(written ? files.read(found.path) : text, anchor?.name);
  return {
    uri: written ? uriOf(skill, resource).toString() : skill.document.uri,
    range: Range.create(line, 0, line, 0),
  };
}

function linksOf(skill: ReadableSkill): DocumentLink[] {
  return (
    resourcesOf(skill)
      // A link's target can name only a file, so a heading is left to the definition.
      .filter(({ found, anchor }) => found.kind === 'file' && !anchor)
      .map((resource) => ({ range: skill.rangeOf(resource), target: uriOf(skill, resource).toString() }))
  );
}

export function serveLinks({ connection, files }: Session): void {
  connection.onDefinition(({ textDocument, position }) => {
    const page = files.page(textDocument.uri);
    const argument = page && argumentDefinition(page, page.offsetOf(position));
    if (argument) return argument;
    const skill = files.readable(textDocument.uri);
    const resource = skill && resourceAt(skill, skill.offsetOf(position));
    return resource && definitionOf(skill, resource);
  });
  connection.onDocumentLinks(({ textDocument }) => {
    const skill = files.readable(textDocument.uri);
    return skill ? linksOf(skill) : [];
  });
}
