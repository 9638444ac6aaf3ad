import { expect, test } from 'vitest';
import { moveSection } from '../../../rubric/focus/move-section';
import { tokenCost } from '../../../rubric/focus/token-cost';
import { translator } from '../../../rubric/language';
import { parseSkill } from '../../../rubric/parsed-skill';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';
import { afterFix, bodyFindings, findingsIn, skillWith } from './skill';

function moved(body, files = {}) {
  const parsed = parseSkill(skillWith(HEADER + body, { files }));
  const fix = moveSection(parsed.document.sections[1], parsed, translator('en'));
  return { text: applyEdits(HEADER + body, fix.edits), file: fix.files[0] };
}

test('a moved section takes its subsections along, and every link still leads somewhere', () => {
  const files = { 'scripts/total.py': '', 'references/rates.md': '' };
  const section =
    '## Rates\n\nSee [old](references/rates.md), [sum](./scripts/total.py), [end](#end), [law][1].\n\n### VAT\n\n[Up](#vat).';
  const { text, file } = moved(`${section}\n\n## End\n\nSee [VAT](#vat).\n\n[1]: https://example.com\n`, files);
  expect(text).toBe(
    `${HEADER}## Rates\n\nRead [references/rates-2.md](references/rates-2.md) for this part.\n\n## End\n\nSee [VAT](references/rates-2.md#vat).\n\n[1]: https://example.com\n`,
  );
  expect(file.text).toBe(
    '## Rates\n\nSee [old](rates.md), [sum](../scripts/total.py), [end](../SKILL.md#end), [law][1].\n\n### VAT\n\n[Up](#vat).\n\n[1]: https://example.com\n',
  );
  expect(findingsIn(text, { files: { ...files, [file.path]: file.text } })).toEqual([]);
});

test.each(['\n', '\r\n'])(
  'a move uses the folder that is there, leaves the divider, and renames labels (%j)',
  (eol) => {
    const body = '## Rates\n\nSee [reference/old.md](reference/old.md) and [`a.py`](a.py).\n\n---\n\n## End\n';
    const { text, file } = moved(body.replaceAll('\n', eol), { 'reference/old.md': '', 'a.py': '' });
    expect(file.path).toBe('reference/rates.md');
    expect(file.text.trimEnd()).toBe(`## Rates${eol}${eol}See [old.md](old.md) and [\`../a.py\`](../a.py).`);
    expect(text).toContain(`for this part.${eol}${eol}---${eol}${eol}## End`);
  },
);

test('a link by reference finds its definition on either side of the move', () => {
  const { text, file } = moved(
    '## Rates\n\nSee [Sum].\n\n[old]: old.md\n\n## End\n\nSee [the table][old].\n\n[sum]: total.py\n',
  );
  expect(text).toContain('for this part.\n\n[old]: old.md\n\n## End');
  expect(file.text).toBe('## Rates\n\nSee [Sum].\n\n[old]: ../old.md\n\n[sum]: ../total.py\n');
});

test.each(['Sum $ARGUMENTS.', 'Sum the month $0.', 'Run `${CLAUDE_SKILL_DIR}/total.py`.', 'Today is !`date`.'])(
  'a section that a host rewrites stays: %s',
  (line) => {
    const parsed = parseSkill(skillWith(`${HEADER}## Rates\n\n${line}\n`));
    expect(moveSection(parsed.document.sections[1], parsed, translator('en'))).toBeUndefined();
  },
);

test("the pointer is in the skill's language", () => {
  expect(moved('## 税率\n\n金额以分为单位。\n').text).toBe(
    `${HEADER}## 税率\n\n这部分内容见 [references/税率.md](references/税率.md)。\n`,
  );
});

test('a long body offers to move its detail, not its procedure', () => {
  const body = `# Sums\n\n## Workflow\n\n${'Add it.\n'.repeat(300)}\n## Rates\n\n${'A rate.\n'.repeat(250)}`;
  const [finding] = bodyFindings('long-body', body);
  expect(finding.fixes().map(({ title }) => title)).toEqual(['Move "Rates" to references/rates.md']);
  expect(bodyFindings('long-body', afterFix(body, finding))).toEqual([]);
});

test.each(['## 黑名单', '## Troubleshooting', '## Notes\n\n### Red flags', '## Workflow\n\n### Prepare'])(
  'a long body keeps %j',
  (heading) => {
    const [finding] = bodyFindings('long-body', `# Sums\n\n${heading}\n\n${'One more.\n'.repeat(500)}`);
    expect(finding.fixes()).toEqual([]);
  },
);

test('a section costs what its own text and its subsections do', () => {
  const { body, sections } = tokenCost(
    parseSkill(skillWith(`${HEADER}# A\n\none two\n\n## B\n\nthree four five\n\n# C\n\nsix`)),
  );
  const [a, b, c] = sections.map(({ tokens }) => tokens);
  expect(a).toBeGreaterThan(b);
  expect(b).toBeGreaterThan(c);
  expect(body - a - c).toBeLessThanOrEqual(1);
});

test('line ends do not change the token cost', () => {
  const [lf, ...others] = ['\n', '\r\n', '\r'].map(
    (eol) => tokenCost(parseSkill(skillWith(`${HEADER}# Rates\n\n- One:\n\n  two\n`.replaceAll('\n', eol)))).body,
  );
  expect(others).toEqual([lf, lf]);
});
