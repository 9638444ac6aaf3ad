import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import type { MockTool, ProgramReply, ToolReply } from '../case';
import type { Draft } from './draft';
import type { Field } from './field';
import { fieldMatching } from './patterns';

/** Each step of a sequence answers once. `read` takes the keys that it knows, and any other sets the case aside. */
function repliesOf<Reply>(response: Field, draft: Draft, read: (step: Field) => Reply): Reply[] {
  const sequence = response.get('sequence').items();
  const replies = sequence.length > 0 ? sequence.map((step) => ({ ...read(step), times: 1 })) : [read(response)];
  for (const other of [response, ...sequence].flatMap((step) => step.unread())) draft.setAside(other);
  return replies;
}

function programReplies(response: Field, draft: Draft): ProgramReply[] {
  // Each pattern is for one whole argument.
  const patterns = response
    .get('args_regex')
    .texts()
    .map((pattern) => `(?:${pattern.replace(/^\^|(?<!\\)\$$/g, '')})`);
  const exact = response
    .get('args')
    .items()
    .map(({ value }) => escapeRegExp(String(value)));
  const args = `^${[...exact, ...patterns].join(' ')}$`;
  return repliesOf(response, draft, (step) => {
    const [stdout, fixture] = [step.get('stdout'), step.get('fixture')];
    const text = typeof stdout.value === 'object' ? stdout.value && JSON.stringify(stdout.json) : String(stdout.value);
    return {
      args,
      stdout: fixture.isGiven ? draft.suite.textAt(fixture, draft.bases) : (text ?? undefined),
      stderr: step.get('stderr').optionalText(),
      exit: step.get('exit_code').number(),
    };
  });
}

export function readCommandMocks(mocks: Field, draft: Draft): void {
  for (const mock of mocks.items()) {
    const name = mock.get('name').text();
    const replies = mock
      .get('responses')
      .items()
      .flatMap((response) => programReplies(response, draft));
    draft.scenario.mocks = { ...draft.scenario.mocks, [name]: replies };
    const calls = mock.get('expect_calls').number();
    if (calls === undefined) continue;
    draft.grade(mock, 'expect_calls', [{ type: 'ran', value: `^${escapeRegExp(name)}( |$)`, min: calls, max: calls }]);
  }
}

function toolReplies(response: Field, draft: Draft): ToolReply[] {
  const patterns = response
    .get('match_regex')
    .entries()
    .map((field) => [field.key, fieldMatching(field.text())]);
  const args = { ...response.get('match').object(), ...Object.fromEntries(patterns) };
  return repliesOf(response, draft, (step) => ({
    ...(Object.keys(args).length > 0 && { args }),
    result: step.get('return').json,
    error: step.get('error').optionalText(),
  }));
}

export function readMcpMocks(mocks: Field, draft: Draft): void {
  for (const mock of mocks.items()) {
    const tools = mock
      .get('tools')
      .entries()
      .map((tool): [string, MockTool] => [
        tool.key,
        {
          description: tool.get('description').optionalText(),
          inputSchema: tool.get('input_schema').object(),
          replies: tool
            .get('responses')
            .items()
            .flatMap((response) => toolReplies(response, draft)),
        },
      ]);
    draft.scenario.mcpMocks = { ...draft.scenario.mcpMocks, [mock.get('name').text()]: Object.fromEntries(tools) };
    for (const other of mock.unread()) draft.setAside(other);
  }
}
