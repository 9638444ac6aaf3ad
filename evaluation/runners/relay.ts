/** One request to a chat model of the editor (`vscode.lm`), which only the extension can reach. */
export interface RelayRequest {
  /** A model's `id`, or `vendor/id`. */
  model: string;
  messages: { role: 'user' | 'assistant'; parts: RelayPart[] }[];
  tools: { name: string; description: string; inputSchema: object }[];
}

export type RelayPart =
  | { type: 'text'; text: string }
  | { type: 'tool-call'; id: string; name: string; input: object }
  | { type: 'tool-result'; id: string; text: string };

export type RelayResponse =
  | { parts: RelayPart[]; inputTokens?: number; outputTokens?: number }
  /** `code` is that of VS Code's `LanguageModelError`, such as `Blocked`, or else the error's name. */
  | { error: string; code?: string };

export type Relay = (request: RelayRequest, signal: AbortSignal) => Promise<RelayResponse>;
