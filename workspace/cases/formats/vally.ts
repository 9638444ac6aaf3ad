import { basename } from 'node:path';
import { t } from '../../locale';
import type { ToolPattern } from '../case';
import type { Suite } from '../suite';
import type { Draft, Test } from './draft';
import type { Field } from './field';
import { ANY_ANSWER, fieldMatching, foreignPattern, toolCallCount, toolMatching } from './patterns';

const HARNESS_KEYS = ['type', 'runs', 'model', 'judge_model', 'executor'];
/** How Vally's own judge is asked, which changes nothing in what it is asked. */
const JUDGE_KEYS = ['model', 'scoring', 'threshold'];
const SECONDS = { ms: 0.001, s: 1, m: 60, h: 3600 };

function secondsOf(field: Field): number | undefined {
  if (!field.isGiven) return undefined;
  const [, amount, unit = 's'] = /^([\d.]+)\s*(ms|s|m|h)?$/.exec(field.text()) ?? [];
  if (amount) return Number(amount) * SECONDS[unit as keyof typeof SECONDS];
  return field.fault(t('Write a time such as 90s or 2m.', '请写成 90s 或 2m 这样的时长。'));
}

function callOf(call: Field): ToolPattern | undefined {
  if (typeof call.value === 'string') return { tool: toolMatching(call.value) };
  const tool = toolMatching(call.get('name').optionalText() ?? '.');
  const fields = [call.get('command'), call.get('path'), ...call.get('args').entries()].filter(
    ({ isGiven }) => isGiven,
  );
  const args = Object.fromEntries(fields.map(({ key, value }) => [key, fieldMatching(String(value))]));
  return call.unread().length > 0 ? undefined : { tool, ...(fields.length > 0 && { args }) };
}

function toolTests(config: Field, draft: Draft): Test[] | undefined {
  const lists = ['required', 'disallowed', 'sequence'].map((key) => config.get(key).items().map(callOf));
  if (lists.flat().includes(undefined)) return undefined;
  const [required = [], disallowed = [], sequence = []] = lists.map((list) => list.flatMap((call) => call ?? []));
  return [
    ...required.flatMap((call) => draft.toolUse(call)),
    ...disallowed.flatMap((call) => draft.toolUse(call, { max: 0 })),
    ...draft.toolOrder(sequence),
  ];
}

function expectSkills(wanted: Field, unwanted: Field, draft: Draft): Test[] {
  for (const skill of wanted.texts()) draft.expectSkill(true, skill);
  for (const skill of unwanted.texts()) draft.expectSkill(false, skill);
  return [];
}

function testsOf(type: string, config: Field, draft: Draft): Test[] | undefined {
  const path = (): string => config.get('path').text();
  const value = (): string => config.get('substring', 'value').text();
  const pattern = (): { value: string; flags: string } => foreignPattern(config.get('pattern').text());
  const ignoreCase = (): boolean => !config.get('case_sensitive').flag();
  const isPositive = (): boolean => type.includes('-not-') === (config.get('negate').flag() ?? false);
  switch (type.replace('-not-', '-')) {
    case 'output-contains':
      return [{ type: isPositive() ? 'contains' : 'not-contains', value: value(), ignoreCase: ignoreCase() }];
    case 'output-matches':
      return [{ type: isPositive() ? 'regex' : 'not-regex', ...pattern() }];
    case 'file-exists':
      return [{ type: isPositive() ? 'file-exists' : 'file-not-exists', path: path() }];
    case 'file-contains':
      return [{ type: isPositive() ? 'file-contains' : 'file-not-contains', path: path(), value: value() }];
    case 'file-matches':
      return [{ type: isPositive() ? 'file-regex' : 'file-not-regex', path: path(), ...pattern() }];
    case 'run-command':
      return config.get('expected_exit_code').number()
        ? undefined
        : [{ type: 'command', run: config.get('command').text() }];
    case 'completed':
    case 'exit-success':
      return [ANY_ANSWER];
    case 'skill-invocation':
      return expectSkills(config.get('required'), config.get('disallowed'), draft);
    case 'tool-calls':
      return toolTests(config, draft);
    case 'tool-call-count':
      return [toolCallCount(config.get('min').number(), config.get('max').number())];
    case 'prompt':
      return config.get('prompt').texts();
    default:
      return undefined;
  }
}

function readEnvironment(parent: Field, draft: Draft): void {
  const environment = parent.get('agent_environment', 'environment');
  // One that is named lies in .vally.yaml, and brings real MCP servers.
  if (typeof environment.value === 'string') draft.setAside(environment);
  for (const file of environment.get('files').items()) {
    const source = draft.suite.find(file.get('src'));
    draft.copy(file, source, file.get('dest').optionalText() ?? basename(source ?? ''));
  }
  draft.scenario.setup.push(...environment.get('commands').texts());
  for (const { key, value } of environment.get('env').entries()) draft.scenario.env[key] = String(value);
  for (const other of environment.unread()) if (other.key !== 'skills') draft.setAside(other);
}

function readStimulus(stimulus: Field, file: Field, draft: Draft): void {
  const turns = stimulus.get('turns').texts();
  const prompt = stimulus.get('prompt');
  draft.prompt = prompt.isGiven || turns.length === 0 ? prompt.text() : (turns.shift() ?? '');
  draft.scenario.turns = turns;
  const [defaults, constraints] = [file.get('defaults', 'config'), stimulus.get('constraints')];
  draft.scenario.timeoutSeconds = secondsOf(constraints.get('max_duration').or(defaults.get('timeout')));
  for (const parent of [file, stimulus]) readEnvironment(parent, draft);
  const weightOf = (type: string): number | undefined => file.get('scoring').get('weights').get(type).number();
  for (const grader of [...stimulus.get('graders').items(), ...file.get('graders').items()]) {
    const [type, config] = [grader.get('type').text(), grader.get('config')];
    const tests = testsOf(type, config, draft);
    grader.get('name');
    const isWhole = [...config.unread(), ...grader.unread()].every(({ key }) => JUDGE_KEYS.includes(key));
    draft.grade(grader, type, isWhole ? tests : undefined, { weight: weightOf(type) });
  }
  draft.grade(stimulus, 'rubric', stimulus.get('rubric').texts(), { weight: weightOf('prompt') });
  expectSkills(constraints.get('expect_skills'), constraints.get('reject_skills'), draft);
  const activates = stimulus.get('expect_activation').flag();
  if (activates !== undefined) draft.expectSkill(activates);
  for (const parent of [stimulus, constraints, defaults, file]) draft.nameUnread(parent, HARNESS_KEYS);
}

/** Vally's `eval.yaml`. */
export function readVally(file: Field, suite: Suite): void {
  for (const [index, stimulus] of file.get('stimuli').items().entries()) {
    const id = String(stimulus.get('name').value ?? index + 1);
    suite.draftCase(id, stimulus, (draft) => readStimulus(stimulus, file, draft));
  }
}
