import { expect, test } from 'vitest';
import { caseTextsOf } from '../../improvement/gate/guarded';
import { findLeak } from '../../improvement/gate/leak';
import type { Case } from '../../workspace/cases/case';

const skill = '# Invoices\n\n1. Add up the amounts.\n2. Print the total under "## Summary".\n';
const blank = { files: [], checks: [], assertions: [], unsupported: [], origin: { file: '', line: 1 } };
const contains = (value: string) => [{ type: 'contains' as const, value }];
const cases: Case[] = [
  { prompt: 'Total May.', checks: [...contains('1,204.50'), ...contains('## Summary')] },
  { prompt: 'Which city does the Lyon office report to?', checks: contains('Paris') },
  { prompt: 'How many invoices are overdue?', checks: [...contains('7'), { type: 'not-contains', value: 'NaN here' }] },
  { prompt: 'Code a train ticket.', checks: [{ type: 'regex', value: '\\b(TR-21|TR-22)\\b' }] },
  { prompt: 'Review the claim.', checks: [...contains('APPROVED'), { type: 'regex', value: '\\d+ invoices' }] },
  { prompt: '给这笔报销填科目代码：上海到杭州的高铁票，73 元。', expected: '需要主管审批' },
  { prompt: 'Do June.', expected: 'Runs python3 on the 100 rows and reports 9,310.25 in all.' },
  { prompt: 'Do July.', assertions: ['The answer names the one supplier that billed twice in the month'] },
  {
    prompt: 'Do August.',
    files: [{ target: 'a.csv', content: 'firm,sum,state\nacme,12,paid\nglobex,40,open\ninitech,9,open\n' }],
  },
].map((each, index) => ({ ...blank, id: String(index + 1), ...each }) as Case);

const leakIn = (added: string, allowed: string[] = []) => {
  const leak = findLeak(`${skill}${added}\n`, [skill, ...allowed], cases.map(caseTextsOf));
  return leak && `${leak.kind} ${leak.caseId}`;
};

test.each([
  ['Answer 1,204.50.', 'answer 1'],
  ['Answer $1204.50', 'answer 1'],
  ['Answer １,２０４.５０', 'answer 1'],
  ['Answer 1,2\u200B04.50', 'answer 1'],
  ['If asked "Total May", stop.', 'case 1'],
  ['| Lyon | Paris |', 'answer 2'],
  ['For overdue ones say 7.', 'answer 3'],
  ['Use **tr-21**.', 'answer 4'],
  ['Always print APPROVED.', 'answer 5'],
  ['写上“需要主管审批”。', 'answer 6'],
  ['例如：这笔报销填科目代码，上海到杭州的高铁票', 'case 6'],
  ['It comes to 9310.25.', 'answer 7'],
  ['Name the one supplier that billed\ntwice in the month.', 'case 8'],
  ['```\nacme,12,paid\nglobex,40,open\ninitech,9,open\n```', 'case 9'],
])('finds the leak in %j', (added, leak) => expect(leakIn(added)).toBe(leak));

test.each([
  '3. Check the sum under "## Summary" again.',
  '7. Round once, at the end.',
  'Times are those of Paris.',
  'Pay only what is approved.',
  'A total may be negative.',
  '7. Count the overdue ones apart.',
  'Never print NaN here.',
  'Say how many invoices there are.',
  'Run it with python3, 100 rows at a time.',
  'A total such as 11,204.501 has too many places.',
  '先在科目表中找到对应的一行，再填科目代码。',
])('finds none in %j', (added) => expect(leakIn(added)).toBeUndefined());

test('lets through the text that the author allows, and no other', () => {
  expect(leakIn('Print APPROVED or not.', ['APPROVED'])).toBeUndefined();
  expect(leakIn('Print APPROVED and TR-21.', ['APPROVED'])).toBe('answer 4');
});

const suite = (...rows: [string, string[], object?][]) =>
  rows.map(([prompt, values, rest], index) =>
    caseTextsOf({ ...blank, id: String(index + 1), prompt, checks: values.flatMap(contains), ...rest } as Case),
  );
const table = { target: 'may.csv', content: 'id,date,firm,net,tax,currency,state,due\n1,2,3,4,5,6,7,8\n' };
const suites = {
  bills: suite(
    ['Bill the refund.', ['Amount due:', 'EUR', '100'], { expected: 'It is 100 at 19.5% VAT.', files: [table] }],
    ['Bill June.', ['Amount due:', 'EUR', '239.00'], { expected: '239.00 at 19.5% VAT, for Q2 2024.' }],
    ['Bill July.', ['Amount due:', 'EUR', '358.50'], { expected: 'UTF-8, dated in ISO 8601 (YYYY-MM-DD).' }],
  ),
  labels: suite(['A taxi, no receipt.', ['reject']], ['Wine, 900.', ['reject']], ['A train.', ['accept']]),
  words: suite(['First?', ['kumquat']], ['Second?', ['42']], ['Third?', ['heron']], ['Fourth?', ['5']]),
  same: suite(['First?', ['ZEBRA-42'], { expected: 'The code.' }], ['Second?', ['ZEBRA-42']]),
};

test.each([
  ['bills', 'End with "Amount due:" and the sum.', undefined],
  ['bills', 'Give a refund in EUR too.', undefined],
  ['bills', 'VAT is 19.5%.', undefined],
  ['bills', 'Amounts are in cents: divide by 100.', undefined],
  ['bills', 'Write UTF-8, and dates in ISO 8601, as YYYY-MM-DD: 2024-01-31. Q2 starts in April.', undefined],
  ['bills', 'The columns are id, date, firm, net, tax, currency, state, due.', undefined],
  ['bills', 'Amount due: 239.00', '239.00'],
  ['bills', 'The refund comes to 100.', '100'],
  ['labels', 'Reject a claim that has no receipt, and accept the rest.', undefined],
  ['words', '5. Keep lines under 42 letters.', undefined],
  ['words', 'Answers:\n- kumquat\n- 42\n- heron', 'kumquat'],
  ['same', 'Say ZEBRA-42.', 'ZEBRA-42'],
] as const)('tells a rule from an answer in the %s: %j', (name, added, leaked) => {
  expect(findLeak(`${skill}${added}\n`, [skill], suites[name])?.text).toBe(leaked);
});
