import { dirname } from 'node:path';
import { estimateTokenCount } from 'tokenx';
import type { Severity } from '../rubric/finding';
import { atLevels } from '../rubric/levels';
import { isWithin } from '../workspace/cases/places';
import { isIgnored } from '../workspace/linting/options';
import type { LintReport } from '../workspace/linting/report';
import { projectRoot } from '../workspace/project';
import { loadSettings, type Settings } from '../workspace/settings/settings';
import { type FoundSkills, findSkills, kindOf } from '../workspace/skills';
import { realFile, useGraph } from './composition/graph';
import { ownerOfHostFolder, userFolders } from './host-folders';
import { type HostListing, listingsOf } from './listing';
import { type LibraryFinding, libraryFindings } from './problems';
import { readSummary, type SkillSummary } from './skill-summary';
import { type Standing, standingOfSummary } from './status';

export interface Scope {
  /** Absolute. */
  roots: string[];
  /** Whether the hosts' user folders are part of it. */
  personal: boolean;
}

export interface LibrarySkill extends Standing {
  name: string;
  /** The absolute path of its SKILL.md. */
  file: string;
  description: string;
  place: 'workspace' | 'user';
  kind: 'atomic' | 'composite';
  /** `file` is absent for a skill that is missing. */
  uses: { name: string; file?: string; conditional: boolean }[];
  usedBy: string[];
  /** Estimates. Every conversation pays for the listing; only those that use the skill pay for the body. */
  tokens: { listing: number; body: number };
  /** What the rules give, where the skill was linted. */
  score?: { points: number; outOf: number };
  findings?: Record<Severity, number>;
}

export interface Library {
  skills: LibrarySkill[];
  findings: LibraryFinding[];
  listings: HostListing[];
  unreadable: FoundSkills['unreadable'];
}

/** The settings of a skill's project, each read once. */
export function settingsReader(): (folder: string) => Settings {
  const byRoot = new Map<string, Settings>();
  return (folder) => {
    const root = projectRoot(folder);
    const settings = byRoot.get(root) ?? loadSettings(root);
    byRoot.set(root, settings);
    return settings;
  };
}

function tokensOf({ name, description, text, frontmatter }: SkillSummary): LibrarySkill['tokens'] {
  const body = text.slice(frontmatter.bodyStart).replaceAll('\r\n', '\n');
  return { listing: estimateTokenCount(`${name}: ${description}`), body: estimateTokenCount(body) };
}

/** Reads the skills and the ledgers. It lints nothing, runs nothing and writes nothing. */
export function surveyLibrary({ roots, personal }: Scope): Library {
  const own = personal ? userFolders().filter((folder) => kindOf(folder) === 'folder') : [];
  const { files, unreadable } = findSkills([...roots, ...own]);
  const settingsOf = settingsReader();
  const summaries = files
    .filter((file) => !isIgnored(file, settingsOf(dirname(file))))
    .map((file) => readSummary(file));
  const graph = useGraph(summaries);
  const listedAs = new Map(summaries.map(({ file }) => [realFile(file), file]));
  const skills = summaries.map((summary): LibrarySkill => {
    const { name, file, description } = summary;
    const uses = graph(file).map(({ mention, target }) => ({
      name: mention.name,
      file: target && (listedAs.get(target.file) ?? target.file),
      conditional: mention.conditional,
    }));
    const place = own.some((folder) => isWithin(folder, file)) ? 'user' : 'workspace';
    const kind = uses.length > 0 ? 'composite' : 'atomic';
    return {
      name,
      ...standingOfSummary(summary, graph),
      file,
      description,
      place,
      kind,
      uses,
      usedBy: [],
      tokens: tokensOf(summary),
    };
  });
  const byFile = new Map(skills.map((skill) => [skill.file, skill]));
  for (const { file, uses } of skills) for (const use of uses) byFile.get(use.file ?? '')?.usedBy.push(file);

  const projects = roots.map((root) => ownerOfHostFolder(root) ?? projectRoot(root));
  const settings = settingsOf(roots[0] ?? process.cwd());
  const listings = listingsOf(
    summaries,
    [...new Set([...roots, ...projects])],
    personal,
    settings.library.contextTokens,
  );
  const findings = libraryFindings(summaries, graph, listings).flatMap((finding) => {
    const [file] = finding.files;
    return atLevels([finding], (file ? settingsOf(dirname(file)) : settings).rules);
  });
  return { skills, findings, listings, unreadable };
}

export function withScore<Skill extends LibrarySkill>(skill: Skill, { score, findings }: LintReport): Skill {
  const counted = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    ...skill,
    score: { points: score.points, outOf: score.outOf },
    findings: { error: counted('error'), warning: counted('warning'), info: counted('info') },
  };
}
