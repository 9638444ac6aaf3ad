import { dirname, join } from 'node:path';
import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import { SCRIPT } from '../../command-line';
import { projectRoot } from '../../project';
import { shellWord } from '../../shell-quoting';
import { kindOf } from '../../skills';
import type { ToolPattern } from '../case';
import type { Draft, GraderOptions, Test } from './draft';
import type { Field } from './field';
import { anyOf, fieldMatching, foreignPattern, toolCallCount, toolMatching, toolNamed } from './patterns';
import { assertionChecks } from './waza-code';

function contentTests(entry: Field): Test[] {
  const path = entry.get('path').text();
  const tests = (key: string, type: 'file-regex' | 'file-not-regex'): Test[] =>
    entry
      .get(key)
      .texts()
      .map((pattern) => ({ type, path, ...foreignPattern(pattern) }));
  return [...tests('must_match', 'file-regex'), ...tests('must_not_match', 'file-not-regex')];
}

function callOf(entry: Field): ToolPattern {
  const name = (typeof entry.value === 'string' ? entry : entry.get('tool')).text();
  const patterns = ['command', 'path', 'skill'].flatMap((key) => {
    const regex = entry.get(`${key}_pattern`).optionalText();
    return regex ? [[key, fieldMatching(regex)]] : [];
  });
  return { tool: toolMatching(name), ...(patterns.length > 0 && { args: Object.fromEntries(patterns) }) };
}

/** What one setting of a `text`, `file`, `behavior` or `tool_constraint` grader, or of `expected`, asks for. */
function settingTests(setting: Field, draft: Draft): Test[] | undefined {
  const each = (test: (value: string) => Test | Test[]): Test[] => setting.texts().flatMap(test);
  switch (setting.key.replace(/^output_/, '')) {
    case 'contains':
      return each((value) => ({ type: 'contains', value, ignoreCase: true }));
    case 'not_contains':
      return each((value) => ({ type: 'not-contains', value, ignoreCase: true }));
    case 'contains_any':
      return setting.isGiven ? [anyOf(setting.texts(), 'i')] : [];
    case 'contains_cs':
      return each((value) => ({ type: 'contains', value }));
    case 'not_contains_cs':
      return each((value) => ({ type: 'not-contains', value }));
    case 'regex_match':
      return each((pattern) => ({ type: 'regex', ...foreignPattern(pattern) }));
    case 'regex_not_match':
      return each((pattern) => ({ type: 'not-regex', ...foreignPattern(pattern) }));
    case 'must_exist':
      return each((path) => ({ type: 'file-exists', path }));
    case 'must_not_exist':
      return each((path) => ({ type: 'file-not-exists', path }));
    case 'content_patterns':
      return setting.items().flatMap(contentTests);
    // A run that does not come to an end fails in any case.
    case 'outcomes':
      return setting.items().every((each) => each.get('type').value === 'task_completed') ? [] : undefined;
    // To waza, 0 means no limit.
    case 'max_tool_calls':
      return setting.number() ? [toolCallCount(undefined, setting.number())] : [];
    case 'required_tools':
      return each((name) => draft.toolUse({ tool: toolNamed(name) }));
    case 'forbidden_tools':
      return each((name) => draft.toolUse({ tool: toolNamed(name) }, { max: 0 }));
    case 'expect_tools':
      return setting.items().flatMap((entry) => draft.toolUse(callOf(entry)));
    case 'reject_tools':
      return setting.items().flatMap((entry) => draft.toolUse(callOf(entry), { max: 0 }));
    default:
      return undefined;
  }
}

/** The tests of the settings that have an equal here. The others are named. */
export function testsOfSettings(settings: Field[], label: string, draft: Draft): Test[] {
  return settings.flatMap((setting) => {
    const tests = settingTests(setting, draft);
    if (!tests) draft.cannotGrade(setting, `${label}.${setting.key}`);
    return tests ?? [];
  });
}

