import { join } from 'node:path';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';

/** A transcript as Claude Code writes it. */
export function transcript(session: string, said: string, timestamp: string, answer = 'Done.') {
  const turn = (type: string, content: string) => ({
    type,
    sessionId: session,
    timestamp,
    message: { role: type, content },
  });
  return `${JSON.stringify(turn('user', said))}\n${JSON.stringify(turn('assistant', answer))}\n`;
}

/** Someone with a home folder of their own. */
export function person(files: Record<string, string> = {}) {
  const home = folderWith(files);
  const run = (args: string[], input = '', env = {}) =>
    skillgauge(args, { cwd: home, input, env: { HOME: home, USERPROFILE: home, ...env } });
  let day = 10;
  return {
    home,
    run,
    profile: async (...args: string[]) => JSON.parse((await run(['profile', ...args, '--format', 'json'])).stdout),
    converse(session: string, said: string, { at = `2026-01-${day++}T09:00:00Z`, answer = 'Done.' } = {}) {
      writeFiles(home, { [`${session}.jsonl`]: transcript(session, said, at, answer) });
      return run(
        ['hook', 'session-end'],
        JSON.stringify({ session_id: session, transcript_path: join(home, `${session}.jsonl`) }),
      );
    },
    told: async (cwd = home) =>
      JSON.parse((await run(['hook', 'session-start'], JSON.stringify({ cwd }))).stdout).hookSpecificOutput
        ?.additionalContext ?? '',
  };
}
