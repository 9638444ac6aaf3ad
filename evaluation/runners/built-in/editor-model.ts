import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
} from '@ai-sdk/provider';
import type { Relay, RelayPart, RelayRequest } from '../../../workspace/conversation';
import { t } from '../../../workspace/locale';
import { messageOf, UserError } from '../../../workspace/user-error';
import { type ChatModel, type Fault, faultInWords, ModelFault } from './chat-model';
import { modelFrom } from './providers/adapting';
import { RateLimit } from './rate-limit';

const LONGEST_REPLY = 1024 * 1024;
/** The user said no, the model has gone, or the quota is spent: asking again cannot help. */
const FINAL_CODES = ['NoPermissions', 'NotFound', 'Blocked', 'ChatQuotaExceeded'];

function faultOf(model: string, said: string, code = ''): Fault {
  const message = t(`The editor's model ${model} failed: ${said}`, `编辑器的模型 ${model} 出错：${said}`);
  if (code === 'ChatRateLimited') return { kind: 'rate-limit', message };
  if (said.includes('Response too long')) return { kind: 'endless', message };
  return faultInWords(message) ?? { kind: 'error', message, fatal: FINAL_CODES.includes(code) };
}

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
    if ('error' in reply) throw new ModelFault(faultOf(model, reply.error, reply.code));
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
  return modelFrom('vscode', model, doGenerate);
}

function destinationOf(model: string): string {
  const metered = t(
    `The skill, the prompts and the cases' files go to the editor's model ${model}. Every step of a run counts against its quota as a request of your own: one for each round of tool calls, and one for the answer.`,
    `技能、提示词和用例文件会发送给编辑器的模型 ${model}。运行的每一步都按你本人的一次请求计入其配额：每轮工具调用一次，最终回答一次。`,
  );
  const restyled = t(
    ' In both arms Copilot adds instructions of its own for short, impersonal Markdown, which can work against a skill about style.',
    'Copilot 会在两组中都加入它自己的指令，要求简短、不带个人色彩的 Markdown，这可能与关于文风的技能相冲突。',
  );
  return metered + (model.startsWith('copilot/') ? restyled : '');
}

/** A chat model of the editor that started this process. */
export function editorModel(model: string | undefined, relay: Relay | undefined): ChatModel {
  if (!relay) {
    throw new UserError(
      t(
        'The vscode runner works only inside the editor, through "Skillgauge: Evaluate This Skill".',
        'vscode 运行器只能在编辑器中通过“Skillgauge: 评估此技能”使用。',
      ),
      { code: 'list-runners' },
    );
  }
  if (!model)
    throw new UserError(t('The vscode runner needs the id of a chat model.', 'vscode 运行器需要对话模型的 id。'));
  if (/^(copilot\/)?auto$/.test(model)) {
    throw new UserError(
      t(
        `${model} picks another model from request to request, so the two arms could not be compared. Run "Skillgauge: Choose Runner", and pick one model.`,
        `${model} 会为不同请求选用不同的模型，两组因此无法比较。请运行“Skillgauge: 选择运行器”并选定一个模型。`,
      ),
    );
  }
  const faultIn = (error: unknown): Fault =>
    error instanceof ModelFault ? error.fault : faultOf(model, messageOf(error));
  return {
    identity: { name: 'vscode', model },
    model: relayedModel(model, relay),
    settings: {},
    destination: destinationOf(model),
    ignoresTools: async () => false,
    rateLimit: new RateLimit(faultIn),
    faultOf: faultIn,
  };
}
