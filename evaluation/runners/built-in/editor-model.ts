import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Content,
  type LanguageModelV3GenerateResult,
  type LanguageModelV3Message,
} from '@ai-sdk/provider';
import { t } from '../../../workspace/locale';
import { messageOf, UserError } from '../../../workspace/user-error';
import type { Relay, RelayPart, RelayRequest } from '../relay';
import { type ChatModel, type Fault, faultInWords } from './chat-model';

const LONGEST_REPLY = 1024 * 1024;
/** The user said no, or the model has gone: asking again cannot help. */
const FINAL_CODES = ['NoPermissions', 'NotFound'];

function relayParts({ content }: LanguageModelV3Message): RelayPart[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return content.flatMap((part): RelayPart[] => {
    if (part.type === 'text') return [{ type: 'text', text: part.text }];
    if (part.type === 'tool-call') {
      return [{ type: 'tool-call', id: part.toolCallId, name: part.toolName, input: Object(part.input) }];
    }
    if (part.type !== 'tool-result') return [];
    return [
      { type: 'tool-result', id: part.toolCallId, text: 'value' in part.output ? String(part.output.value) : '' },
    ];
  });
}

/** `vscode.lm` has no system role, and takes tool results from the user. */
function relayRequest(model: string, { prompt, tools = [] }: LanguageModelV3CallOptions): RelayRequest {
  return {
    model,
    messages: prompt.map((message) => ({
      role: message.role === 'assistant' ? 'assistant' : 'user',
      parts: relayParts(message),
    })),
    tools: tools.flatMap((tool) =>
      tool.type === 'function'
        ? [{ name: tool.name, description: tool.description ?? '', inputSchema: tool.inputSchema }]
        : [],
    ),
  };
}

/** The editor streams text in pieces, and a thinking tag may be split over several. */
function contentOf(parts: RelayPart[]): LanguageModelV3Content[] {
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const calls = parts.flatMap((part): LanguageModelV3Content[] =>
    part.type === 'tool-call'
      ? [{ type: 'tool-call', toolCallId: part.id, toolName: part.name, input: JSON.stringify(part.input) }]
      : [],
  );
  return text ? [{ type: 'text', text: text.slice(0, LONGEST_REPLY) }, ...calls] : calls;
}

function relayedModel(model: string, relay: Relay): LanguageModelV3 {
  const doGenerate = async (options: LanguageModelV3CallOptions): Promise<LanguageModelV3GenerateResult> => {
    const reply = await relay(relayRequest(model, options), options.abortSignal ?? new AbortController().signal);
    if ('error' in reply) {
      const isRetryable = !FINAL_CODES.includes(reply.code ?? '');
      throw new APICallError({ message: reply.error, url: model, requestBodyValues: {}, isRetryable });
    }
    const content = contentOf(reply.parts);
    const isEndless = content.some((part) => part.type === 'text' && part.text.length === LONGEST_REPLY);
    const stop = content.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
    return {
      content,
      finishReason: { unified: isEndless ? 'length' : stop, raw: undefined },
      usage: {
        inputTokens: { total: reply.inputTokens, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
        outputTokens: { total: reply.outputTokens, text: undefined, reasoning: undefined },
      },
      warnings: [],
    };
  };
  const doStream = (): Promise<never> => Promise.reject(new Error('The relay answers whole replies only.'));
  return { specificationVersion: 'v3', provider: 'vscode', modelId: model, supportedUrls: {}, doGenerate, doStream };
}

function faultOf(model: string, error: unknown): Fault {
  const message = t(
    `The editor's model ${model} failed: ${messageOf(error)}`,
    `编辑器的模型 ${model} 出错：${messageOf(error)}`,
  );
  return (
    faultInWords(message) ?? { kind: 'error', message, fatal: APICallError.isInstance(error) && !error.isRetryable }
  );
}

/** A chat model of the editor that started this process. */
export function editorModel(model: string | undefined, relay: Relay | undefined): ChatModel {
  if (!relay) {
    throw new UserError(
      t(
        'The vscode runner works only inside the editor, through "Skillgauge: Evaluate This Skill". `skillgauge runners` lists what works here.',
        'vscode 运行器只能在编辑器中通过“Skillgauge: 评估此技能”使用。`skillgauge runners` 会列出此处可用的运行器。',
      ),
    );
  }
  if (!model)
    throw new UserError(t('The vscode runner needs the id of a chat model.', 'vscode 运行器需要对话模型的 id。'));
  return {
    identity: { name: 'vscode', model },
    model: relayedModel(model, relay),
    settings: {},
    destination: t(
      `The skill, the prompts and the cases' files go to the editor's model ${model}, and count against its quota.`,
      `技能、提示词和用例文件会发送给编辑器的模型 ${model}，并计入其配额。`,
    ),
    ignoresTools: async () => false,
    faultOf: (error) => faultOf(model, error),
  };
}
