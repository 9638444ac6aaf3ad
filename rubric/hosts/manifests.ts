import { posix } from 'node:path';
import * as z from 'zod/mini';
import { isRepositoryRoot, joined, locate } from '../resources/locate';
import type { SkillSnapshot } from '../snapshot';
import type { Host } from './host';
import { HOSTS } from './profiles';

const MAX_LEVELS_ABOVE = 8;
const MARKETPLACE = '.claude-plugin/marketplace.json';
/** Codex's settings for one skill. */
const CODEX_SETTINGS = 'agents/openai.yaml';

const marketplaceSchema = z.object({
  metadata: z.optional(z.object({ pluginRoot: z.optional(z.string()) })),
  plugins: z.array(z.object({ source: z.unknown() })),
});

/** Whether a marketplace lists a plugin that holds `folder`, a path from the marketplace's root. */
function isListed(marketplace: string | undefined, folder: string): boolean {
  if (marketplace === undefined) return false;
  try {
    const { metadata, plugins } = marketplaceSchema.parse(JSON.parse(marketplace.trim()));
    const holdsFolder = (root: string): boolean => root === '.' || `${folder}/`.startsWith(`${root}/`);
    // Any other kind of source names another repository.
    const sources = plugins.flatMap(({ source }) => (typeof source === 'string' ? source : []));
    return sources.some((source) =>
      ['.', metadata?.pluginRoot ?? '.'].some((base) => holdsFolder(joined(base, source))),
    );
  } catch {
    // Claude Code installs nothing from a broken marketplace, so it says nothing about the skill.
    return false;
  }
}

/** The hosts that the nearest plugin or extension around a skill is packaged for. */
function hostsOfPlugin({ path, files }: SkillSnapshot): Host[] {
  const names = posix.dirname(path).split('/').filter(Boolean);
  for (let level = 0; level <= Math.min(MAX_LEVELS_ABOVE, names.length); level++) {
    const folder = '../'.repeat(level).slice(0, -1) || '.';
    const read = (manifest: string): string | undefined => {
      // The listing is at hand, and spares asking the disk of each manifest that is not there.
      const file = joined(folder, manifest);
      return locate(files, file) && files.read(file);
    };
    const hosts = Object.values(HOSTS).filter(
      (host) =>
        host.manifests?.some((manifest) => read(manifest) !== undefined) ||
        (host.id === 'claude-code' && isListed(read(MARKETPLACE), names.slice(names.length - level).join('/'))),
    );
    if (hosts.length > 0 || isRepositoryRoot(files, folder)) return hosts;
  }
  return [];
}

export function hostsOfManifests(skill: SkillSnapshot): Host[] {
  const own = skill.files.read(CODEX_SETTINGS) === undefined ? [] : [HOSTS.codex];
  return [...new Set([...hostsOfPlugin(skill), ...own])];
}
