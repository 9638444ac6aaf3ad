import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { caseFileProblems, loadCases } from '../../../workspace/cases/load';
import { UserError } from '../../../workspace/user-error';
import { tideSkill } from './tide-skill';

const withEntry = (entry) => `{ "evals": [\n  { "prompt": "Low tide?",\n    ${entry} }\n] }`;
const withInputs = (files, others = {}, prompt = 'Low tide?') =>
  tideSkill({ 'evals/evals.json': JSON.stringify([{ prompt, files }]), ...others });
const targets = (skill) => loadCases(skill)[0].files.map(({ target }) => target);

describe('a malformed file is refused with its line and the cause', () => {
  it.each([
    ['"id": 1 "checks": []', /comma expected/],
    ['“checks”: []', /not valid JSON.*“/],
    ['"checks": [{ "type": "includes", "value": "x" }]', /"includes" is not a type of check. Use one of: contains/],
    ['"checks": [{ "type": "contains" }]', /value: This is missing/],
    ['"checks": [{ "type": "contains", "value": 640 }]', /must be text/],
    ['"checks": [{ "type": "contains", "value": "" }]', /is empty/],
    ['"checks": [{ "type": "contains", "value": "x", "case": false }]', /case: This key has no meaning/],
    ['"checks": [{ "type": "regex", "value": "(" }]', /Unterminated group/],
    ['"checks": [{ "type": "regex", "value": "\\b06" }]', /backspace/],
    ['"checks": [{ "type": "regex", "value": "\\d+" }]', /invalid escape/],
    ['"checks": [{ "type": "file-exists", "path": "../x" }]', /outside the run's folder/],
    ['"check": []', /Did you mean "checks"/],
    ['"checks": [], "checks": []', /written twice/],
    ['"split": "test"', /Use one of: dev, holdout/],
    ['"should_trigger": "true"', /true or false/],
    ['"files": ["port.csv"]', /port.csv is not in this skill/],
    ['"expected_output": "<FILL IN: the answer>"', /still a placeholder/],
  ])('%s', (entry, cause) => {
    const load = () => loadCases(tideSkill({ 'evals/evals.json': withEntry(entry) }));
    expect(load).toThrow(UserError);
    expect(load).toThrow(/evals\.json:3: /);
    expect(load).toThrow(cause);
  });

  const aliases = [...'bcdefghi'].map((name, index) => `${name}: &${name} [${`*${'abcdefgh'[index]},`.repeat(9)}]`);
  it.each([
    ['evals.json', '{ "name": "tides" }', /no list of cases/],
    ['evals.json', Buffer.from('\uFEFF[]', 'utf16le'), /not UTF-8/],
    ['evals.json', '[{ "question": "" }, { "id": 2 }]', /question: This is missing/],
    ['evals.json', '['.repeat(100_000), /nested too deeply/],
    ['evals.json', `["${'x'.repeat(5_000_000)}"]`, /may hold 5 MB/],
    ['eval.yaml', 'id: a\ninputs: {prompt: "open\n', /eval\.yaml:\d: This is not valid YAML/],
    ['eval.yaml', 'tasks: [missing/*.yaml]\n', /No file under this folder matches missing/],
    ['eval.yaml', 'tasks: ["../../*.txt"]\n', /No file under this folder/],
    ['eval.yaml', ['a: &a [x]', ...aliases].join('\n'), /alias/],
  ])('%s, row %#', (name, content, cause) => {
    expect(() => loadCases(tideSkill({ [`evals/${name}`]: content }))).toThrow(cause);
  });
});

it.each([
  ['"id": 1, "prompt": "Again?"', /Another case has the id 1/],
  ['"id": 2', /prompt: This is missing/],
  ['"prompt": "Review it", "files": ["SKILL.md"], "setup": "make"', /SKILL.md would show the skill/],
])('a case with %s is set aside with its line, and the others stay', (entry, cause) => {
  const [sound, faulty] = loadCases(tideSkill({ 'evals/evals.json': withEntry(`"id": 1 }, { ${entry}`) }));
  expect([sound.id, sound.blockingKeys]).toEqual(['1', undefined]);
  expect(faulty.blockingKeys[0]).toMatch(cause);
  expect(faulty.blockingKeys[0]).toMatch(/evals\.json:3\)$/);
  expect([faulty.files, faulty.setup]).toEqual([[], undefined]);
});

