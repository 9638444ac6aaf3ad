import { dirname } from 'node:path';
import type { Suite } from '../suite';
import type { Draft, Test } from './draft';
import type { Field } from './field';
import { ANY_ANSWER, foreignPattern, toolNamed } from './patterns';

/** The validator ignores letter case in an answer, but not in a file. */
function testOf(assertion: Field, type: string): Test | undefined {
  const text = (key: string): string => assertion.get(key).text();
  const tests: Record<string, () => Test> = {
    output_contains: () => ({ type: 'contains', value: text('value'), ignoreCase: true }),
    output_not_contains: () => ({ type: 'not-contains', value: text('value'), ignoreCase: true }),
    output_matches: () => ({ type: 'regex', ...foreignPattern(text('pattern'), 'i') }),
    output_not_matches: () => ({ type: 'not-regex', ...foreignPattern(text('pattern'), 'i') }),
    file_exists: () => ({ type: 'file-exists', path: text('path') }),
    file_not_exists: () => ({ type: 'file-not-exists', path: text('path') }),
    file_contains: () => ({ type: 'file-contains', path: text('path'), value: text('value') }),
    file_not_contains: () => ({ type: 'file-not-contains', path: text('path'), value: text('value') }),
    exit_success: () => ANY_ANSWER,
  };
  return Object.hasOwn(tests, type) ? tests[type]?.() : undefined;
}

function readSetup(setup: Field, draft: Draft): void {
  const { suite } = draft;
  const folder = dirname(suite.path);
  const copies = setup.get('copy_test_files');
  if (copies.flag()) draft.copy(copies, folder, '.', /^eval(\.\w+)?\.ya?ml$/);
  for (const file of setup.get('files').items()) {
    const [path, content] = [file.get('path').text(), file.get('content').optionalText()];
    if (content !== undefined) draft.addFile(file, { path, content });
    else draft.copy(file, suite.find(file.get('source'), [suite.skillFolder, folder]), path);
  }
  draft.scenario.setup.push(...setup.get('commands').texts());
  for (const other of setup.unread()) draft.setAside(other);
}

function readScenario(scenario: Field, draft: Draft): void {
  draft.prompt = scenario.get('prompt').text();
  draft.scenario.timeoutSeconds = scenario.get('timeout').number();
  readSetup(scenario.get('setup'), draft);
  for (const assertion of scenario.get('assertions').items()) {
    const type = assertion.get('type').text();
    const test = testOf(assertion, type);
    draft.grade(assertion, type, test ? [test] : undefined);
  }
  for (const [key, count] of Object.entries({ expect_tools: {}, reject_tools: { max: 0 } })) {
    for (const tool of scenario.get(key).items()) {
      draft.grade(tool, key, draft.toolUse({ tool: toolNamed(tool.text()) }, count));
    }
  }
  draft.grade(scenario, 'rubric', scenario.get('rubric').texts());
  for (const limit of [scenario.get('max_turns'), scenario.get('max_tokens')]) {
    if (limit.isGiven) draft.cannotGrade(limit);
  }
  const shouldTrigger = scenario.get('expect_activation').flag() ?? true;
  if (draft.prompt) draft.suite.triggers.push({ query: draft.prompt, shouldTrigger });
  draft.nameUnread(scenario);
}

/** The `eval.yaml` of dotnet/skills' older validator. */
export function readDotnet(file: Field, suite: Suite): void {
  for (const [index, scenario] of file.get('scenarios').items().entries()) {
    suite.draftCase(String(scenario.get('name').value ?? index + 1), scenario, (draft) => {
      readScenario(scenario, draft);
      draft.nameUnread(file);
    });
  }
}
