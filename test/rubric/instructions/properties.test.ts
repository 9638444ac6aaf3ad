import fc from 'fast-check';
import { expect, test } from 'vitest';
import { instructionRules } from '../../../rubric/rules/instructions/instruction-rules';
import { applyEdits } from '../../../rubric/text-edits';
import { fuzzing, markdown } from '../markdown/generated';
import { HEADER, lintText } from './marked';

const ids = instructionRules.map(({ id }) => id);
const ours = (text) => lintText(text).findings.filter(({ rule }) => ids.includes(rule));

test('a finding is on some words, and its fix takes out nothing but a hedge or a number', () => {
  const property = (body) => {
    const text = HEADER + body;
    for (const { rule, start, end, fixes } of ours(text)) {
      expect(text.slice(start, end).trim()).not.toBe('');
      for (const edit of fixes().flatMap(({ edits }) => edits)) {
        const removed = text.slice(edit.start, edit.end);
        if (rule === 'step-sequence') expect(removed).toMatch(/^[\d一二三四五六七八九十]+$/);
        else if (rule === 'vague-wording')
          expect(removed.replace(text.slice(start, end), '')).toMatch(/^(?:\w|,?\s*)$/);
        else expect(removed).toBe('');
      }
    }
  };
  fc.assert(fc.property(markdown, property), fuzzing);
}, 0);

test('inserting a template never raises the score', () => {
  const property = (body) => {
    const text = `${HEADER}Amounts are in cents.\n\n${body}`;
    const { findings, score } = lintText(text);
    const templates = findings.filter(({ rule }) => ids.includes(rule)).flatMap(({ fixes }) => fixes());
    for (const { edits } of templates.filter((fix) => fix.edits.some(({ blanks }) => blanks?.length))) {
      expect(lintText(applyEdits(text, edits)).score.points).toBeLessThanOrEqual(score.points);
    }
  };
  fc.assert(fc.property(markdown, property), fuzzing);
}, 0);
