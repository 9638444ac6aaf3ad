import { basename, dirname, extname } from 'node:path';
import type { Suite } from '../suite';
import type { Draft, GraderOptions, Test } from './draft';
import type { Field } from './field';
import { anyOf, toolNamed } from './patterns';

const HARNESS_KEYS = [
  'engine',
  'skills',
  'report',
  'benchmark',
  'parallelism',
  'retry_policy',
  'user_simulator',
  'tag',
];
const JUDGE_KEYS = ['model', 'pass_threshold', 'timeout_seconds'];

const basesOf = ({ suite }: Draft): string[] => [suite.skillFolder, dirname(suite.path)];

/** What one key of `expect`, of a rule or of a turn's condition asks for. */
function testsOf(rule: Field, draft: Draft): Test[] | undefined {
  switch (rule.key) {
    case 'all':
    case 'contains_all':
    case 'must_contain':
    case 'must_contain_all':
      return rule.texts().map((value) => ({ type: 'contains', value }));
    case 'any':
    case 'contains_any':
    case 'must_contain_any':
      return rule.isGiven ? [anyOf(rule.texts())] : [];
    case 'not':
    case 'not_contains':
    case 'must_not_contain':
      return rule.texts().map((value) => ({ type: 'not-contains', value }));
    case 'files_exist':
      return rule.texts().map((path) => ({ type: 'file-exists', path }));
    case 'files_not_exist':
      return rule.texts().map((path) => ({ type: 'file-not-exists', path }));
    case 'tool_called': {
      const args = rule.get('args').object();
      return draft.toolUse({ tool: toolNamed(rule.get('name').text()), args });
    }
    // An agent that crashes has measured nothing here, so every graded run exited with 0.
    case 'exit_code':
      return rule.number() === 0 ? [] : undefined;
    default:
      return undefined;
  }
}

function readRules(rules: Field, draft: Draft, options?: GraderOptions): void {
  for (const rule of rules.entries().filter(({ key }) => !['turn', 'on_fail'].includes(key))) {
    if (/^(output_contains|turn_response_(not_)?contains)$/.test(rule.key)) {
      readRules(rule, draft, { ...options, afterTurn: rule.get('turn').number() });
    } else draft.grade(rule, rule.key, testsOf(rule, draft), options);
  }
}

function readJudge(judge: Field, draft: Draft): void {
  for (const rules of judge.get('success').items()) readRules(rules, draft);
  for (const rule of judge.get('failure').items()) {
    const texts = rule.get('output_contains');
    const banned = texts.get('any').texts();
    const isPlain = banned.length > 0 && texts.unread().length + rule.unread().length === 0;
    const tests = banned.map((value): Test => ({ type: 'not-contains', value }));
    draft.grade(rule, 'failure', isPlain ? tests : undefined, { required: true });
  }
  draft.grade(judge, 'criteria', judge.get('criteria').texts());
  const field = judge.get('script_path');
  const script = field.isGiven && draft.suite.find(field, basesOf(draft));
  if (script) {
    const run = `EVAL_FINAL_MESSAGE="$(cat)" EVAL_EXIT_CODE=0 bash ${draft.scriptWord(script)}`;
    const canRun = script.endsWith('.sh') && !draft.suite.textOf(script).includes('EVAL_TRANSCRIPT_PATH');
    draft.grade(field, 'script', canRun ? [{ type: 'command', run }] : undefined);
  }
  draft.nameUnread(judge, ['type', ...JUDGE_KEYS]);
}

function readInput(file: Field, draft: Draft): void {
  const input = file.get('input');
  const turns = input.get('turns').items();
  const messages = turns.map((turn, index) => {
    readRules(turn.get('post_condition'), draft, { afterTurn: index + 1, required: true });
    const content = turn.get('content');
    for (const other of turn.unread()) if (other.value !== 'user') draft.setAside(other);
    return content.optionalText() ?? '';
  });
  const [prompt, ...later] = messages.filter(Boolean);
  draft.prompt = prompt ?? input.get('prompt').text();
  draft.scenario.turns = later;
  const simulator = file.get('user_simulator');
  if (simulator.isGiven) draft.scenario.simulatedUser = { brief: simulator.get('scenario').text() };
  for (const other of input.unread()) draft.setAside(other);
  draft.nameUnread(simulator);
}

function readContext(context: Field, draft: Draft): void {
  const fixture = context.get('repo_fixture');
  if (fixture.isGiven) draft.copy(fixture, draft.suite.find(fixture, basesOf(draft)), '.');
  for (const file of context.get('files').entries()) {
    draft.addFile(file, { path: file.key, content: file.optionalText() ?? '' });
  }
  for (const other of context.unread()) draft.setAside(other);
}

function readCase(own: Field, file: Field, draft: Draft): void {
  const [defaults, constraints] = [file.get('cases').get('defaults'), own.get('constraints')];
  readInput(own, draft);
  readContext(own.get('context'), draft);
  draft.scenario.timeoutSeconds = constraints.get('timeout_seconds').or(defaults.get('timeout_seconds')).number();
  // skill-up does not judge a run that fails `expect`.
  for (const parent of [defaults, own]) readRules(parent.get('expect'), draft, { required: true });
  readJudge(own.get('judge').or(file.get('judge')), draft);
  const environment = file.get('environment');
  for (const { key, value } of environment.get('env').entries()) draft.scenario.env[key] = String(value);
  for (const key of ['image', 'setup_steps']) draft.setAside(environment.get(key));
  for (const parent of [file, own]) draft.setAside(parent.get('mcp').get('servers'), 'mcp.servers');
  for (const parent of [own, constraints, defaults, file]) draft.nameUnread(parent, HARNESS_KEYS);
}

/** skill-up's `evals/eval.yaml`, which lists a file for each case. */
export function readSkillUp(file: Field, suite: Suite): void {
  const listed = file.get('cases').get('files');
  if (!listed.isGiven) listed.text();
  for (const entry of listed.items()) {
    const name = String(entry.value);
    const stem = basename(name, extname(name));
    let own: Field | undefined;
    suite.readCase(stem, entry, () => {
      const path = suite.find(entry, [suite.skillFolder, dirname(suite.path)]);
      own = path === undefined ? undefined : suite.open(path);
      return undefined;
    });
    const opened = own;
    if (opened)
      suite.draftCase(String(opened.get('id').value ?? stem), opened, (draft) => readCase(opened, file, draft));
  }
}
