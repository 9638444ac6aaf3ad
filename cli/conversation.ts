import { createInterface } from 'node:readline/promises';
import { createTwoFilesPatch } from 'diff';
import type { Conversation, Exhibit, Question } from '../workspace/conversation';
import { readText } from '../workspace/files/text-file';
import { t } from '../workspace/locale';
import { UserError } from '../workspace/user-error';
import { cancellation } from './cancellation';
import { printNotice } from './remedies';
import { printAside } from './terminal-text';

function exhibitText(exhibit: Exhibit): string {
  if (exhibit.kind === 'text') return exhibit.content;
  return createTwoFilesPatch(exhibit.before, exhibit.after, readText(exhibit.before), readText(exhibit.after));
}

async function ask<Choice extends string>(
  { exhibit, message, detail, choices }: Question<Choice>,
  signal: AbortSignal,
  cancel: () => void,
): Promise<Choice | undefined> {
  printAside([exhibit && exhibitText(exhibit), message, detail].filter(Boolean).join('\n'));
  if (!process.stdin.isTTY) {
    throw new UserError(
      t(
        'There is no terminal to answer this in. Pass --yes to agree beforehand.',
        '没有可用于回答的终端。请加 --yes 预先同意。',
      ),
    );
  }
  const menu = choices.map(({ label }, index) => `[${index + 1}] ${label}`).join('  ');
  const terminal = createInterface({ input: process.stdin, output: process.stderr }).on('SIGINT', cancel);
  try {
    for (;;) {
      // Ctrl+C and Ctrl+D both reject. The first has also cancelled the task; the second only dismisses the question.
      const line = await terminal.question(`${menu}: `, { signal }).catch(() => '');
      signal.throwIfAborted();
      const typed = line.trim().toLowerCase();
      if (typed === '') return undefined;
      const named = choices.filter(({ id }, index) => id.startsWith(typed) || typed === String(index + 1));
      const meant = named.length > 0 ? named : choices.filter(({ label }) => label.toLowerCase().startsWith(typed));
      if (meant.length === 1) return meant[0]?.id;
      if (typed === 'n' || typed === 'no') return undefined;
    }
  } finally {
    terminal.close();
  }
}

/** Call it once, from a command that asks, reports progress or can be cancelled. */
export function openConversation(): Conversation {
  const { signal, cancel } = cancellation();
  return {
    signal,
    progress: ({ message, done, total }) => printAside(total ? `[${done ?? 0}/${total}] ${message}` : message),
    attended: process.stdin.isTTY === true,
    notice: printNotice,
    ask: (question) => ask(question, signal, cancel),
  };
}
