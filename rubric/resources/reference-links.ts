import { posix } from 'node:path';
import { positionsIn } from '../lines';
import { parseMarkdown } from '../markdown/parse';
import { memoize } from '../memoize';
import { tooDeepAt } from '../nesting';
import type { SkillFiles } from '../snapshot';
import { anchorsOfFile } from './anchors';
import { isElsewhere, isFileLink } from './expectation';
import { joined, locate } from './locate';
import { decoded, mentionsIn } from './mentions';
import { roleOf } from './role';

export interface BrokenLink {
  target: string;
  line: number;
}

const RELATIVE_TARGET = /(?:\]\(|^ {0,3}\[[^\]\n]{1,200}\]: )<?(?![a-z][a-z0-9+.-]{0,20}:|[/#])([^)>\n]{1,300})/gim;

/** These files do not change while the author types in SKILL.md, so the latest few stay parsed. */
const documentOf = memoize(250_000, (text) => parseMarkdown(text));

function lacksAnchor(path: string, name: string | undefined, files: SkillFiles): boolean {
  return !!name && path !== 'SKILL.md' && anchorsOfFile(path, files)?.has(name) === false;
}

/** The links of one of a skill's Markdown files that lead to no file, or to no heading of another file. */
export function brokenLinksIn(path: string, files: SkillFiles): BrokenLink[] {
  const text = files.read(path) ?? '';
  const folder = posix.dirname(path);
  const isSound = (target: string): boolean => {
    const [file = '', name] = decoded(target).split('#');
    const found = locate(files, joined(folder, file));
    return found?.exact === true && !lacksAnchor(found.path, name, files);
  };
  // Parsing is the cost, so it waits until something that looks like a link fails.
  const targets = new Set([...text.matchAll(RELATIVE_TARGET)].map(([, target = '']) => target));
  const suspects = [...targets].filter((target) => /\.[a-z]\w*(?:[# ]|$)|\/$/i.test(target) && !isSound(target));
  if (suspects.length === 0 || tooDeepAt(text) !== undefined) return [];
  const positionOf = positionsIn(text);
  return mentionsIn(documentOf(text), files, folder)
    .filter((mention) => {
      const { form, written, found, anchor } = mention;
      if (form !== 'link' || !written) return false;
      if (found) return !found.exact || lacksAnchor(found.path, anchor?.name, files);
      return isFileLink(mention, files) && roleOf(mention, text) !== 'incidental' && !isElsewhere(mention, files);
    })
    .map(({ start, end, anchor }) => ({ target: text.slice(start, anchor?.end ?? end), line: positionOf(start).line }));
}
