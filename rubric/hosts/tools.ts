import type { HostId } from './ids';

export interface HostTool {
  name: string;
  owner: HostId;
  /** Hosts with a tool of the same name, or of one that differs only in letter case and underscores. */
  alsoIn: readonly HostId[];
}

const toolsOf = (owner: HostId, names: string[], alsoIn: HostId[] = []): HostTool[] =>
  names.map((name) => ({ name, owner, alsoIn }));

/** The hosts whose tools are known, so that a finding can say that one is missing. */
export const HOSTS_WITH_KNOWN_TOOLS: readonly HostId[] = ['claude-code', 'codex', 'opencode', 'gemini-cli'];

/** Only names that cannot be an ordinary word or a common function, as `Read` and `write_file` can. */
export const HOST_TOOLS: readonly HostTool[] = [
  ...toolsOf('claude-code', ['AskUserQuestion', 'NotebookEdit', 'TaskCreate', 'TaskUpdate', 'EnterWorktree']),
  ...toolsOf('claude-code', ['EnterPlanMode', 'ExitPlanMode'], ['gemini-cli']),
  ...toolsOf('claude-code', ['TodoWrite'], ['opencode']),
  ...toolsOf('claude-code', ['WebFetch'], ['opencode', 'gemini-cli']),
  ...toolsOf('claude-code', ['WebSearch'], ['opencode', 'codex']),
  ...toolsOf('codex', ['request_user_input', 'spawn_agent', 'update_plan']),
  ...toolsOf('codex', ['apply_patch'], ['opencode']),
  ...toolsOf('gemini-cli', ['run_shell_command', 'google_web_search', 'read_many_files', 'write_todos']),
  ...toolsOf('copilot', ['run_in_terminal', 'manage_todo_list', 'runSubagent', 'vscode_askQuestions']),
];
