import type { IncomingHttpHeaders } from 'node:http';

export type Api = 'chat' | 'responses' | 'anthropic' | 'gemini';

/** A request to a model, alike whichever API it came by. */
export interface ModelRequest {
  api: Api;
  model: string;
  headers: IncomingHttpHeaders;
  /** The whole body: search it for a marker to learn whether some text reached the model. */
  raw: string;
  system: string;
  /** Everything that the user said. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** What each earlier tool call of this conversation returned. */
  toolResults: string[];
  /** How many tool results there are: 0 at the start of every run. */
  step: number;
  stream: boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: four wire formats, read loosely
type Json = any;

const ROUTES: [Api, RegExp][] = [
  ['chat', /\/chat\/completions$/],
  ['responses', /\/responses$/],
  ['anthropic', /\/messages$/],
  ['gemini', /:(streamG|g)enerateContent$/],
];

const listOf = (value: Json): Json[] => [value ?? []].flat();
const textOf = (content: Json) =>
  listOf(content)
    .map((part) => (typeof part === 'string' ? part : (part.text ?? '')))
    .filter(Boolean)
    .join('\n');

function toolResultsOf(message: Json): string[] {
  if (message.role === 'tool') return [textOf(message.content)];
  if (/_call_output$/.test(message.type)) return [textOf(message.output)];
  return listOf(message.content ?? message.parts).flatMap((part) => {
    if (part.type === 'tool_result') return [textOf(part.content)];
    return part.functionResponse ? [JSON.stringify(part.functionResponse.response)] : [];
  });
}

export function readRequest(path: string, headers: IncomingHttpHeaders, raw: string): ModelRequest | undefined {
  const api = ROUTES.find(([, route]) => route.test(path))?.[0];
  if (!api) return undefined;
  const body = JSON.parse(raw);
  const messages = listOf(body.messages ?? body.input ?? body.contents);
  const saidBy = (...roles: string[]) =>
    messages.filter(({ role }) => roles.includes(role)).flatMap(({ content, parts }) => listOf(content ?? parts));
  const toolResults = messages.flatMap(toolResultsOf);
  const instructions = listOf(body.system ?? body.instructions ?? body.systemInstruction?.parts);
  return {
    api,
    model: body.model ?? /models\/([^:]+)/.exec(path)?.[1],
    headers,
    raw,
    system: textOf([...instructions, ...saidBy('system', 'developer')]),
    prompt: textOf(saidBy('user')),
    tools: listOf(body.tools)
      .flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool)
      .map(({ name, type }) => name ?? type),
    toolResults,
    step: toolResults.length,
    stream: body.stream === true || path.includes(':stream'),
  };
}
