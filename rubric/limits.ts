/** Seven times the largest real skill that was measured. Whoever reads a file need read only one byte more. */
export const MAX_SKILL_BYTES = 512 * 1024;

/** Quotes, lists, brackets or emphasis marks inside one another. */
export const MAX_NESTING = 1000;

export const MAX_HEADER_CHARACTERS = 32 * 1024;

/** How often the header's YAML aliases may be expanded in all. */
export const MAX_ALIAS_USES = 100;

/** Past this many findings of one rule in one skill, more would help nobody. */
export const MAX_FINDINGS_OF_A_RULE = 200;
