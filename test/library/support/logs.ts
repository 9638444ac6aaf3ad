export type Call = { load: string } | { read: string } | { run: string; exit?: number; output?: string };

const lines = (records: unknown[]) => `${records.map((record) => JSON.stringify(record)).join('\n')}\n`;
const skillFile = (name: string) => `/home/me/.agents/skills/${name}/SKILL.md`;
const asShell = (call: Call) =>
  'run' in call
    ? { exit: 0, output: '', ...call }
    : { run: `cat ${'load' in call ? skillFile(call.load) : call.read}`, exit: 0, output: 'text' };

/** A call under a host's own names for its three tools and their arguments. */
function named(call: Call, [skill, skillKey, read, readKey, shell]: string[]) {
  if ('load' in call) return { name: skill, input: { [skillKey]: call.load } };
  return 'read' in call
    ? { name: read, input: { [readKey]: call.read } }
    : { name: shell, input: { command: call.run } };
}
const CLAUDE = ['Skill', 'skill', 'Read', 'file_path', 'Bash'];
const GEMINI = ['activate_skill', 'name', 'read_file', 'file_path', 'run_shell_command'];
const OPENCODE = ['skill', 'name', 'read', 'filePath', 'bash'];

function claudeRecords(calls: Call[]) {
  return calls.flatMap((call, id) => {
    const { exit, output } = asShell(call);
    const result = { type: 'tool_result', tool_use_id: `c${id}`, is_error: exit > 0 };
    return [
      { role: 'assistant', content: [{ type: 'tool_use', id: `c${id}`, ...named(call, CLAUDE) }] },
      { role: 'user', content: [{ ...result, content: exit ? `Exit code ${exit}\n${output}` : output }] },
    ].map((message) => ({ type: message.role, message }));
  });
}

function openCodePart(call: Call) {
  const { name, input } = named(call, OPENCODE);
  const { exit, output } = asShell(call);
  return { type: 'tool', tool: name, state: { status: 'completed', input, output, metadata: { exit } } };
}

/** One conversation as each host writes it. */
export const LOGS = {
  claudeSession: (calls: Call[]) => lines([{ type: 'file-history-snapshot' }, ...claudeRecords(calls)]),
  claudeStream: (calls: Call[], session_id = 's') =>
    lines([
      { type: 'system', subtype: 'init', session_id },
      ...claudeRecords(calls),
      { type: 'result', subtype: 'success', is_error: false },
    ]),
  codexRollout: (calls: Call[]) =>
    lines([
      { type: 'session_meta', payload: { id: 's' } },
      ...calls
        .map(asShell)
        .flatMap(({ run, exit, output }, id) => [
          { type: 'function_call', call_id: `c${id}`, name: 'exec_command', arguments: JSON.stringify({ cmd: run }) },
          {
            type: 'function_call_output',
            call_id: `c${id}`,
            output: `Wall time: 0.1 seconds\nProcess exited with code ${exit}\nOutput:\n${output}`,
          },
        ])
        .map((payload) => ({ type: 'response_item', payload })),
    ]),
  codexStream: (calls: Call[]) =>
    lines([
      { type: 'thread.started', thread_id: 's' },
      ...calls.map(asShell).map(({ run, exit, output }, id) => ({
        type: 'item.completed',
        item: {
          id: `c${id}`,
          type: 'command_execution',
          command: `/bin/bash -lc '${run}'`,
          aggregated_output: output,
          status: exit ? 'failed' : 'completed',
        },
      })),
    ]),
  openCodeStream: (calls: Call[]) =>
    lines(calls.map((call) => ({ type: 'tool_use', sessionID: 's', part: openCodePart(call) }))),
  openCodeExport: (calls: Call[]) =>
    JSON.stringify({ info: {}, messages: [{ info: { role: 'assistant' }, parts: calls.map(openCodePart) }] }, null, 2),
  geminiChat: (calls: Call[]) =>
    lines([
      { sessionId: 's', projectHash: 'h' },
      ...calls.flatMap((call, id) => {
        const { name, input: args } = named(call, GEMINI);
        const { exit, output } = asShell(call);
        const response = { output: `Output: ${output}${exit ? `\nExit Code: ${exit}` : ''}` };
        const toolCalls = [
          { id: `c${id}`, name, args, status: 'success', result: [{ functionResponse: { response } }] },
        ];
        // It writes a message again when its tokens are known.
        return Array(2).fill({ id: `m${id}`, type: 'gemini', content: '', toolCalls });
      }),
    ]),
  geminiStream: (calls: Call[]) =>
    lines([
      { type: 'init', session_id: 's' },
      { type: 'message', role: 'user', content: 'Add it up.' },
      ...calls.flatMap((call, id) => {
        const { name, input } = named(call, GEMINI);
        const { output } = asShell(call);
        return [
          { type: 'tool_use', tool_id: `c${id}`, tool_name: name, parameters: input },
          { type: 'tool_result', tool_id: `c${id}`, status: 'success', output },
        ];
      }),
    ]),
  atif(calls: Call[]) {
    const steps = calls.map((call) => {
      const { name, input } = named(call, CLAUDE);
      const { exit, output } = asShell(call);
      return {
        source: 'agent',
        tool_calls: [{ tool_call_id: 'c', function_name: name, arguments: input }],
        observation: { results: [{ source_call_id: 'c', content: exit ? `Exit code ${exit}\n${output}` : output }] },
      };
    });
    return JSON.stringify({ schema_version: 'ATIF-v1.6', steps }, null, 2);
  },
};
