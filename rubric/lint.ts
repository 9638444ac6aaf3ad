import type { Finding, Score, Severity } from './finding';
import { audienceOf } from './hosts/audience';
import type { HostId } from './hosts/ids';
import { type Language, translator } from './language';
import { type ParsedSkill, parseSkill } from './parsed-skill';
import type { Rule, RuleContext } from './rule';
import { rules } from './rules/registry';
import { settleScore } from './score';
import type { SkillSnapshot } from './snapshot';
import { withoutSuppressed } from './suppression';

export interface LintOptions {
  /** The reader's language, for messages. */
  language?: Language;
  /** With none, the skill's folder tells the host. */
  hosts?: readonly HostId[];
  /** Levels by rule id. A rule that is off costs no points. */
  rules?: Readonly<Record<string, Severity | 'off'>>;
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
  const parsed = parseSkill(skill);
  const context: RuleContext = {
    ...parsed,
    audience: audienceOf(skill.path, options.hosts),
    t: translator(options.language ?? 'en'),
    extraPhrases: options.extraPhrases ?? [],
    knownFailures: options.knownFailures ?? (() => []),
  };
  const all = rules.flatMap((rule) => findingsOf(rule, context, options.rules?.[rule.id]));
  const findings = withoutSuppressed(all, parsed);
  return { ...settleScore(findings.sort((a, b) => a.start - b.start)), parsed };
}

function findingsOf(rule: Rule, context: RuleContext, level: Severity | 'off' | undefined): Finding[] {
  if (level === 'off') return [];
  return rule.check(context).map(({ start, end, message, severity, loss, builtIn, fixes }) => ({
    rule: rule.id,
    severity: level ?? severity ?? rule.severity,
    message,
    start,
    end,
    loss: loss ?? rule.loss,
    builtIn,
    fixes: fixes ?? (() => []),
  }));
}
