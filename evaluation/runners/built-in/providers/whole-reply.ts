import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamResult,
} from '@ai-sdk/provider';
import { t } from '../../../../workspace/locale';

/** A streamed reply, put together. */
export async function wholeReply({ stream }: LanguageModelV3StreamResult): Promise<LanguageModelV3GenerateResult> {
  const reasoning = { type: 'reasoning' as const, text: '' };
  const answer = { type: 'text' as const, text: '' };
  const calls: LanguageModelV3Content[] = [];
  for await (const part of stream) {
    if (part.type === 'reasoning-delta') reasoning.text += part.delta;
    if (part.type === 'text-delta') answer.text += part.delta;
    if (part.type === 'tool-call') calls.push(part);
    if (part.type === 'error') throw part.error instanceof Error ? part.error : new Error(JSON.stringify(part.error));
    if (part.type === 'finish') {
      const content = [...[reasoning, answer].filter(({ text }) => text), ...calls];
      return { content, finishReason: part.finishReason, usage: part.usage, warnings: [] };
    }
  }
  throw new Error(t('The reply did not end.', '回复没有结束。'));
}
