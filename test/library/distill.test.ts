import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { checkGate } from '../../library/admission-gate';
import { taskIn } from '../../library/distilling/task';
import { predict, settle } from '../../library/ledger/entries';
import { readSummary } from '../../library/skill-summary';
import { loadCases } from '../../workspace/cases/load';
import { loadSettings } from '../../workspace/settings/settings';
import { scriptedModel } from '../support/scripted-model';
import { project } from './support/project';
import { measure } from './support/skills';

const KEY = `sk-${'a1B2'.repeat(10)}`;
const command = (id: string, line: string, content: string, failed: boolean) => [
  { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Bash', input: { command: line } }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, is_error: failed }] },
];
const SESSION = [
  { role: 'user', content: 'Total the May invoices' },
  ...command('1', 'sum may.csv', 'bad delimiter', true),
  ...command('2', `sum -d ';' --key ${KEY} may.csv`, '1204.50', false),
  { role: 'assistant', content: 'The total is 1204.50.' },
]
  .map((message) => JSON.stringify({ message }))
  .join('\n');

function session(source: 'check' | 'agent') {
  const made = project({ 'session.jsonl': SESSION });
  const told = { goal: 'Total', action: 'Sum', success: 'The total is right', skills: [], lessons: [] };
  const entry = predict(made.root, { kind: 'work', ...told });
  settle(made.root, { entry, source, outcome: 'verified' });
  return { ...made, call: ['distill', 'session.jsonl', '--entry', entry] };
}

it("takes neither --yes nor the agent's word for success", async () => {
  const { root, run, call } = session('agent');
  expect(await run('distill', 'session.jsonl', '--yes')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Nobody has confirmed'),
  });
  expect(await run(...call, '--yes')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("agent's word only"),
  });
  expect(existsSync(join(root, '.skillgauge/drafts'))).toBe(false);
});

it('drafts a skill and a case, which wait outside the library until they pass the gate', async () => {
  const { run, json, call } = session('check');
  const model = await scriptedModel(({ system }) =>
    system.includes('test cases')
      ? '[{"prompt": "Total 1;2", "checks": [{"type": "contains", "value": "3"}, {"type": "command", "run": "rm x"}]}]'
      : 'Here it is:\n```markdown\n---\nname: ../Total Invoices\ndescription: Totals invoices. Use when: asked.\nallowed-tools: Bash\n---\n1. Run:\n```sh\nsum -d ";"\n```\n```\nEnjoy.',
  );
  expect((await run(...call, ...model.flags)).stderr).toMatch(/about \d+ tokens.*--yes/s);
  expect(model.requests).toEqual([]);
  const { file } = await json(...call, '--yes', ...model.flags);
  expect(model.requests[0].prompt).toContain('FAILED: bad delimiter');
  expect(JSON.stringify(model.requests)).not.toContain(KEY);
  expect(readFileSync(file, 'utf8')).toBe(
    '---\nname: total-invoices\ndescription: "Totals invoices. Use when: asked."\n---\n\n1. Run:\n```sh\nsum -d ";"\n```\n',
  );
  expect(loadCases(dirname(file))).toMatchObject([{ prompt: 'Total 1;2', checks: [{ type: 'regex' }] }]);
  expect(await json('library', '.', '--no-score')).toMatchObject({ skills: [], drafts: [{ file }] });

  await measure(file, 'helps');
  await run('admit', file);
  expect(await json('library', '.', '--no-score')).toMatchObject({
    skills: [{ path: 'skills/total-invoices/SKILL.md', status: 'verified' }],
    drafts: [],
  });
});

it('outlines what worked and what failed where there is no model', async () => {
  const { root, json, call } = session('check');
  const { file } = await json(...call);
  const [lint] = await checkGate(file, join(root, 'skills/x'), loadSettings(root));
  expect(lint).toMatchObject({ met: false, message: expect.stringContaining('unfilled-template') });
  const { name, text } = readSummary(file);
  expect(name).toBe('total-the-may-invoices');
  expect(text).toMatch(/1\. \[TODO.*sum -d ';' --key \[hidden\].*If sum may.*bad delimiter/s);
  expect(loadCases(dirname(file))).toMatchObject([
    { prompt: 'Total the May invoices', assertions: ['The total is right'] },
  ]);
});

it('refuses a transcript with no work in it', () => {
  const { root } = project({ 'only.txt': 'User: Hello' });
  expect(() => taskIn(join(root, 'only.txt'))).toThrow('no request with work');
});
