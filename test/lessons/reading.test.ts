import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withField } from '../../library/lessons/frontmatter';
import { readLesson } from '../../library/lessons/lesson';
import { lessonFindings, lintLesson } from '../../library/lessons/lint';
import { partsOf } from '../../library/lessons/parts';
import { lessonText } from '../../library/lessons/template';
import { translator } from '../../rubric/language';
import { lessonFile } from './sample';

const t = translator('en');
const json = '{"title": "Tides {off}", "domain": "data", "status": "published", "confidence": "0.9"}';
const yaml = 'title: Tides {off}\ndomain: data\nstatus: published\nconfidence: 0.9';
const body = '\n## Problem\n\nAn hour off.\n\n## Solution\n\nUse UTC.\n\n## Verification\n\nCompare.\n';
const headers = {
  YAML: `---\n${yaml}\n---\n`,
  'fenced JSON': `---\n${json}\n---\n`,
  'JSON over several lines': `---\n${JSON.stringify(JSON.parse(json), null, '\t')}\n---\n`,
  'JSON with no fence': `${json}\n`,
  'JSON with the fences on its line': `---${json}---\n`,
  'a second header': `---\n{\n  "domain": "data"\n}\n---\n---${json}---\n`,
  'JSON under YAML': `---\ndomain: "data"\n${json}\n---\n`,
  'stray spaces and capitals': `\n---  \nTitle: Tides {off} \ndomain: data\nstatus: " Published"\nconfidence: 90%\n--- \n`,
};

describe.each(Object.entries(headers))('a header of %s', (_, header) => {
  test.each([
    ['\n', ' '],
    ['\r\n', ' '],
    ['\r', ' '],
    ['\n', '\u00A0'],
    ['\n', '\u3000'],
  ])('is read, with line ends %j and spaces %j', (eol, space) => {
    const lesson = readLesson('x', (header + body).replaceAll('\n', eol).replaceAll(' ', space));
    expect(lesson).toMatchObject({ title: 'Tides {off}', domain: 'data', status: 'published', confidence: 0.9 });
    expect(partsOf(lesson).fix?.text).toBe('Use UTC.');
    expect(lessonFindings(lesson, t)).toEqual([]);
  });

  test('takes a changed and a new field, and keeps the rest', () => {
    const text = withField(withField(header + body, 'status', 'draft'), 'reviewed_by', 'a: "b"');
    expect(readLesson('x', text)).toMatchObject({ title: 'Tides {off}', status: 'draft', reviewedBy: 'a: "b"' });
    expect(text.endsWith(body)).toBe(true);
  });
});

test.each([
  [
    '## 背景\n时间差一小时。\n## 根因\n夏令时。\n## 修复\n改用 UTC。再重启。\n## 验证\n对比。',
    '时间差一小时。',
    '改用 UTC。',
  ],
  ['问题: 时间差一小时。修复: 改用 UTC。验证: 对比。', '时间差一小时。', '改用 UTC。'],
  ['An hour off.\n\n## Root Cause\nSummer.\n\n## Fix\n1. Use UTC.\n2. Restart.', 'An hour off.', 'Use UTC.'],
  ['# Error in tides\n\n**Problem:** An hour off.\n\n**Fix:** Use UTC.', 'An hour off.', 'Use UTC.'],
  [
    '## 🐛 Problem\nIt prints:\n```\nE42\n```\n## 2. Fix\n### Step 1\n```sh\n# why\ntz utc\n```',
    'It prints: `E42`',
    '`tz utc`',
  ],
])('finds the problem and the fix in %j', (text, problem, fix) => {
  const parts = partsOf(readLesson('x', text));
  expect([parts.problem?.gist, parts.fix?.gist]).toEqual([problem, fix]);
});

const key = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`;
test.each([
  [lessonFile({ status: 'done' }), 'lesson-field', '"done"'],
  [lessonFile({ confidence: 7 }), 'lesson-field', '7'],
  [lessonFile({}, { fix: '<!-- later -->' }), 'lesson-section', '## Fix'],
  [lessonFile({}, { fix: '[TODO: what]' }), 'lesson-blank', '[TODO: what]'],
  [lessonFile({}, { fix: `Log in with ${key}.` }), 'lesson-secret', key],
  [lessonFile().replace('"git push is rejected after a rebase"', 'push: rejected'), 'lesson-header', 'p'],
  [`${lessonFile()}${'word '.repeat(300_000)}`, 'lesson-unreadable', ''],
])('one fault is one finding, on its words: %#', (text, rule, words) => {
  expect(lintLesson(text, t).map((each) => [each.rule, text.slice(each.start, each.end)])).toEqual([[rule, words]]);
});

test("a course's chapter is left alone", () => {
  expect(lintLesson('---\ntitle: Loops\nstatus: draft\n---\n## Problem\nSum a list.\n## Solution\nLoop.', t)).toEqual(
    [],
  );
});

test.each(['en', 'zh'] as const)('a new lesson in %s says what is left to fill in', (language) => {
  const findings = lintLesson(lessonText({ title: 'no: "yes" #1' }, translator(language)), t);
  expect(findings.map(({ rule }) => rule)).toEqual(['lesson-blank', 'lesson-blank', 'lesson-blank']);
});

test('no text breaks the reader, and findings stay inside it', () => {
  const piece = fc.constantFrom(...'---\n|---|{"|":|}|\n|*a|&a |: |## Fix|修复：|```|[|status|\r\n|- |? '.split('|'));
  const check = (pieces: string[]) => {
    const text = pieces.join('');
    for (const { start, end } of lessonFindings(readLesson('x', text), t)) expect(end).toBeGreaterThanOrEqual(start);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 25 }), check), { seed: 6, numRuns: 500 });
});
