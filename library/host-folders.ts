import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Host } from '../rubric/hosts/host';
import { HOSTS } from '../rubric/hosts/profiles';

export const AGENT_HOSTS: Host[] = Object.values(HOSTS).filter(({ kind }) => kind === 'agent');

export const PROJECT_FOLDERS: string[] = [...new Set(AGENT_HOSTS.flatMap(({ projectFolders }) => projectFolders))];

/** The variable that moves a host's own folder. */
const MOVED_BY: Record<string, string> = {
  '.claude/skills': 'CLAUDE_CONFIG_DIR',
  '.codex/skills': 'CODEX_HOME',
  '.hermes/skills': 'HERMES_HOME',
};

/** Where hosts look for the user's own skills. The folders need not exist. */
export function userFolders(hosts: Host[] = AGENT_HOSTS): string[] {
  const placeOf = (folder: string): string => {
    const moved = process.env[MOVED_BY[folder] ?? ''];
    return moved ? join(moved, 'skills') : join(homedir(), folder);
  };
  return [...new Set(hosts.flatMap((host) => host.userFolders))].map(placeOf);
}
