import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { keptWords } from '../../../workspace/cases/check-files';
import { foreignPattern } from '../../../workspace/cases/formats/patterns';
import { answerPaths, caseFileProblems, loadCases, loadTriggers } from '../../../workspace/cases/load';
import { contentFiles } from '../../../workspace/content/content-files';
import { folderWith } from '../../support/folder';

const PLUGIN = 'plugins/sea';
const SKILL = `${PLUGIN}/skills/tides`;

function repository(files: Record<string, string>) {
  const skills = { [`${SKILL}/SKILL.md`]: '# Tides', [`${PLUGIN}/skills/winds/SKILL.md`]: '# Winds' };
  const root = folderWith({ '.git/HEAD': '', ...skills, ...files });
  const skill = join(root, SKILL);
  const problemsIn = (path, text = readFileSync(join(root, path), 'utf8')) =>
    caseFileProblems(join(root, path), text)?.map(({ start, end, severity }) => [severity, text.slice(start, end)]);
  return { root, skill, problemsIn, cases: () => loadCases(skill), triggers: () => loadTriggers(skill) };
}

const targets = ({ files }) => files.map(({ target }) => target);

describe('the .NET validator', () => {
  const path = 'tests/sea/tides/eval.yaml';
  const suite = `scenarios:
  - name: Low tide
    prompt: When is low tide? \uFFFD
    timeout: 120
    setup:
      copy_test_files: true
      files:
        - {path: port.csv, content: newer}
        - {path: logs/may.txt, source: ../../../../tests/sea/tides/data/may.txt}
      commands: [make]
    assertions:
      - {type: output_matches, pattern: '(?i)low|(?i)ebb'}
      - {type: file_contains, path: '**/*.txt', value: "06:40"}
      - {type: output_rhymes}
    expect_tools: [bash, skill]
    rubric: [Names one time]
  - {name: Elsewhere, prompt: Tidy this CSS, expect_activation: false, assertions: [{type: exit_success}]}
  - {name: Reaching, prompt: Read it, setup: {files: [{path: a, source: ../../../../.git/HEAD}]}}
`;
  const files = { [path]: suite, 'tests/sea/tides/port.csv': '', 'tests/sea/tides/data/may.txt': '' };

  it('is read from tests/PLUGIN/SKILL, which no agent may see', () => {
    const { root, skill, cases, triggers } = repository(files);
    const [low, elsewhere, reaching] = cases();
    expect(low).toMatchObject({
      id: 'Low tide',
      timeoutSeconds: 120,
      setup: ['make'],
      checks: [
        { type: 'regex', value: 'low|ebb', flags: 'i' },
        { type: 'file-contains', path: '**/*.txt', value: '06:40' },
        { type: 'called', tool: 'bash' },
      ],
      assertions: ['Names one time'],
      unsupported: [`output_rhymes (${path}:14)`],
    });
    expect(targets(low)).toEqual(['data/may.txt', 'port.csv', 'logs/may.txt']);
    expect(low.files[1].content).toBe('newer');
    expect(elsewhere.blockingKeys).toBeUndefined();
    expect(reaching.blockingKeys[0]).toMatch(/is outside the skill.*eval.yaml:18\)/);
    expect(triggers()).toContainEqual({ query: 'Tidy this CSS', shouldTrigger: false });
    expect(answerPaths(skill)).toContain(join(root, 'tests/sea/tides'));
  });

  it('has its faults shown in unsaved text', () => {
    expect(repository(files).problemsIn(path, 'scenarios: [{prompt: Go, timeout: soon}]')).toEqual([['error', 'soon']]);
  });
});

it.each([
  ['\\Alow\\z', 'low', 'low\nx'],
  ['(?s)(?P<a>l).w', 'l\nw', 'lw'],
  ['A(?i:b[c-d]\\s(e))F', 'ABD EF', 'ABD Ef'],
  ['(a(?i)b)c|x(?i)y', 'xY', 'aBC'],
  ['^[[:digit:]]+$', '42', 'd]'],
  ['^\\p{L}+$', '潮', 'p{L}'],
  ['\\\\A', '\\A', 'A'],
])('the pattern %s keeps its meaning', (source, match, other) => {
  const { value, flags } = foreignPattern(source);
  expect([match, other].map((text) => RegExp(value, flags).test(text))).toEqual([true, false]);
});

