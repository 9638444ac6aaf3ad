import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { readCaseFile } from '../../../workspace/cases/case-file';
import { answerPaths, loadCases, loadTriggers } from '../../../workspace/cases/load';
import { corpus, hasCorpus } from '../../support/corpus';
import { folderWith } from '../../support/folder';
import { tideSkill } from './tide-skill';

const prompt = 'When is low tide?';
const json = (value) => JSON.stringify(value, null, 2);

describe('JSON formats', () => {
  const nvidia = { id: 'low', question: prompt, ground_truth: '06:40', expected_behavior: ['Names a time'] };
  it.each([
    ['Agent Skills', { evals: [{ id: 'low', prompt, expected_output: '06:40', assertions: ['Names a time'] }] }],
    ['skill-creator', { evals: [{ id: 'low', prompt, expected_output: '06:40', expectations: ['Names a time'] }] }],
    [
      'named assertions',
      {
        evals: [{ id: 'low', prompt, expected_output: '06:40', assertions: [{ name: 'time', text: 'Names a time' }] }],
      },
    ],
    ["NVIDIA's array", [{ ...nvidia, expected_script: null }]],
    ["NVIDIA's cases", { skill: 'tides', cases: [nvidia] }],
    ["NVIDIA's lone case", nvidia],
    ["darwin's", [{ id: 'low', source: 'real', prompt, expected: '06:40', checks: ['Names a time'] }]],
  ])('reads %s by its shape, under either name', (_, content) => {
    for (const name of ['evals/evals.json', 'test-prompts.json']) {
      expect(loadCases(tideSkill({ [name]: json(content) }))).toMatchObject([
        { id: 'low', prompt, expected: '06:40', assertions: ['Names a time'], checks: [], unsupported: [] },
      ]);
    }
  });

  it('reads every kind of check, and where each case is written', () => {
    const checks = [
      { type: 'contains', value: '06:40' },
      { type: 'not-contains', value: 'NaN', ignoreCase: true },
      { type: 'regex', value: '\\d+:\\d+' },
      { type: 'not-regex', value: 'high', flags: 'i' },
      { type: 'file-exists', path: 'tide.txt' },
      { type: 'command', run: 'node verify.mjs' },
    ];
    const text = `{ "evals": [\n${JSON.stringify({ id: 7, prompt, checks, split: 'holdout' })},\n\n{"prompt": "Next?"} ] }`;
    const skill = tideSkill({ 'evals/evals.json': text });
    const file = join(skill, 'evals', 'evals.json');
    expect(loadCases(skill)).toMatchObject([
      { id: '7', checks, split: 'holdout', origin: { file, line: 2 } },
      { id: '2', origin: { file, line: 4 } },
    ]);
  });

  it("moves Python's inline flags out of a pattern", () => {
    const skill = tideSkill({
      'evals/evals.json': json([{ prompt, checks: [{ type: 'regex', value: '(?is)low.tide' }] }]),
    });
    expect(loadCases(skill)[0].checks).toEqual([{ type: 'regex', value: 'low.tide', flags: 'is' }]);
  });

  it('names each grader that it cannot run', () => {
    const entry = { prompt, expected_script: 'tide.py', assertions: [{ type: 'llm-rubric', value: 'kind' }] };
    expect(loadCases(tideSkill({ 'evals/evals.json': json([entry]) }))[0].unsupported).toEqual([
      'expected_script',
      'assertions: llm-rubric',
    ]);
  });

  it('keeps apart the cases of two files that both count from 1', () => {
    const one = json([{ id: 1, prompt }]);
    const skill = tideSkill({ 'evals/evals.json': one, 'test-prompts.json': one });
    expect(loadCases(skill).map(({ id }) => id)).toEqual(['1', 'test-prompts-1']);
  });

  it.each([{}, { 'evals/evals.json': '' }, { 'evals/evals.json': '{"evals": []}' }])('finds no case in %j', (files) => {
    expect(loadCases(tideSkill(files))).toEqual([]);
  });

  const clean = json({ evals: [{ id: 1, prompt: '低潮是几点？🌊', checks: [{ type: 'contains', value: '06:40' }] }] });
  it.each([
    ['a byte-order mark', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['tabs and stray spaces', `${clean.replaceAll('  ', '\t').replaceAll('\n', '  \n')}\n\n`],
    ['a comment', clean.replace('{', '{ // tides')],
    ['a trailing comma', clean.replace('"06:40"', '"06:40",')],
  ])('reads a file with %s as the clean one', (_, text) => {
    expect(loadCases(tideSkill({ 'evals/evals.json': text }))).toMatchObject([
      { id: '1', prompt: '低潮是几点？🌊', checks: [{ type: 'contains', value: '06:40' }], origin: { line: 3 } },
    ]);
  });
});

describe('trigger tests', () => {
  const set = [
    { query: prompt, should_trigger: true },
    { query: 'Tidy this CSS', should_trigger: false },
  ];
  const triggers = [
    { query: prompt, shouldTrigger: true },
    { query: 'Tidy this CSS', shouldTrigger: false },
  ];

  it.each(['evals/eval_queries.json', 'trigger-tests.json', 'evals/any name.json', 'evals/evals.json'])(
    'reads a set in %s, and takes no case from it',
    (name) => {
      const skill = tideSkill({ [name]: json(set) });
      expect([loadTriggers(skill), loadCases(skill)]).toEqual([triggers, []]);
    },
  );

  it("takes them from NVIDIA's expected_skill", () => {
    const cases = [
      { question: prompt, expected_skill: 'tides', ground_truth: '06:40' },
      { question: 'Tidy this CSS', expected_skill: null, ground_truth: 'Tidy' },
    ];
    expect(loadTriggers(tideSkill({ 'evals/evals.json': json(cases) }))).toEqual(triggers);
  });

  it.each([
    ['\n', ' '],
    ['\r', '\u00A0'],
  ])("reads waza's, with line ends %j and spaces %j", (eol, space) => {
    const yaml = `skill: tides\nshould_trigger_prompts:\n  - {prompt: "${prompt}", confidence: high}\nshould_not_trigger_prompts:\n  - prompt: Tidy this CSS\n`;
    const saved = yaml.replace('- prompt: ', `- prompt:${space}`).replaceAll('\n', eol);
    expect(loadTriggers(tideSkill({ 'evals/trigger_tests.yaml': saved }))).toEqual(triggers);
  });
});

describe('waza', () => {
  const suite = (folder) => ({
    [`${folder}/eval.yaml`]: `name: tide-eval
hooks: {before_run: [{command: make}]}
graders:
  - {type: text, name: has_time, config: {regex_match: ['\\d\\d:\\d\\d'], not_contains_cs: [NaN]}}
  - {type: behavior, name: thrifty, config: {max_tool_calls: 3}}
tasks: ["tasks/*.yaml"]
`,
    [`${folder}/tasks/low.yaml`]: `id: low
inputs: {prompt: "${prompt}", files: [{path: port.csv}, {path: note.txt, content: spring}]}
expected: {output_contains: ["06:40"], should_trigger: true, outcomes: [{type: task_completed}]}
graders:
  - {type: file, config: {must_exist: [tide.txt], must_not_exist: [junk]}}
  - {type: prompt, config: {prompt: Names one time}}
`,
    [`${folder}/tasks/off.yaml`]: 'id: off\nenabled: false\ninputs: {prompt: Skip}\n',
    [`${folder}/fixtures/port.csv`]: '06:40',
  });

  it.each(['skills/tides/evals', 'evals/tides'])('reads a suite in %s, and names what it cannot run', (folder) => {
    const root = folderWith({ 'skills/tides/SKILL.md': '', ...suite(folder) });
    const skill = join(root, 'skills', 'tides');
    expect(loadCases(skill)).toEqual([
      {
        id: 'low',
        prompt,
        files: [
          { target: 'port.csv', source: join(root, folder, 'fixtures', 'port.csv') },
          { target: 'note.txt', content: 'spring' },
        ],
        checks: [
          { type: 'contains', value: '06:40', ignoreCase: true },
          { type: 'file-exists', path: 'tide.txt' },
          { type: 'file-not-exists', path: 'junk' },
          { type: 'regex', value: '\\d\\d:\\d\\d' },
          { type: 'not-contains', value: 'NaN' },
          { type: 'called', tool: '(?!skill$).*', max: 3 },
        ],
        assertions: ['Names one time'],
        unsupported: [],
        blockingKeys: [expect.stringMatching(/^before_run \(.*eval.yaml:2\)$/)],
        origin: { file: join(root, folder, 'tasks', 'low.yaml'), line: 1 },
      },
    ]);
    expect(loadTriggers(skill)).toEqual([{ query: prompt, shouldTrigger: true }]);
    expect(answerPaths(skill)).toContain(join(root, folder));
  });

  it('takes a number that was typed without quotes as it was typed', () => {
    const task = 'id: 007\ninputs: {prompt: Total?}\nexpected: {output_contains: [1204.50, 42]}\n';
    const [read] = loadCases(tideSkill({ 'evals/eval.yaml': task }));
    expect([read.id, ...read.checks.map(({ value }) => value)]).toEqual(['007', '1204.50', '42']);
  });
});

it.skipIf(!hasCorpus)('reads every case file of the corpus, and faults only inputs that are not there', () => {
  const files = globSync(['**/evals/evals.json', '**/test-prompts.json'], { cwd: corpus, absolute: true, dot: true });
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    const { cases, problems } = readCaseFile(file, dirname(dirname(file)));
    expect(cases.length, file).toBe(text.match(/"prompt":/g).length);
    expect(problems.filter(({ message }) => !message.includes('is not in this skill'))).toEqual([]);
  }
});
