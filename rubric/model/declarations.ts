import { perSkill } from '../parsed-skill';
import { isRepositoryRoot, joined, shippedFiles } from '../resources/locate';
import type { SkillFiles } from '../snapshot';
import { markdownFilesOf } from './markdown-files';

const MANIFEST =
  /(?:^|\/)(?:[\w-]*requirements[\w.-]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml|package\.json|deno\.jsonc?|Brewfile|Dockerfile|\.env\.(?:example|sample|template)|(?:install|setup|bootstrap)[\w-]*\.(?:sh|py)|[\w-]*manifest\.(?:ya?ml|json|toml)|skill\.(?:ya?ml|json)|pixi\.toml|Makefile|requirements\/[\w-]+\.txt)$/;
const MAX_LEVELS_UP = 4;

/** A plugin or a repository often keeps one manifest for all its skills. */
function manifestsAround(files: SkillFiles): string[] {
  const manifests: string[] = [];
  for (let level = 0, folder = '.'; level <= MAX_LEVELS_UP; level++, folder = joined(folder, '..')) {
    const entries = files.list(folder) ?? [];
    manifests.push(...entries.filter((entry) => MANIFEST.test(entry)).map((entry) => joined(folder, entry)));
    if (isRepositoryRoot(files, folder) || entries.includes('skillgauge.json')) break;
  }
  return manifests;
}

/** All the text in which a skill may say what it needs: its Markdown, its README and the manifests in and over it. */
export const declarationsOf = perSkill((parsed): string => {
  const { files } = parsed.skill;
  const inside = shippedFiles(files).filter((path) => MANIFEST.test(path) || /(?:^|\/)readme[\w.-]*\.md$/i.test(path));
  const texts = [...inside, ...manifestsAround(files)].map((path) => files.read(path) ?? '');
  return [...markdownFilesOf(parsed).map(({ text }) => text), ...texts].join('\n');
});
