import type { Finding, Score, Severity } from './finding';
import { readFrontmatter } from './frontmatter/frontmatter';
import { audienceOf } from './hosts/audience';
import type { HostId } from './hosts/ids';
import { type Language, translator } from './language';
import type { Levels } from './levels';
import { MAX_FINDINGS_OF_A_RULE, MAX_SKILL_BYTES } from './limits';
import { startCheck } from './memoize';
import { type ParsedSkill, parseSkill } from './parsed-skill';
import { isPartOfOtherSkill } from './resources/repository';
import type { Rule, RuleContext } from './rule';
import { isLinkSavedAsText } from './rules/file/damaged-text';
import { guards, rules } from './rules/registry';
import { emptyScore, settleScore } from './score';
import type { SkillSnapshot } from './snapshot';
import { withoutSuppressed } from './suppression';

export interface LintOptions {
  /** The reader's language, for messages. */
  language?: Language;
  /** With none, the skill's folder tells the host. */
  hosts?: readonly HostId[];
  /** Levels by rule id. A rule that is off costs no points. */
  rules?: Levels;
  extraPhrases?: readonly string[];
  knownFailures?: RuleContext['knownFailures'];
}

export interface LintResult {
  /** In the order of the text. */
  findings: Finding[];
  score: Score;
  /** Absent for a file past the limits, which is never parsed. */
  parsed?: ParsedSkill;
}

export function lint(skill: SkillSnapshot, options: LintOptions = {}): LintResult {
  startCheck(Math.min(skill.text.length, MAX_SKILL_BYTES));
  const t = translator(options.language ?? 'en');
  const frontmatter = readFrontmatter(skill.text.slice(0, MAX_SKILL_BYTES));
  for (const guard of guards) {
    const level = options.rules?.[guard.id];
    const refusal = findingsOf(guard, { skill, frontmatter, t }, level === 'off' ? undefined : level);
    // Turning a guard off silences it, but the file is still not safe to parse.
    if (refusal.length > 0) return { findings: level === 'off' ? [] : refusal, score: emptyScore() };
  }
  const parsed = parseSkill(skill, frontmatter);
  const context: RuleContext = {
    audience: audienceOf(skill, options.hosts),
    t,
    extraPhrases: options.extraPhrases ?? [],
    knownFailures: options.knownFailures ?? (() => []),
    ...parsed,
  };
  const isSample = isPartOfOtherSkill(skill);
  const findings = rules.flatMap((rule) => {
    const level = options.rules?.[rule.id];
    const found = level === 'off' ? [] : findingsOf(rule, context, level);
    return isSample && !level ? found.map((finding): Finding => ({ ...finding, severity: 'info' })) : found;
  });
  const settled = settleScore(withoutSuperseded(withoutSuppressed(findings, parsed)).sort((a, b) => a.start - b.start));
  return { ...settled, ...(isLinkSavedAsText(skill.text) && { score: emptyScore() }), parsed };
}

function withoutSuperseded(findings: Finding[]): Finding[] {
  const found = new Set(findings.map(({ rule }) => rule));
  const superseded = rules.flatMap(({ id, supersedes = [] }) => (found.has(id) ? supersedes : []));
  return findings.filter(({ rule }) => !superseded.includes(rule));
}

function findingsOf<Context>(rule: Rule<Context>, context: Context, level: Severity | undefined): Finding[] {
  const reports = rule
    .check(context)
    .filter(({ optIn }) => level || !optIn)
    .slice(0, MAX_FINDINGS_OF_A_RULE);
  return reports.map(({ start, end, message, severity, loss, builtIn, related, fixes }) => ({
    rule: rule.id,
    severity: level ?? severity ?? rule.severity,
    message,
    start,
    end,
    loss: loss ?? rule.loss,
    builtIn,
    related,
    fixes: fixes ?? (() => []),
  }));
}
