// The published types of `skillgauge/remark`. They import nothing, since the package has no dependencies.

/**
 * A remark plugin that leaves a message on a SKILL.md for each finding of `skillgauge lint`. The file needs a `path`.
 * The plugin is asynchronous, so call `process` and not `processSync`.
 */
export default function remarkSkillgauge(): (tree: unknown, file: object) => Promise<undefined>;
