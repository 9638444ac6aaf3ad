import { posix } from 'node:path';
import type { Severity } from '../finding';
import { MAX_SKILL_BYTES } from '../limits';
import { memoize } from '../memoize';
import type { MarkdownFile } from '../model/markdown-files';
import type { ParsedSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { anchorsOfFile } from './anchors';
import { missingFilesIn } from './expectation';
import { joined, locate } from './locate';
import { decoded, type PathMention } from './mentions';
import { mentionsOf } from './named-path';

const RELATIVE_TARGET =
  /(?:\]\(|^ {0,3}\[[^\]\n]{1,200}\]: |\s(?:src|href)=["'])<?(?![a-z][a-z0-9+.-]{0,20}:|[/#])([^)>"\n]{1,300})/gim;

const fileTargetsIn = memoize(MAX_SKILL_BYTES, (text) => {
  const targets = new Set([...text.matchAll(RELATIVE_TARGET)].map(([, target = '']) => target));
  return [...targets].filter((target) => /\.[a-z]\w*(?:[#' ]|$)|\/$/i.test(target));
});

function lacksAnchor(path: string, name: string | undefined, files: SkillFiles): boolean {
  const anchors = name && path !== 'SKILL.md' ? anchorsOfFile(path, files) : undefined;
  return !!name && !!anchors && !anchors.has(name) && !anchors.starts(name);
}

/** The links of one of a skill's Markdown files that lead to no file, or to no heading of another file. */
export function brokenLinksIn(parsed: ParsedSkill, file: MarkdownFile): (PathMention & { severity: Severity })[] {
  const { files } = parsed.skill;
  const isSound = (target: string): boolean => {
    const [path = '', name] = decoded(target).split('#');
    const found = locate(files, joined(posix.dirname(file.path), path));
    return found?.exact === true && !lacksAnchor(found.path, name, files);
  };
  // Parsing is the cost, so it waits until something that looks like a link fails.
  if (fileTargetsIn(file.text).every(isSound)) return [];
  const isLink = ({ form, written }: PathMention): boolean => form === 'link' && written !== '';
  const misspelt = mentionsOf(parsed, file)
    .filter(isLink)
    .filter(({ found, anchor }) => found && (!found.exact || lacksAnchor(found.path, anchor?.name, files)))
    .map((mention) => ({ ...mention, severity: 'warning' as const }));
  return [...missingFilesIn(parsed, file, isLink), ...misspelt].sort((a, b) => a.start - b.start);
}
