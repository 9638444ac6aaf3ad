export const HOST_IDS = [
  'spec',
  'claude-code',
  'claude-ai',
  'codex',
  'opencode',
  'copilot',
  'gemini-cli',
  'cursor',
  'openclaw',
  'hermes',
  'trae',
  'codebuddy',
] as const;

export type HostId = (typeof HOST_IDS)[number];