/** The program gets the answer on standard input, as a command check does. */
function programTests(config: Field, draft: Draft): Test[] | undefined {
  const { path, skillFolder } = draft.suite;
  const words = [config.get('command').text(), ...config.get('args').texts()].map((word) => {
    if (!SCRIPT.test(word)) return shellWord(word);
    // waza looks for a script wherever it was started. One that is not found would fail every run.
    const bases = [dirname(path), skillFolder, projectRoot(skillFolder)];
    const script = bases.map((base) => join(base, word)).find((each) => kindOf(each) === 'file');
    return script && draft.scriptWord(script);
  });
  if (words.includes(undefined)) return undefined;
  draft.scenario.env.WAZA_WORKSPACE_DIR = '.';
  return [{ type: 'command', run: words.join(' ') }];
}

function codeTests(config: Field, draft: Draft): Test[] | undefined {
  if ((config.get('language').value ?? 'python') !== 'python') return undefined;
  return config
    .get('assertions')
    .items()
    .flatMap((assertion) => {
      const checks = assertionChecks(assertion.text());
      if (!checks) draft.cannotGrade(assertion, `${assertion.text()} (code)`);
      return checks ?? [];
    });
}

/** A fragment that starts with `-` must be absent from the file, and any other present. */
function diffTests(entry: Field, config: Field, draft: Draft): Test[] {
  const path = entry.get('path').text();
  const fragments = entry
    .get('contains')
    .texts()
    .flatMap((fragment): Test[] => {
      const value = fragment.replace(/^[+-]/, '').trim();
      return value ? [{ type: fragment.startsWith('-') ? 'file-not-contains' : 'file-contains', path, value }] : [];
    });
  const tests: Test[] = [{ type: 'file-exists', path }, ...fragments];
  const snapshot = entry.get('snapshot');
  if (!snapshot.isGiven) return tests;
  const { bases = [], suite } = draft;
  const folders = [...bases, projectRoot(suite.skillFolder)].map((base) =>
    join(base, config.get('context_dir').optionalText() ?? ''),
  );
  const lines = suite.textAt(snapshot, folders).split(/\r?\n/);
  return [...tests, { type: 'file-regex', path, value: `^${lines.map(escapeRegExp).join('\\n')}$`, flags: '' }];
}

function sequenceTests(config: Field, draft: Draft): Test[] | undefined {
  const names = config.get('expected_actions').texts();
  const mode = config.get('matching_mode').value;
  if (mode === 'in_order_match') return draft.toolOrder(names.map((name) => ({ tool: toolNamed(name) })));
  if (mode !== 'any_order_match') return undefined;
  return [...new Set(names)].flatMap((name) =>
    draft.toolUse({ tool: toolNamed(name) }, { min: names.filter((each) => each === name).length }),
  );
}

function graderTests(type: string, config: Field, draft: Draft): Test[] | undefined {
  switch (type) {
    case 'text':
    case 'file':
    case 'behavior':
    case 'tool_constraint':
    case 'tool_calls':
      return testsOfSettings(config.entries(), type, draft);
    case 'prompt':
      return config.get('prompt').texts();
    case 'code':
      return codeTests(config, draft);
    case 'diff':
      return config
        .get('expected_files')
        .items()
        .flatMap((entry) => diffTests(entry, config, draft));
    case 'program':
      return programTests(config, draft);
    case 'action_sequence':
      return sequenceTests(config, draft);
    case 'trigger':
      return draft.expectSkill(config.get('mode').value !== 'negative');
    case 'skill_invocation':
      for (const skill of config.get('forbidden_skills').texts()) draft.expectSkill(false, skill);
      return config
        .get('required_skills')
        .texts()
        .flatMap((skill) => draft.expectSkill(true, skill));
    default:
      return undefined;
  }
}

export function readGraders(graders: Field, draft: Draft, options?: GraderOptions): void {
  for (const grader of graders.items()) {
    const type = grader.get('ref').isGiven ? 'ref' : grader.get('type').text();
    const name = grader.get('name').optionalText();
    const tests = graderTests(type, grader.get('config'), draft);
    draft.grade(grader, name ? `${name} (${type})` : type, tests, {
      ...options,
      weight: grader.get('weight').number(),
    });
  }
}
