import type { Finding, Fix, TextEdit } from './finding';
import { findFrontmatterBlock } from './frontmatter/block';
import { type LintOptions, type LintResult, lint } from './lint';
import type { SkillSnapshot } from './snapshot';
import { applyEdits } from './text-edits';

const MAX_PASSES = 20;

export interface Fixed {
  text: string;
  /** The title of each fix that was applied. */
  applied: string[];
  /** What is left. */
  result: LintResult;
}

/** Applies safe fixes until nothing changes. They only ever edit SKILL.md. */
export function fixAll(skill: SkillSnapshot, options: LintOptions = {}): Fixed {
  const fixed: Fixed = { text: skill.text, applied: [], result: lint(skill, options) };
  // The mark stands for bytes that were not UTF-8, which writing the text back would destroy.
  if (skill.text.includes('\uFFFD')) return fixed;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const fixes = compatibleSafeFixes(settledFindings(fixed));
    const edits = fixes.flatMap((fix) => fix.edits);
    const text = applyEdits(fixed.text, edits);
    if (text === fixed.text) break;
    fixed.text = text;
    fixed.applied.push(...fixes.map((fix) => fix.title));
    fixed.result = lint({ ...skill, text }, options);
  }
  return fixed;
}

/** While the frontmatter is open, its fields are a guess, and any of them may be a line of the body. */
function settledFindings({ text, result: { findings } }: Fixed): Finding[] {
  const block = findFrontmatterBlock(text);
  if (!block || block.close) return findings;
  return findings.filter(({ rule }) => rule === 'frontmatter-fence' || rule === 'frontmatter-byte-order-mark');
}

/** Each finding's safe fix, but for those that touch an earlier one: they wait for the next pass. */
function compatibleSafeFixes(findings: Finding[]): Fix[] {
  const chosen: Fix[] = [];
  const taken: TextEdit[] = [];
  for (const finding of findings) {
    const fix = finding.fixes().find(({ safe, files }) => safe && !files?.length);
    if (!fix || fix.edits.some((edit) => taken.some(({ start, end }) => edit.start <= end && start <= edit.end)))
      continue;
    chosen.push(fix);
    taken.push(...fix.edits);
  }
  return chosen;
}