describe('claude plugin eval', () => {
  const invoked = (name) =>
    `---\ntype: tool_used\ntool: Skill\ninput_match: '"skill"\\s*:\\s*"(?:[\\w-]+:)?${name}"'\n---\n`;
  const filesIn = (evals) => ({
    [`${evals}/low/prompt.md`]: '---\nruns: 3\ntimeout_seconds: 60\nenv: {EVAL_PORT: 7}\n---\nWhen is low tide?\n',
    [`${evals}/low/graders/fired.md`]: invoked('tides'),
    [`${evals}/low/graders/kind.md`]: '---\ntype: llm\nweight: 2\n---\nNames one time.\n',
    [`${evals}/low/graders/ours.md`]: '---\ntype: regex\npattern: x\narm: with-only\n---\n',
    [`${evals}/low/graders/thrice.md`]: '---\ntype: regex\npattern: x\nmatch: count:3\n---\n',
    [`${evals}/low/graders/time.md`]: '---\ntype: regex\nflags: i\n---\n\n\\d+ am\n',
    [`${evals}/mocks/port/depth.md`]: '4 metres\n',
    [`${evals}/gust/prompt.md`]: 'How strong is it?',
    [`${evals}/gust/graders/fired.md`]: invoked('winds'),
    [`${evals}/more/ban/case.yaml`]: `schema_version: "1.1"
execution: {prompt: Clear the table}
context: {scaffold_script: make.sh}
graders: [{name: ban, type: tool_used, tool: Bash, input_match: rm, min: 0, max: 0}]`,
    [`${evals}/more/ban/make.sh`]: 'touch table',
    [`${evals}/resumed/case.yaml`]:
      'schema_version: "1.1"\nexecution: {prompt: Go on}\ncontext: {history_file: a.jsonl}',
  });

  it.each(['evals', 'quality'])("takes this skill's cases from the plugin's %s/", (name) => {
    const evals = `${PLUGIN}/${name}`;
    const manifest = JSON.stringify(name === 'evals' ? {} : { experimental: { evals: name } });
    const { root, skill, cases, triggers, problemsIn } = repository({
      ...filesIn(evals),
      [`${PLUGIN}/.claude-plugin/plugin.json`]: manifest,
    });
    const [low, ban, resumed, ...others] = cases();
    expect(low).toMatchObject({
      id: 'low',
      prompt: 'When is low tide?',
      env: { EVAL_PORT: '7' },
      timeoutSeconds: 60,
      checks: [{ type: 'regex', value: '\\d+ am', flags: 'i' }],
      assertions: [{ text: 'Names one time.', weight: 2 }],
      unsupported: [`thrice (regex) (${evals}/low/graders/thrice.md:2)`],
      mcpMocks: { port: { depth: { replies: [{ result: '4 metres' }] } } },
    });
    expect(ban).toMatchObject({ id: 'more/ban', checks: [{ type: 'not-called', tool: 'Bash', args: 'rm' }] });
    expect(keptWords(ban.setup[0], ban)).toMatchObject([{ path: join(root, evals, 'more/ban/make.sh') }]);
    expect([resumed.blockingKeys, others]).toEqual([[`history_file (${evals}/resumed/case.yaml:3)`], []]);
    expect(triggers()).toEqual([{ query: 'When is low tide?', shouldTrigger: true }]);
    expect(answerPaths(skill)).toContain(join(root, evals));
    expect(problemsIn(`${evals}/low/graders/kind.md`, '---\ntype: llm\nweight: two\n---\nA')).toEqual([
      ['error', 'two'],
    ]);
  });

  it('reads files with a byte-order mark and CRLF as clean ones', () => {
    const clean = filesIn(`${PLUGIN}/evals`);
    const saved = Object.entries(clean).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const read = (files) =>
      repository(files)
        .cases()
        .map(({ origin, ...each }) => [origin.line, each]);
    expect(read(Object.fromEntries(saved))).toEqual(read(clean));
  });
});

it('reads Vally', () => {
  const { cases, triggers } = repository({
    'evals/tides/port.csv': '',
    'evals/tides/eval.yaml': `defaults: {timeout: 2m, runs: 5}
environment: {skills: [../../${SKILL}]}
stimuli:
  - name: low
    turns: [When is low tide?, And tomorrow?]
    environment: {files: [{src: port.csv, dest: data/port.csv}], commands: [make]}
    graders:
      - {type: output-matches, config: {pattern: '(?i)high', negate: true}}
      - {type: tool-calls, config: {required: [skill], disallowed: [{name: bash, command: rm}]}}
      - {type: output-contains, config: {substring: a, only_first_line: true}}
      - {type: prompt}
    rubric: [Names one time]
  - {name: routing, prompt: Tidy CSS, graders: [{type: skill-invocation, config: {disallowed: [tides]}}]}
  - {name: live, prompt: Ask, rubric: [Asks], environment: {mcpServers: {port: {command: port}}}}`,
  });
  expect(cases()).toMatchObject([
    {
      prompt: 'When is low tide?',
      turns: ['And tomorrow?'],
      timeoutSeconds: 120,
      setup: ['make'],
      files: [{ target: 'data/port.csv' }],
      checks: [
        { type: 'not-regex', value: 'high', flags: 'i' },
        { type: 'not-called', tool: '.*bash', args: { command: { regex: 'rm' } } },
      ],
      assertions: ['Names one time'],
      unsupported: ['output-contains (evals/tides/eval.yaml:10)'],
    },
    { id: 'live', blockingKeys: ['mcpServers (evals/tides/eval.yaml:14)'] },
  ]);
  expect(triggers().map(({ shouldTrigger }) => shouldTrigger)).toEqual([true, false]);
});

