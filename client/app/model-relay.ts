import {
  type CancellationToken,
  type LanguageModelChat,
  LanguageModelChatMessage,
  LanguageModelError,
  LanguageModelTextPart,
  LanguageModelToolCallPart,
  LanguageModelToolResultPart,
  lm,
} from 'vscode';
import type { RelayPart, RelayRequest, RelayResponse } from '../../workspace/conversation';
import { messageOf } from '../command';
import { t } from '../locale';

export function modelName({ vendor, id }: LanguageModelChat): string {
  return `${vendor}/${id}`;
}

function editorPart(part: RelayPart): LanguageModelChatMessage['content'][number] {
  if (part.type === 'text') return new LanguageModelTextPart(part.text);
  if (part.type === 'tool-call') return new LanguageModelToolCallPart(part.id, part.name, part.input);
  return new LanguageModelToolResultPart(part.id, [new LanguageModelTextPart(part.text)]);
}

function editorMessage({ role, parts }: RelayRequest['messages'][number]): LanguageModelChatMessage {
  const message = role === 'user' ? LanguageModelChatMessage.User('') : LanguageModelChatMessage.Assistant('');
  message.content = parts.map(editorPart);
  return message;
}

async function collect(stream: AsyncIterable<unknown>): Promise<RelayPart[]> {
  const parts: RelayPart[] = [];
  for await (const part of stream) {
    const last = parts.at(-1);
    if (part instanceof LanguageModelToolCallPart) {
      parts.push({ type: 'tool-call', id: part.callId, name: part.name, input: part.input });
    } else if (part instanceof LanguageModelTextPart) {
      if (last?.type === 'text') last.text += part.value;
      else parts.push({ type: 'text', text: part.value });
    }
  }
  return parts;
}

/** The editor reports no usage, so the model's own tokenizer counts the text. Counting must not fail a run. */
async function countTokens(model: LanguageModelChat, parts: RelayPart[]): Promise<number | undefined> {
  const text = parts.map((part) => (part.type === 'tool-call' ? JSON.stringify(part.input) : part.text)).join('\n');
  try {
    return await model.countTokens(text);
  } catch {
    return undefined;
  }
}

/** Copilot tells a spent quota and a rate limit by the error's name alone. */
function codeOf(error: unknown): string | undefined {
  return (error instanceof LanguageModelError && error.code) || (error instanceof Error ? error.name : undefined);
}

/** Sends one request of the child process to a chat model of the editor. */
export async function relay(request: RelayRequest, token: CancellationToken): Promise<RelayResponse> {
  try {
    const models = await lm.selectChatModels();
    const model =
      models.find((each) => modelName(each) === request.model) ?? models.find(({ id }) => id === request.model);
    if (!model) {
      const error = t(
        `The editor has no chat model ${request.model}. Run "Skillgauge: Choose Runner".`,
        `编辑器中没有聊天模型 ${request.model}。请运行“Skillgauge: 选择运行器”。`,
      );
      return { error, code: 'NotFound' };
    }
    const justification = t('To measure whether a skill helps.', '用于测量技能是否有帮助。');
    const options = { justification, ...(request.tools.length > 0 && { tools: request.tools }) };
    const response = await model.sendRequest(request.messages.map(editorMessage), options, token);
    const parts = await collect(response.stream);
    const sent = request.messages.flatMap((message) => message.parts);
    return { parts, inputTokens: await countTokens(model, sent), outputTokens: await countTokens(model, parts) };
  } catch (error) {
    return { error: messageOf(error), code: codeOf(error) };
  }
}
