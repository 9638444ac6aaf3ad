import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { readTranscript } from '../transcripts/read';
import type { Turn } from '../transcripts/turn';
import { withoutPrivate } from '../without-private';

/** What was asked and done in a session, with no secret left in it. */
export interface Task {
  request: string;
  /** The agent's last words, where the transcript tells them apart. */
  answer?: string;
  turns: Turn[];
  /** What could not be read of the transcript. */
  warning?: string;
}

const MOST_CHARACTERS = 60_000;
const MOST_TURN_CHARACTERS = 8000;
const MOST_TOOL_CHARACTERS = 1000;

function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most / 2)}\n[…]\n${text.slice(-most / 2)}` : text;
}

/** Remove secrets before shortening, because a secret that was cut in two would no longer be recognised. */
function safe(turn: Turn): Turn {
  if (turn.role !== 'tool') {
    return {
      ...turn,
      text: shortened(withoutPrivate(turn.text), turn.role === 'unknown' ? MOST_CHARACTERS : MOST_TURN_CHARACTERS),
    };
  }
  return {
    ...turn,
    input: withoutPrivate(turn.input),
    output: shortened(withoutPrivate(turn.output), MOST_TOOL_CHARACTERS),
  };
}

export function taskIn(path: string): Task {
  const { turns: read, warning } = readTranscript(path);
  const turns = read.map(safe);
  const said = turns.filter((turn) => turn.role !== 'tool');
  const request = said.find(({ role }) => role === 'user') ?? said.find(({ role }) => role === 'unknown');
  if (!request || turns.every(({ role }) => role === 'user')) {
    throw new UserError(
      warning ??
        t(
          `${path} holds no request with work done on it. Give a session file of Claude Code, Codex or Gemini CLI, or text with "User:" and "Assistant:" labels.`,
          `${path} 中没有请求及其处理过程。请提供 Claude Code、Codex 或 Gemini CLI 的会话文件，或带有“用户：”“助手：”标记的文本。`,
        ),
    );
  }
  return { request: request.text, answer: said.findLast(({ role }) => role === 'assistant')?.text, turns, warning };
}

export const titleOf = ({ request }: Task): string => excerpt(request, 120);

/** The session for a model to read. Of a long one, the beginning and the end. */
export function narrativeOf({ turns }: Task): string {
  const told = turns.map((turn) => {
    if (turn.role !== 'tool') return `${turn.role.toUpperCase()}: ${turn.text}`;
    return `TOOL ${turn.name} ${shortened(turn.input, MOST_TOOL_CHARACTERS)}\n${turn.failed ? 'FAILED' : 'RESULT'}: ${turn.output}`;
  });
  return shortened(told.join('\n\n'), MOST_CHARACTERS);
}
