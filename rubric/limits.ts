/** The largest real skills are under a tenth of this. Whoever reads a file need read only one byte more. */
export const MAX_SKILL_BYTES = 1024 * 1024;
