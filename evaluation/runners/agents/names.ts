/** The agent programs that can be driven, by the names of their commands. */
export const AGENTS = {
  claude: { title: 'Claude Code', npmPackage: '@anthropic-ai/claude-code' },
  codex: { title: 'Codex', npmPackage: '@openai/codex' },
  opencode: { title: 'OpenCode', npmPackage: 'opencode-ai' },
  gemini: { title: 'Gemini CLI', npmPackage: '@google/gemini-cli' },
};

export type AgentName = keyof typeof AGENTS;
