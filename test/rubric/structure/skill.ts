import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { emptyBody } from '../../../rubric/rules/focus/empty-body';
import { instructionRules } from '../../../rubric/rules/instructions/instruction-rules';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';

/** A skill held in memory. `files` are relative to its folder, and may lie above it. */
export function skillWith(text, { files = {}, path = '/project/skills/example/SKILL.md' } = {}) {
  const absolute = (relative) => posix.resolve(posix.dirname(path), relative);
  const all = new Map([[path, text], ...Object.entries(files).map(([name, content]) => [absolute(name), content])]);
  const list = (folder) => {
    const prefix = absolute(folder).replace(/\/?$/, '/');
    const below = [...all.keys()].filter((name) => name.startsWith(prefix));
    const entries = new Set(below.map((name) => name.slice(prefix.length).replace(/\/.*/, '/')));
    return entries.size > 0 ? [...entries] : undefined;
  };
  return { path, text, files: { list, read: (name) => all.get(absolute(name)) } };
}

export const STRUCTURE_ONLY = Object.fromEntries([...instructionRules, emptyBody].map(({ id }) => [id, 'off']));

/** The findings of the structural rules. `setting` holds `files`, `path` and any options of `lint`. */
export const findingsIn = (text, setting = {}) =>
  lint(skillWith(text, setting), { rules: STRUCTURE_ONLY, ...setting }).findings;

export const bodyFindings = (rule, body, setting) =>
  findingsIn(HEADER + body, setting).filter((found) => found.rule === rule);

/** In each body, «marks» stand around exactly what the rule must report. One without them must be left alone. */
export function marked(rule, bodies, setting) {
  test.each(bodies)('%j', (body) => {
    const text = HEADER + body.replace(/[«»]/g, '');
    const spans = bodyFindings(rule, text.slice(HEADER.length), setting).toReversed();
    const seen = spans.reduce(
      (rest, { start, end }) => `${rest.slice(0, start)}«${rest.slice(start, end)}»${rest.slice(end)}`,
      text,
    );
    expect(seen.slice(HEADER.length)).toBe(body);
  });
}

export const afterFix = (body, finding, index = 0) =>
  applyEdits(HEADER + body, finding.fixes()[index].edits).slice(HEADER.length);
