import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseTranscript, readTranscript } from '../../library/transcripts/read';
import { folderWith } from '../support/folder';

const lines = (...records: object[]) => `${records.map((each) => JSON.stringify(each)).join('\n')}\n`;
const claude = (role: string, content: unknown, more = {}) => ({
  type: role,
  sessionId: 's1',
  message: { role, content },
  ...more,
});
const codex = (payload: object) => ({ type: 'response_item', payload });
const codexUser = (text: string, role = 'user') =>
  codex({ type: 'message', role, content: [{ type: 'input_text', text }] });
const geminiCall = { name: 'shell', args: { command: 'make' } };
const geminiAnswer = { functionResponse: { response: { output: 'no rule\nExit Code: 2' } } };

const SESSIONS = {
  claude: lines(
    { type: 'queue-operation', content: 'Build it.' },
    claude('user', 'Caveat: local commands', { isMeta: true }),
    claude('user', '<command-name>/clear</command-name>\n<command-args></command-args>'),
    claude('user', [
      { type: 'text', text: '<system-reminder>Always use tabs.</system-reminder>' },
      { type: 'text', text: 'Build it.' },
    ]),
    claude('assistant', [
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'tool_use', id: 'c', name: 'shell', input: { command: 'make' } },
    ]),
    claude('user', [{ type: 'tool_result', tool_use_id: 'c', content: 'no rule', is_error: true }]),
    claude('user', 'Build it.', { type: 'api-request-blob' }),
    claude('user', 'You are a helper.', { isSidechain: true }),
    claude('user', 'Summary so far', { isCompactSummary: true }),
    claude('assistant', [{ type: 'text', text: 'Built.' }]),
  ),
  codex: lines(
    { type: 'session_meta', payload: { id: 's1' } },
    codexUser('Rules of the sandbox', 'developer'),
    codexUser('# AGENTS.md instructions for /x\n\nAlways use tabs.'),
    codexUser('<environment_context>\n<cwd>/x</cwd>\n</environment_context>'),
    codexUser('Build it.'),
    { type: 'event_msg', payload: { type: 'user_message', message: 'Build it.' } },
    codex({ type: 'function_call', call_id: 'c', name: 'shell', arguments: '{"command":"make"}' }),
    codex({ type: 'function_call_output', call_id: 'c', output: 'Process exited with code 2\nno rule' }),
    codex({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Built.' }] }),
  ),
  gemini: lines(
    { sessionId: 's1' },
    {
      $set: { messages: [{ id: '0', type: 'user', content: [{ text: '<session_context>Today</session_context>' }] }] },
    },
    { id: '1', type: 'user', content: [{ text: 'Build it.' }] },
    { id: '2', type: 'gemini', content: '' },
    { id: '2', type: 'gemini', content: '', toolCalls: [{ ...geminiCall, result: [geminiAnswer] }] },
    { id: '3', type: 'user', content: [geminiAnswer] },
    { id: '4', type: 'user', content: 'Taken back.' },
    { $rewindTo: '4' },
    { id: '5', type: 'gemini', content: 'Built.' },
  ),
};

const TURNS = [
  { role: 'user', text: 'Build it.' },
  {
    role: 'tool',
    name: 'shell',
    input: '{"command":"make"}',
    output: expect.stringContaining('no rule'),
    failed: true,
  },
  { role: 'assistant', text: 'Built.' },
];

it.each(Object.entries(SESSIONS))('reads only what the user typed as theirs in a %s session', (format, text) => {
  expect(parseTranscript(text)).toEqual({ format, turns: TURNS });
  expect(parseTranscript(`~~~jsonl\n${text}~~~`).turns).toEqual(TURNS);
  const root = folderWith({ saved: `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}{"type":"us` });
  expect(readTranscript(join(root, 'saved')).turns).toEqual(TURNS);
});

it("reads Gemini CLI's older single object, and a list of messages", () => {
  const messages = [
    { type: 'user', content: 'Build it.' },
    { type: 'info', content: 'Update available' },
    { type: 'gemini', content: 'Built.' },
  ];
  expect(parseTranscript(JSON.stringify({ messages }, null, 2)).turns).toEqual([TURNS[0], TURNS[2]]);
  expect(parseTranscript('[{"role":"user","content":"Build it."}]').turns).toEqual([TURNS[0]]);
});

it.each([
  'User: Build it.\nAssistant: Built.',
  '**Human:** Build it.\r\n\r\n**Claude:** Built.\r\n',
  '## User\n\nBuild it.\n\n## Assistant\n\nBuilt.',
  '\x1b[32mUser: Build it.\x1b[0m\nAI: Built.',
  '用户：Build it.\n助手：Built.',
])('reads the labels in %j', (text) => expect(parseTranscript(text).turns).toEqual([TURNS[0], TURNS[2]]));

it('takes no unlabelled text, code block or foreign JSON for the words of the user', () => {
  expect(parseTranscript('Users like tabs.').turns).toEqual([{ role: 'unknown', text: 'Users like tabs.' }]);
  expect(parseTranscript('AI: Set:\n```\nuser: root\n```').turns.map(({ role }) => role)).toEqual(['assistant']);
  expect(parseTranscript('User: Fix these\n{"a":1}\n{"a":2}').turns).toMatchObject([{ role: 'user' }]);
  expect(parseTranscript('{"user": "I like tabs"}').turns).toEqual([]);
});

it('names the cause where a file is absent or is not UTF-8', () => {
  const root = folderWith({ wide: Buffer.from('\uFEFFUser: Hi', 'utf16le') });
  expect(() => readTranscript(join(root, 'gone'))).toThrow('no transcript');
  expect(() => readTranscript(join(root, 'wide'))).toThrow('UTF-8');
});

it('gives turns of text, whichever value of a session is replaced', () => {
  const property = fc.property(fc.constantFrom(...Object.values(SESSIONS)), fc.nat(), fc.json(), (text, at, value) => {
    const values = [...text.matchAll(/(?<=:)"[^"\\]*"/g)];
    const { 0: old, index } = values[at % values.length];
    for (const turn of parseTranscript(text.slice(0, index) + value + text.slice(index + old.length)).turns) {
      expect(typeof (turn.role === 'tool' ? turn.output : turn.text)).toBe('string');
    }
  });
  fc.assert(property, { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});

it('names the lines that are not JSON, and never takes broken JSON for what someone said', () => {
  const said = JSON.stringify({ role: 'user', content: 'Build it.' });
  const root = folderWith({ torn: `${said}\n\n{"role": oops}\n${said}\n{"ro`, cut: '{\n "messages": [\n  {"role":' });
  expect(readTranscript(join(root, 'torn'))).toMatchObject({
    turns: { length: 2 },
    warning: expect.stringContaining('these lines: 3, 5.'),
  });
  expect(() => readTranscript(join(root, 'cut'))).toThrow('not valid JSON');
  expect(parseTranscript('[10:02] Build it.').turns).toHaveLength(1);
});
