import type { Exception } from './exceptions';
import type { Dimension, Fix, RelatedPlace, Severity } from './finding';
import type { Audience } from './hosts/audience';
import type { HostId } from './hosts/ids';
import type { Translate } from './language';
import type { ParsedSkill } from './parsed-skill';
import type { Span } from './span';

/** A pitfall that someone has met, offered as a filled row of the failure-mode template. */
export interface KnownFailure {
  symptom: string;
  remedy: string;
  fallback?: string;
  /** The lesson's title. */
  source: string;
}

export interface RuleContext extends ParsedSkill {
  audience: Audience;
  /** Words a message in the reader's language. */
  t: Translate;
  /** The project's own vague phrases. */
  extraPhrases: readonly string[];
  /** Published lessons that match the skill's commands, best first. Only fixes call it. */
  knownFailures(commands: string[]): KnownFailure[];
}

/** What a rule sees that runs before the Markdown is parsed. */
export type FileContext = Pick<RuleContext, 'skill' | 'frontmatter' | 't'>;

/** What a rule says of one place. */
export interface Report extends Span {
  message: string;
  /** Where it differs from the rule's own. */
  severity?: Severity;
  /** Where it differs from the rule's own. */
  loss?: { dimension: Dimension; points: number };
  /** Few authors would act on it, so it is reported only where the settings give the rule a level. */
  optIn?: boolean;
  /** See `Finding.builtIn`. */
  builtIn?: boolean;
  related?: RelatedPlace[];
  fixes?: () => Fix[];
}

/** A whole SKILL.md in a folder named `example`, with the files beside it. */
export interface Example {
  text: string;
  files?: Record<string, string>;
  /** Where it is not `SKILL.md`. */
  fileName?: string;
  hosts?: HostId[];
}

export interface Rule<Context = RuleContext> {
  id: string;
  severity: Severity;
  /** What each finding costs. A dimension never goes below zero. */
  loss?: { dimension: Dimension; points: number };
  /** Rules whose findings this rule's fault can cause. They are left out while it has a finding. */
  supersedes?: string[];
  /** The rule's entry in docs/rules.md. A test runs both examples. */
  docs: {
    what: string;
    why: string;
    basis: 'specification' | 'host' | 'study' | 'judgement';
    bad: Example;
    good: Example;
  };
  /** The exceptions of the heuristics that decide this rule. */
  exceptions?: readonly Exception<never>[];
  check(context: Context): Report[];
}
