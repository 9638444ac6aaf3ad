import { dirname } from 'node:path';
import { markdownFilesOf, SKILL_FILE, spanOfName } from '../../../rubric/model/markdown-files';
import { scriptPaths } from '../../../rubric/model/shipped-scripts';
import { parseSkill } from '../../../rubric/parsed-skill';
import type { Span } from '../../../rubric/span';
import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import { contentFiles } from '../../../workspace/content/content-files';
import { t } from '../../../workspace/locale';
import { snapshotOf } from '../../../workspace/snapshot';
import { UserError } from '../../../workspace/user-error';
import { skillText } from '../../planning/skill';

/** About 50,000 tokens, which hosted models take with room to spare. */
const MAX_CHARACTERS = 200_000;
/** A shorter quotation would be found by chance. */
const SHORTEST_QUOTE = 6;
const LONGEST_QUOTE = 2000;
const LAYOUT = '[\\s*`"\'‘’“”]';

export interface ReviewedFile {
  /** From the skill's folder. */
  path: string;
  text: string;
  /** Where SKILL.md leads to it. SKILL.md itself has none. */
  namedAt?: Span;
}

export interface Material {
  /** SKILL.md comes first. */
  files: ReviewedFile[];
  /** The files for which there was no room. */
  notRead: string[];
}

/** SKILL.md, its scripts, and the Markdown that it leads to. Files that are not part of the skill are never sent. */
export function materialOf(skillFile: string): Material {
  const text = skillText(skillFile);
  if (text.length > MAX_CHARACTERS) {
    throw new UserError(
      t(
        `${skillFile} has more than ${MAX_CHARACTERS} characters, the most that a review reads.`,
        `${skillFile} 超过 ${MAX_CHARACTERS} 个字符，这是审阅的上限。`,
      ),
    );
  }
  const skill = snapshotOf(skillFile, text);
  const scripts = scriptPaths(skill.files).map((path) => ({
    path,
    text: skill.files.read(path) ?? '',
    namedAt: spanOfName(text, path),
  }));
  const others = [
    ...scripts.filter(({ namedAt }) => namedAt),
    ...markdownFilesOf(parseSkill(skill)).filter(({ namedAt }) => namedAt),
    ...scripts.filter(({ namedAt }) => !namedAt),
  ];
  const shipped = new Set(contentFiles(dirname(skillFile)));
  const material: Material = { files: [{ path: SKILL_FILE, text }], notRead: [] };
  let room = MAX_CHARACTERS - text.length;
  for (const { path, text, namedAt = { start: 0, end: 0 } } of others) {
    if (!shipped.has(path) || text === '') continue;
    if (text.length > room) material.notRead.push(path);
    else {
      material.files.push({ path, text, namedAt });
      room -= text.length;
    }
  }
  return material;
}

/** Where a quotation stands, whatever its spacing and emphasis, which models seldom keep. */
export function locateQuote(quote: string, files: ReviewedFile[]): (Span & { file: ReviewedFile }) | undefined {
  const wanted = [...quote.replace(new RegExp(LAYOUT, 'g'), '')];
  if (wanted.length < SHORTEST_QUOTE || wanted.length > LONGEST_QUOTE) return undefined;
  const pattern = new RegExp(wanted.map(escapeRegExp).join(`${LAYOUT}*`));
  for (const file of files) {
    const match = pattern.exec(file.text);
    if (match) return { file, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}
