import type { RunContext } from '../../evaluation/engine/context';
import { CutShort } from '../../evaluation/runners/endings';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { BudgetSpent, requireBudget } from '../session';

export interface Question {
  system: string;
  prompt: string;
}

export function noEditor(): UserError {
  return new UserError(
    t(
      'There is no model to propose changes, so only an edit of your own can be tested.',
      '没有可用来提出修改的模型，因此只能测试你自己的修改。',
    ),
    { code: 'choose-judge' },
  );
}

/** Asks the judge's model in a fresh context, and charges the budget. */
export async function askAdviser(context: RunContext, question: Question): Promise<string> {
  const { judge, budget, conversation } = context;
  if (!judge) throw noEditor();
  requireBudget(context);
  const signal = AbortSignal.any([conversation.signal, budget.timeUp()]);
  const { text, usage } = await judge.ask({ ...question, signal }).catch((error: unknown) => {
    // Treat a truncated reply as an unusable one, because one bad reply is no reason to end the loop.
    if (error instanceof CutShort) return { text: '', usage: {} };
    throw budget.reached() === 'time' ? new BudgetSpent() : error;
  });
  budget.spend(usage);
  return text;
}

export function withoutThoughts(reply: string): string {
  return reply.replace(/^\s*<think>.*?(?:<\/think>|$)/s, '').trim();
}