describe('inputs', () => {
  it.each([
    ['evals/files/port.csv', 'Low tide?', ['port.csv']],
    ['evals\\files\\port.csv ', 'Low tide?', ['port.csv']],
    ['./evals/files/port.csv', 'Low tide?', ['port.csv']],
    ['port.csv', 'Low tide?', ['port.csv']],
    ['evals/files/port.csv', 'Read evals/files/port.csv', ['evals/files/port.csv']],
    ['evals/files/', 'Low tide?', ['may/1.csv', 'port.csv']],
  ])('%s lands where the prompt "%s" expects it', (path, prompt, expected) => {
    expect(targets(withInputs([path], { 'evals/files/port.csv': '', 'evals/files/may/1.csv': '' }, prompt))).toEqual(
      expected,
    );
  });

  it.each([
    '../secret.txt',
    '..\\secret.txt',
    'evals/../../secret.txt',
    '/secret.txt',
    '~/secret.txt',
    'C:\\secret.txt',
    { path: '../planted.txt', content: 'x' },
  ])('%j cannot leave the skill', (path) => {
    expect(() => loadCases(withInputs([path]))).toThrow(/outside the skill/);
  });

  it.each(['evals/files/link', 'evals/files'])('%s cannot leave it through a link', (path) => {
    const skill = withInputs([path], { 'evals/files/port.csv': '' });
    symlinkSync(join(skill, '..', 'secret.txt'), join(skill, 'evals/files/link'));
    expect(() => loadCases(skill)).toThrow(/outside the skill/);
  });

  it('survives a link that loops, and reads a skill that is itself a link', () => {
    const skill = withInputs(['evals/files'], { 'evals/files/port.csv': '' });
    symlinkSync(join(skill, 'evals/files'), join(skill, 'evals/files/loop'));
    symlinkSync(skill, join(skill, '..', 'installed'));
    expect(targets(join(skill, '..', 'installed'))).toEqual(['port.csv']);
  });

  it.each(['SKILL.md', 'evals/evals.json', 'evals', '.'])('%s would show the skill or the answers', (path) => {
    expect(() => loadCases(withInputs([path]))).toThrow(/would show the skill or the answers/);
  });

  it("keeps waza's task files, which hold the answers, from the agent", () => {
    const skill = tideSkill({
      'evals/eval.yaml': 'tasks: [tasks/*.yaml]',
      'evals/tasks/a.yaml': 'id: a\ninputs: {prompt: Low?, files: [{path: tasks}]}\nexpected: {output_contains: [six]}',
    });
    expect(() => loadCases(skill)).toThrow(/would show the skill or the answers/);
  });
});

describe('problems in unsaved text', () => {
  it('lie on the words at fault, and warn of what will not be graded', () => {
    const path = join(tideSkill(), 'evals', 'evals.json');
    const marked = (text) =>
      caseFileProblems(path, text).map(({ start, end, severity }) => [severity, text.slice(start, end)]);
    expect(marked(withEntry('"files": ["🌊.csv"], "expected_output": "06:40"'))).toEqual([['error', '"🌊.csv"']]);
    expect(marked(withEntry('"id": 1'))).toEqual([['warning', '{']]);
    expect(marked(withEntry('"expected_output": "06:40"'))).toEqual([]);
  });

  it('are not sought in other files', () => {
    const skill = tideSkill();
    for (const path of ['package.json', 'evals/files/evals.json', '../evals.json']) {
      expect(caseFileProblems(join(skill, path), '{')).toBeUndefined();
    }
  });

  it('stay inside any text, and nothing crashes', () => {
    const skill = tideSkill();
    const key = fc.constantFrom(
      'prompt',
      'id',
      'files',
      'checks',
      'assertions',
      'type',
      'path',
      'inputs',
      'tasks',
      'graders',
      'expected',
      '__proto__',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(fc.string({ unit: 'binary' }), fc.jsonValue({ maxDepth: 0 })),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value')),
      ),
    }));
    const property = fc.property(value, fc.constantFrom('evals.json', 'eval.yaml'), (content, name) => {
      const text = JSON.stringify(content);
      for (const { start, end } of caseFileProblems(join(skill, 'evals', name), text)) {
        expect(start >= 0 && start <= end && end <= text.length + 1).toBe(true);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
