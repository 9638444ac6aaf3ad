const { connect } = require('node:net');
const { createInterface } = require('node:readline');
const vscode = require('vscode');

/** The other end is `companion.ts`. One JSON message a line, each way. */
exports.activate = () => {
  const socket = connect(process.env.SKILLGAUGE_TEST_SOCKET);
  const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
  const waiting = new Map();
  let nextId = 0;
  const askTest = (request) =>
    new Promise((resolve) => {
      waiting.set(nextId, resolve);
      send({ kind: 'chat', id: nextId++, request });
    });

  createInterface({ input: socket }).on('line', async (line) => {
    const { kind, id, reply, source, argument } = JSON.parse(line);
    if (kind === 'reply') return waiting.get(id)(reply);
    try {
      send({ kind: 'result', id, value: await new Function(`return (${source})`)()(vscode, argument) });
    } catch (error) {
      send({ kind: 'result', id, error: String(error?.stack ?? error) });
    }
  });

  const model = JSON.parse(process.env.SKILLGAUGE_TEST_MODEL ?? 'null');
  if (model) registerModel(model, askTest);
};

const textOf = (parts) =>
  parts
    .filter((part) => part instanceof vscode.LanguageModelTextPart)
    .map((part) => part.value)
    .join('');

function plainMessage({ role, content }) {
  return {
    role: role === vscode.LanguageModelChatMessageRole.Assistant ? 'assistant' : 'user',
    text: textOf(content),
    toolCalls: content
      .filter((part) => part instanceof vscode.LanguageModelToolCallPart)
      .map(({ name, input }) => ({ name, input })),
    toolResults: content
      .filter((part) => part instanceof vscode.LanguageModelToolResultPart)
      .map((part) => textOf(part.content)),
  };
}

function registerModel({ toolCalling }, askTest) {
  let calls = 0;
  const limits = { maxInputTokens: 100_000, maxOutputTokens: 4000 };
  vscode.lm.registerLanguageModelChatProvider('fake', {
    provideLanguageModelChatInformation: () => [
      { id: 'scripted', name: 'Scripted', family: 'scripted', version: '1', ...limits, capabilities: { toolCalling } },
    ],
    async provideLanguageModelChatResponse(_model, messages, { tools = [] }, progress) {
      const reply = await askTest({ messages: messages.map(plainMessage), tools: tools.map(({ name }) => name) });
      if (reply.error) throw new Error(reply.error);
      if (reply.text) progress.report(new vscode.LanguageModelTextPart(reply.text));
      for (const { name, input } of reply.toolCalls ?? []) {
        progress.report(new vscode.LanguageModelToolCallPart(`call-${calls++}`, name, input));
      }
    },
    provideTokenCount: async (_model, text) =>
      Math.ceil((typeof text === 'string' ? text : textOf(text.content)).length / 4),
  });
}
