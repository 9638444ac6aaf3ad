import type { Conversation, Question } from '../../../workspace/conversation';

/** Each skill opens its own runner, and the user need not answer or read the same thing for each. */
export function askingOnce(conversation: Conversation): Conversation {
  const answers = new Map<string, Promise<string | undefined>>();
  const told = new Set<string>();
  return {
    ...conversation,
    ask<Choice extends string>(question: Question<Choice>) {
      const key = JSON.stringify(question);
      const answer = answers.get(key) ?? conversation.ask(question);
      answers.set(key, answer);
      return answer as Promise<Choice | undefined>;
    },
    notice(message, remedy) {
      if (!told.has(message)) conversation.notice(message, remedy);
      told.add(message);
    },
  };
}
