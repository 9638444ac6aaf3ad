import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { RunEnd, RunnerIdentity } from '../runner';
import type { RateLimit } from './rate-limit';

/** Why a request to a model gave no reply. */
export type Fault =
  | Extract<RunEnd, { kind: 'error' }>
  | { kind: 'rate-limit'; message: string; retryAfterMs?: number }
  | { kind: 'no-tools' | 'context-full' | 'endless'; message: string };

/** A fault that was found on our side of the connection. */
export class ModelFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** A model that the built-in agent can be made of. */
export interface ChatModel {
  identity: RunnerIdentity;
  model: LanguageModelV3;
  settings: { temperature?: number; maxOutputTokens?: number };
  /** A sentence on where prompts and files are sent. */
  destination: string;
  /** Whether its server says that it ignores tools. Those that reject them say so in a `no-tools` fault. */
  ignoresTools(): Promise<boolean>;
  rateLimit: RateLimit;
  faultOf(error: unknown): Fault;
}

const NO_TOOLS = [
  /not support(ed)?\b.{0,20}\b(tools?|function.call)/, // Ollama, DeepSeek
  /\b(tools?|function.call\w*)\b.{0,40}\b(not|un) ?(supported|enabled)/,
  /unsupported param\w*:? .?tools|tools param requires/, // llama.cpp without --jinja
  /enable-auto-tool-choice/, // vLLM
  /no endpoints found that support tool/, // OpenRouter
];
const CONTEXT_FULL = /context.(length|size|window)|prompt is too long|exceeds token limit/;

/** The faults that servers tell apart by their words alone. */
export function faultInWords(message: string): Fault | undefined {
  const words = message.toLowerCase();
  // OpenAI's "tools with reasoning_effort are not supported" is said of a model that can call them.
  const lacksTools = !words.includes('reasoning_effort') && NO_TOOLS.some((pattern) => pattern.test(words));
  if (lacksTools) return { kind: 'no-tools', message };
  return CONTEXT_FULL.test(words) ? { kind: 'context-full', message } : undefined;
}
