import type { Severity } from '../rubric/finding';
import { positionsIn } from '../rubric/lines';
import { parseSkill } from '../rubric/parsed-skill';
import { withoutSuppressed } from '../rubric/suppression';
import { count } from '../workspace/figures';
import { t } from '../workspace/locale';
import { snapshotOf } from '../workspace/snapshot';
import { competingPairs } from './competing';
import { compositionFindings } from './composition/findings';
import type { UseGraph } from './composition/graph';
import { duplicateNames } from './duplicates';
import type { HostListing } from './listing';
import type { SkillSummary } from './skill-summary';

/** A fault that shows only when skills are seen together. */
export interface LibraryFinding {
  rule: string;
  severity: Severity;
  /** What it is about, in a few words. */
  subject: string;
  message: string;
  /** The SKILL.md files concerned. */
  files: string[];
  /** In the first of them. */
  line?: number;
}

const SHARED_WORDS_SHOWN = 6;

function composition(summaries: SkillSummary[], graph: UseGraph): LibraryFinding[] {
  const cycles = new Set<string>();
  return summaries.flatMap(({ file, name, text }) => {
    const found = compositionFindings(file, text, t, graph);
    const kept = found.length > 0 ? withoutSuppressed(found, parseSkill(snapshotOf(file, text))) : [];
    return kept.flatMap(({ rule, severity, message, start, members }) => {
      // Each skill in a cycle has the finding, but the library has one fault.
      const cycle = members?.toSorted().join('\n');
      if (cycle && cycles.has(cycle)) return [];
      if (cycle) cycles.add(cycle);
      return { rule, severity, subject: name, message, files: [file], line: positionsIn(text)(start).line };
    });
  });
}

function duplicates(summaries: SkillSummary[]): LibraryFinding[] {
  return duplicateNames(summaries).map(({ name, files, identical }) => ({
    rule: 'duplicate-name',
    severity: identical ? 'info' : 'warning',
    subject: name,
    message: identical
      ? t(
          `${files.length} skills named \`${name}\` are exact copies, so a change to one will miss the rest. Keep one, and link to it.`,
          `有 ${files.length} 个名为 \`${name}\` 的技能完全相同，改动其中一个不会带动其余。请只保留一个，其余改为链接。`,
        )
      : t(
          `${files.length} skills are named \`${name}\` and are not all alike, so a host that sees them all may load the wrong one. Rename or retire all but one.`,
          `有 ${files.length} 个技能都叫 \`${name}\`，内容却不尽相同，同时看到它们的宿主可能加载错误的那个。请改名或只保留一个。`,
        ),
    files,
  }));
}

function competitors(summaries: SkillSummary[]): LibraryFinding[] {
  // Each name once, so that installed copies do not repeat a finding.
  const distinct = [
    ...new Map(
      summaries.map((summary) => [`${summary.name}\n${summary.description}`, summary] as const).reverse(),
    ).values(),
  ];
  return competingPairs(distinct).map(({ summaries: [one, other], shared }) => {
    const words = shared.slice(0, SHARED_WORDS_SHOWN).join(t(', ', '、'));
    return {
      rule: 'competing-descriptions',
      severity: 'info',
      subject: `${one.name} · ${other.name}`,
      message: t(
        `\`${one.name}\` and \`${other.name}\` describe the same requests (${words}), so the agent may pick either. Say in one description when to use the other.`,
        `\`${one.name}\` 和 \`${other.name}\` 描述的是同一类请求（${words}），智能体可能任选其一。请在其中一个描述里写明何时该用另一个。`,
      ),
      files: [one.file, other.file],
    };
  });
}

function overBudget(listings: HostListing[]): LibraryFinding[] {
  return listings
    .filter(({ installed, characters, budget = characters }) => installed && characters > budget)
    .map(({ name, skills, characters, budget }) => ({
      rule: 'listing-over-budget',
      severity: 'warning',
      subject: name,
      message: t(
        `${name} has room for about ${count(budget)} characters of names and descriptions, and its ${skills} skills take ${count(characters)}, so some descriptions will not reach the model. Shorten them, or retire skills.`,
        `${name} 只给名称和描述留了约 ${count(budget)} 个字符，而它的 ${skills} 个技能占了 ${count(characters)} 个，部分描述到不了模型。请缩短描述或停用一些技能。`,
      ),
      files: [],
    }));
}

export function libraryFindings(summaries: SkillSummary[], graph: UseGraph, listings: HostListing[]): LibraryFinding[] {
  return [
    ...overBudget(listings),
    ...composition(summaries, graph),
    ...duplicates(summaries),
    ...competitors(summaries),
  ];
}
