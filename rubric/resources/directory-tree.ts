import type { CodeBlock, CodeLine } from '../markdown/document';
import type { SkillFiles } from '../snapshot';
import { joined, locate } from './locate';
import { hasExtension } from './path-tokens';

/** The drawn lines in front of a tree's entry. */
const TREE_BRANCH = /^[\s│|]*(?:[├└][─-]+|[|`+\\]--+) ?/;

/** Where a line's name starts. */
export const depthOf = ({ text }: CodeLine): number => TREE_BRANCH.exec(text)?.[0].length ?? 0;

/**
 * The folder of each entry, where a block draws the skill's own files. A project or a sample has the same folders, so
 * most of the files must be there.
 */
export function foldersInTree({ lines }: CodeBlock, files: SkillFiles): Map<CodeLine, string> | undefined {
  if (!TREE_BRANCH.test(lines[1]?.text ?? '')) return undefined;
  const folders = new Map<CodeLine, string>();
  const found: boolean[] = [];
  let above = [{ depth: 0, path: '.' }];
  for (const line of lines) {
    const depth = depthOf(line);
    const name = /^\S+/.exec(line.text.slice(depth))?.[0];
    if (!name || name === '│' || name === '|') continue;
    if (depth === 0) {
      above = [{ depth, path: locate(files, joined('.', name))?.path ?? '.' }];
      continue;
    }
    above = above.filter((entry) => entry.depth < depth);
    const folder = above.at(-1)?.path ?? '.';
    const path = joined(folder, name);
    above.push({ depth, path });
    if (name === 'SKILL.md') continue;
    folders.set(line, folder);
    if (hasExtension(name)) found.push(!!locate(files, path));
  }
  const share = found.filter(Boolean).length / found.length;
  const showsSkill = lines.some(({ text }) => text.includes('SKILL.md'));
  return share > 0.5 || (share === 0.5 && showsSkill) ? folders : undefined;
}