it("reads waza's plain code and diff graders, from the folder that .waza.yaml names", () => {
  const path = 'quality/suites/tides/eval.yaml';
  const { root, skill, cases, problemsIn } = repository({
    '.waza.yaml': 'paths: {evals: quality/suites/}',
    'quality/suites/tides/port.csv': 'a.b\r\n',
    'quality/suites/tides/tasks/low.yaml': 'inputs: {prompt: Low?}\nexpected: {outcomes: [{type: task_completed}]}',
    [path]: `tasks: [tasks/*.yaml]
graders:
  - type: code
    config:
      assertions:
        - len(output) > 10
        - "'low' in output.lower() or 'ebb or neap' in output.lower()"
        - "'06' in output and 'NaN' not in output"
        - "'a' in output or 'b' not in output"
  - type: diff
    config:
      expected_files:
        - {path: log.txt, contains: [+ low, -high]}
        - {path: port.csv, snapshot: quality/suites/tides/port.csv}`,
  });
  expect(cases()).toMatchObject([
    {
      checks: [
        { type: 'regex', value: '^.{11}', flags: 's' },
        { type: 'regex', value: 'low|ebb or neap', flags: 'i' },
        { type: 'contains', value: '06' },
        { type: 'not-contains', value: 'NaN' },
        { type: 'file-exists', path: 'log.txt' },
        { type: 'file-contains', value: 'low' },
        { type: 'file-not-contains', value: 'high' },
        { type: 'file-exists', path: 'port.csv' },
        { type: 'file-regex', value: '^a\\.b\\n$' },
      ],
      unsupported: [`'a' in output or 'b' not in output (code) (${path}:9)`],
    },
  ]);
  expect(answerPaths(skill)).toContain(join(root, 'quality/suites/tides'));
  expect(problemsIn(path, 'tasks: [none.yaml]')).toEqual([['error', 'none.yaml']]);
});

it("reads waza's conversations, mocks, hooks and weights", () => {
  const { skill, cases } = repository({
    [`${SKILL}/wazaEval.yaml`]: `tasks: [tasks/*.yaml]
hooks: {before_task: [{command: git init}]}
mcp_mocks: [{name: port, tools: {depth: {responses: [{match: {berth: 4}, return: {metres: 4.5}}]}}}]
command_mocks:
  - name: gh
    expect_calls: 2
    responses: [{args_regex: [release, 'view|list'], sequence: [{exit_code: 1}, {stdout: {id: 7}}]}]`,
    [`${SKILL}/fixtures/port.csv`]: '',
    [`${SKILL}/tasks/broken.yaml`]: 'id: "open',
    [`${SKILL}/tasks/low.yaml`]: `id: low
inputs: {prompt: Low?, follow_up_prompts: [Yes]}
checkpoints: [{after_turn: 1, on_failure: stop, graders: [{type: text, config: {contains_cs: ['?']}}]}]
graders:
  - {type: text, weight: 3, config: {contains_cs: [a, b]}}
  - {type: skill_invocation, config: {required_skills: [tides]}}
  - {type: action_sequence, config: {matching_mode: in_order_match, expected_actions: [skill, view, bash]}}`,
    [`${SKILL}/tasks/talk.yaml`]:
      'id: talk\ncommand_mocks: []\ninputs: {prompt: Hi, responder: {instructions: You sail, max_followups: 2}}',
  });
  const [broken, low, talk] = cases();
  const args = '^(?:release) (?:view|list)$';
  expect(broken.blockingKeys[0]).toMatch(/not valid YAML.*tasks\/broken.yaml:1/);
  expect(low).toMatchObject({
    turns: ['Yes'],
    setup: ['git init'],
    mocks: {
      gh: [
        { args, exit: 1, times: 1 },
        { args, stdout: '{"id":7}', times: 1 },
      ],
    },
    mcpMocks: { port: { depth: { replies: [{ args: { berth: 4 }, result: { metres: 4.5 } }] } } },
    checks: [
      { value: 'a', weight: 1.5 },
      { value: 'b', weight: 1.5 },
      { type: 'order', steps: [{ tool: 'view|read' }, { tool: 'bash' }] },
      { value: '?', afterTurn: 1, required: true },
      { type: 'ran', min: 2, max: 2 },
    ],
  });
  expect([talk.simulatedUser, talk.mocks]).toEqual([{ brief: 'You sail', maxTurns: 2 }, undefined]);
  expect(contentFiles(skill)).toEqual(['SKILL.md']);
});

