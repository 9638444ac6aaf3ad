import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listCases } from '../../app/cases/list';
import { prepare } from '../../evaluation/engine/prepare';
import { describePlan } from '../../evaluation/planning/confirm';
import { loadCases } from '../../workspace/cases/load';
import { looseChecks } from '../../workspace/cases/loose/checks';
import { contextOf, project } from '../engine/run-context';
import { actionsAt, applyToDisk, sharedServer } from '../server/support';

const contains = (value) => ({ type: 'contains' as const, value });

it.each([
  ['0 late', '10 late', 'We have 0 late invoices.'],
  ['Total: 42', 'Total: 427', 'Total: 42.00, paid'],
  ['5%', '15%', 'Up 5%.'],
  ['共3', '共37', '共3张'],
  ['valid', 'invalid', 'It is valid.'],
  ['SAFE', 'UNSAFE', 'SAFE: yes'],
  ['通过', '不通过', '检查通过'],
])('%s also passes %s, and its pattern does not', (value, wrong, right) => {
  const [{ passes, pattern }] = looseChecks([contains(value)]);
  expect([passes, RegExp(pattern).test(wrong), RegExp(pattern).test(right)]).toEqual([wrong, false, true]);
});

it.each([
  'ZX-9',
  'utf-8',
  'Python 3',
  '2026-01-15',
  '404',
  '1,250.00',
  'v2',
  '3.11.2',
  'Valid',
  'validate',
  '2FA',
  '1. Open',
])('%s is left alone', (value) => expect(looseChecks([contains(value)])).toEqual([]));

it('knows a guarded check, and a pattern that needs nothing', () => {
  expect(looseChecks([contains('valid'), { type: 'not-contains', value: 'invalid' }])).toEqual([]);
  const isLoose = (value) => looseChecks([{ type: 'regex', value }]).length > 0;
  expect(['.*', 'done|', '^(?!.*error)', '^[^!]*$', '(', 'done'].filter(isLoose)).toEqual(['.*', 'done|']);
});

const server = sharedServer();

it('warns in the plan, the list and the case file, where a quick-fix ends it', async () => {
  const { folder, design } = project([{ prompt: 'Count.', checks: [{ ...contains('0 late'), ignoreCase: true }] }]);
  expect(describePlan(prepare(design(), contextOf()).plan)).toContain('also passes "10 late"');
  expect(listCases({ paths: [folder] })[0].looseChecks).toHaveLength(1);
  const path = join(folder, 'evals/evals.json');
  await server.open(path);
  const [{ code, range }] = await server.diagnostics(path);
  expect(code).toBe('loose-check');
  applyToDisk((await actionsAt(server, path, range.start))[0].edit);
  await server.change(path, readFileSync(path, 'utf8'));
  expect(await server.diagnostics(path)).toEqual([]);
  expect(loadCases(folder)[0].checks).toEqual([{ type: 'regex', value: String.raw`(?<!\d|\d[.,])0 late`, flags: 'i' }]);
});
