import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';

const SUBAGENT_LOG = /[\\/]subagents[\\/].*$/;

const filesIn = (cwd: string, pattern: string): string[] =>
  globSync(pattern, { cwd, absolute: true, dot: true, ignore: ['**/node_modules', '**/.git'] }).sort();

/** The logs that the user's own agents keep. OpenCode keeps a database, from which a session has to be exported. */
export function ownLogs(): string[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = process.env;
  return [
    ...filesIn(CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects/**/*.jsonl'),
    ...filesIn(CODEX_HOME || join(homedir(), '.codex'), '{sessions,archived_sessions}/**/*.jsonl'),
    ...filesIn(join(GEMINI_CLI_HOME || homedir(), '.gemini'), 'tmp/*/chats/**/*.{json,jsonl}'),
  ];
}

/** A file, or the files in a folder that may be logs. */
export function logsAt(path: string): string[] {
  const kind = kindOf(path);
  if (!kind) throw new UserError(t(`There is no transcript at ${path}.`, `${path} 处没有会话记录。`));
  return kind === 'file' ? [path] : filesIn(path, '**/*.{json,jsonl,ndjson,txt,log}');
}

/** Each file once. Claude Code keeps a sub-agent's work apart, and that goes after its session's own file. */
export function bySession(paths: string[]): string[][] {
  const sessions = new Map<string, string[]>();
  for (const path of new Set(paths.map((each) => resolve(each)))) {
    const own = path.replace(SUBAGENT_LOG, '.jsonl');
    const others = sessions.get(own) ?? [];
    sessions.set(own, path === own ? [path, ...others] : [...others, path]);
  }
  return [...sessions.values()];
}
