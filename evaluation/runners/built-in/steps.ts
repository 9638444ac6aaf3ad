import type { StepResult, ToolSet } from 'ai';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { messageOf } from '../../../workspace/user-error';
import type { RunEnd, TranscriptEntry, Usage } from '../runner';
import { totalUsage } from '../usage';

/** One reply of the model, with the results of its tool calls. */
export type Step = StepResult<ToolSet>;

/** The SDK calls every reason that it does not know `other`: a local server's `eos`, but also these. */
const BROKEN_OFF = /error|resource|sensitive|filter|safety|recitation|prohibited|malformed|abort|cancel/i;

/** OpenRouter's. With the user's own provider key, `cost` is only its fee. */
const charge = z.object({
  cost: z.number(),
  is_byok: z.boolean().catch(false),
  cost_details: z.object({ upstream_inference_cost: z.number() }).optional().catch(undefined),
});
const failedChoice = z.object({ choices: z.array(z.object({ error: z.object({ message: z.string() }) })) });

export function entriesOf({ content }: Step): TranscriptEntry[] {
  return content.flatMap((part): TranscriptEntry[] => {
    if (part.type === 'text') return part.text.trim() ? [{ type: 'message', text: part.text }] : [];
    if (part.type !== 'tool-result' && part.type !== 'tool-error') return [];
    const failed = part.type === 'tool-error';
    const output = failed ? messageOf(part.error) : String(part.output);
    return [{ type: 'tool', name: part.toolName, input: JSON.stringify(part.input) ?? '', output, failed }];
  });
}

function costOf(rawUsage: unknown): number | undefined {
  const { cost, is_byok, cost_details } = charge.safeParse(rawUsage).data ?? {};
  return is_byok ? (cost ?? 0) + (cost_details?.upstream_inference_cost ?? 0) : cost;
}

export function usageOf(steps: Step[]): Usage {
  return totalUsage(
    steps.map(({ usage: { inputTokens, outputTokens, inputTokenDetails, raw } }) => ({
      inputTokens,
      outputTokens,
      cacheReadTokens: inputTokenDetails.cacheReadTokens,
      cacheWriteTokens: inputTokenDetails.cacheWriteTokens,
      costUsd: costOf(raw),
    })),
  );
}

/** A reply that the provider broke off or filtered says nothing of the skill, so it is never graded. */
export function endOfLast({ finishReason, rawFinishReason = '', toolCalls, text, response }: Step): RunEnd {
  if (finishReason === 'length') return { kind: 'exhausted', limit: 'output' };
  const said = failedChoice.safeParse(response.body).data?.choices[0]?.error.message;
  const isEmpty = !text.trim() && toolCalls.length === 0;
  const isBroken = finishReason === 'other' && (isEmpty || BROKEN_OFF.test(rawFinishReason));
  if (said || isBroken || finishReason === 'error' || finishReason === 'content-filter') {
    const reason = [finishReason === 'other' ? rawFinishReason : finishReason, said].filter(Boolean).join(': ');
    const message = t(
      `The provider broke off the model's reply (${reason || 'no reason given'}).`,
      `提供方中断了模型的回复（${reason || '未说明原因'}）。`,
    );
    return { kind: 'error', message, fatal: false };
  }
  return toolCalls.length > 0 ? { kind: 'exhausted', limit: 'turns' } : { kind: 'answered' };
}