it("runs waza's program where its script is found, and names it where not", () => {
  const program = (script) => `  - {type: program, config: {command: node, args: [${script}, two words]}}\n`;
  const { root, cases } = repository({
    'evals/tides/eval.yaml': `tasks: [tasks/*.yaml]\ngraders:\n${program('graders/a.js')}${program('gone.js')}`,
    'evals/tides/graders/a.js': '',
    'evals/tides/tasks/low.yaml': 'id: low\ninputs: {prompt: Low?}',
  });
  const [low] = cases();
  expect(low.checks).toEqual([{ type: 'command', run: `node "../graders/a.js" 'two words'` }]);
  expect(keptWords(low.checks[0].run, low)).toMatchObject([{ path: join(root, 'evals/tides/graders/a.js') }]);
  expect(low.unsupported).toEqual(['program (evals/tides/eval.yaml:4)']);
});

it('reads skill-up', () => {
  const { cases } = repository({
    [`${SKILL}/evals/eval.yaml`]: `schema_version: v1alpha1
cases: {files: [evals/cases/low.yaml, evals/cases/gone.yaml], defaults: {timeout_seconds: 90, expect: {exit_code: 0}}}
judge: {type: agent_judge, criteria: [Names one time]}`,
    [`${SKILL}/evals/fixtures/repo/port.csv`]: '',
    [`${SKILL}/evals/cases/low.yaml`]: `input:
  turns: [{role: user, content: Low?, post_condition: {must_contain_any: [port, a.m.]}}, {content: Dover}]
context: {repo_fixture: evals/fixtures/repo, files: {note.txt: spring}}
expect: {must_contain: ["06:40"]}`,
  });
  expect(cases()).toMatchObject([
    {
      id: 'low',
      turns: ['Dover'],
      timeoutSeconds: 90,
      files: [{ target: 'port.csv' }, { target: 'note.txt', content: 'spring' }],
      checks: [
        { type: 'regex', value: 'port|a\\.m\\.', afterTurn: 1 },
        { type: 'contains', value: '06:40', required: true },
      ],
      assertions: ['Names one time'],
    },
    { id: 'gone', blockingKeys: [expect.stringContaining('There is no evals/cases/gone.yaml')] },
  ]);
});

it('reads Tessl', () => {
  const checklist = [{ name: 'Time', description: 'Says 06:40', max_score: 30 }];
  const scenario = (name) => ({
    [`${PLUGIN}/evals/${name}/task.md`]: '# Low tide\n',
    [`${PLUGIN}/evals/${name}/criteria.json`]: JSON.stringify({
      context: 'Tables',
      type: 'weighted_checklist',
      checklist,
    }),
  });
  expect(repository({ ...scenario('scenario-1'), ...scenario('winds-gust') }).cases()).toMatchObject([
    {
      id: 'scenario-1',
      prompt: '# Low tide',
      expected: 'Tables',
      assertions: [{ text: 'Time: Says 06:40', weight: 30 }],
    },
  ]);
});

it("reads promptfoo, and keeps its tests and the fixture's copy of the skill from the agent", () => {
  const { skill, cases, triggers } = repository({
    [`${SKILL}/promptfooconfig.yaml`]: `prompts: ['Tide at {{ port }}?']
providers: [{id: agent, config: {working_dir: ./work}}]
defaultTest: {assert: [{type: skill-used, value: 'sea:tides'}]}
tests: [file://checks/low.yaml]`,
    [`${SKILL}/work/port.csv`]: '',
    [`${SKILL}/work/.claude/skills/tides/notes.md`]: '',
    [`${SKILL}/checks/low.yaml`]: `- description: low
  vars: {port: Dover}
  assert:
    - {type: not-icontains-any, value: [high, flood]}
    - {type: llm-rubric, value: 'Names {{port}}', weight: 2}
    - {type: javascript, value: output.length}
- {vars: {port: [Dover, Deal]}, assert: [{type: contains, value: a}]}`,
  });
  expect(cases()).toMatchObject([
    {
      prompt: 'Tide at Dover?',
      files: [{ target: 'port.csv' }],
      checks: ['high', 'flood'].map((value) => ({ type: 'not-contains', value, ignoreCase: true, weight: 0.5 })),
      assertions: [{ text: 'Names Dover', weight: 2 }],
      unsupported: [`javascript (${SKILL}/checks/low.yaml:6)`],
    },
    { id: '2', blockingKeys: [`port (${SKILL}/checks/low.yaml:7)`] },
  ]);
  expect(triggers()).toEqual([{ query: 'Tide at Dover?', shouldTrigger: true }]);
  expect(contentFiles(skill).filter((name) => name.endsWith('.yaml'))).toEqual([]);
});
