/** Seven times the largest real skill that was measured. Whoever reads a file need read only one byte more. */
export const MAX_SKILL_BYTES = 512 * 1024;

export const MAX_LINES = 10_000;

/** Quotes or lists inside one another. */
export const MAX_BLOCK_NESTING = 100;

/** Brackets or emphasis marks left open in one paragraph. */
export const MAX_INLINE_NESTING = 1000;

export const MAX_FRONTMATTER_CHARACTERS = 32 * 1024;

/** How often the frontmatter's YAML aliases may be expanded in all. */
export const MAX_ALIAS_USES = 100;

/** Past this many findings of one rule in one skill, more would help nobody. */
export const MAX_FINDINGS_OF_A_RULE = 200;

/** Suppression comments in one skill. Later ones have no effect. */
export const MAX_SUPPRESSIONS = 200;

/** A longer script is mostly a bundle, and would take a noticeable time to parse. Its interface stays unknown. */
export const MAX_SCRIPT_CHARACTERS = 256 * 1024;
