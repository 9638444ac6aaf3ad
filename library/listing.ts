import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Host } from '../rubric/hosts/host';
import type { HostId } from '../rubric/hosts/ids';
import { findSkills, kindOf } from '../workspace/skills';
import { realFile } from './composition/graph';
import { AGENT_HOSTS, userFolders } from './host-folders';
import { isListed, type SkillSummary } from './skill-summary';

/** The list of names and descriptions from which a host's model chooses. */
export interface HostListing {
  host: HostId;
  name: string;
  /** False where the host's folders hold none of these skills: the figures then say what installing all would cost. */
  installed: boolean;
  skills: number;
  characters: number;
  /** Absent where the host is not known to have one. */
  budget?: number;
  /** How many descriptions the host cuts short. */
  cut: number;
}

const CHARACTERS_PER_TOKEN = 4;
const USUAL_CONTEXT_TOKENS = 200_000;

function budgetOf({ listing }: Host, contextTokens: number | undefined): number | undefined {
  if (!listing?.contextShare || (listing.characters && !contextTokens)) return listing?.characters;
  return Math.round((contextTokens ?? USUAL_CONTEXT_TOKENS) * listing.contextShare * CHARACTERS_PER_TOKEN);
}

function listingOf(
  host: Host,
  summaries: SkillSummary[],
  installed: boolean,
  contextTokens: number | undefined,
): HostListing {
  const { joins = [], descriptionCharacters: most = Number.POSITIVE_INFINITY } = host.listing ?? {};
  const lines = summaries.map(({ name, description, frontmatter }) => ({
    lead: `- ${name}: \n`.length,
    length: [...[description, ...joins.flatMap((key) => frontmatter.text(key) ?? [])].join(' ')].length,
  }));
  return {
    host: host.id,
    name: host.name,
    installed,
    skills: summaries.length,
    characters: lines.reduce((sum, { lead, length }) => sum + lead + Math.min(length, most), 0),
    budget: budgetOf(host, contextTokens),
    cut: lines.filter(({ length }) => length > most).length,
  };
}

/** For each host that would load some of these skills in one of these projects, and each whose limits are known. */
export function listingsOf(
  summaries: SkillSummary[],
  projects: string[],
  personal: boolean,
  contextTokens?: number,
): HostListing[] {
  const found = new Map<string, string[]>();
  const skillsIn = (folder: string, depth = Number.POSITIVE_INFINITY): string[] => {
    const files = found.get(folder) ?? (kindOf(folder) === 'folder' ? findSkills([folder]).files : []);
    found.set(folder, files);
    return files
      .filter((file) => relative(folder, file).split(sep).length <= depth + 1)
      .map((file) => realpathSync.native(file));
  };
  const listed = summaries.filter(isListed).map((summary) => ({ summary, real: realFile(summary.file) }));
  // Installing all would install a skill and its copies once.
  const distinct = [
    ...new Map(listed.map((each) => [`${each.summary.name}\n${each.summary.description}`, each])).values(),
  ];
  return AGENT_HOSTS.flatMap((host) => {
    const folders = projects.flatMap((project) => host.projectFolders.map((folder) => join(project, folder)));
    const loaded = new Set(
      [...folders, ...(personal ? userFolders([host]) : [])].flatMap((each) => skillsIn(each, host.depth)),
    );
    const installed = listed.filter(({ real }) => loaded.has(real));
    const counted = (installed.length > 0 ? installed : distinct).map(({ summary }) => summary);
    const isOfNote = installed.length > 0 || (host.listing && listed.length > 0);
    return isOfNote ? [listingOf(host, counted, installed.length > 0, contextTokens)] : [];
  });
}
