import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import type { Host } from '../rubric/hosts/host';
import { HOSTS } from '../rubric/hosts/profiles';
import { isWithin } from '../workspace/cases/places';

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
  const resolveFolder = (folder: string): string => {
    const moved = process.env[MOVED_BY[folder] ?? ''];
    return moved ? join(moved, 'skills') : join(homedir(), folder);
  };
  return [...new Set(hosts.flatMap((host) => host.userFolders))].map(resolveFolder);
}

/** Finds the folder that contains a host's folder, such as `.claude/skills`, at or above this path. */
export function ownerOfHostFolder(path: string): string | undefined {
  const marked = AGENT_HOSTS.flatMap((host) => [...host.projectFolders, ...host.userFolders]).filter((each) =>
    each.startsWith('.'),
  );
  const at = Math.max(...marked.map((folder) => `${path}${sep}`.lastIndexOf(join(sep, folder, sep))));
  if (at >= 0) return `${path.slice(0, at)}${at === 0 ? sep : ''}`;
  return userFolders().some((folder) => isWithin(folder, path)) ? homedir() : undefined;
}

/** A folder that skills can be admitted to, with the names of the hosts that read it. */
export interface AdmissionFolder {
  folder: string;
  personal: boolean;
  hosts: string[];
}

/** A project's own library, then the hosts' folders in the project and in the home. */
export function admissionFolders(root: string, library: string): AdmissionFolder[] {
  const skillsFolders = new Map<string, AdmissionFolder>([[library, { folder: library, personal: false, hosts: [] }]]);
  for (const host of AGENT_HOSTS) {
    const personal = userFolders([host]);
    for (const folder of [...host.projectFolders.map((each) => join(root, each)), ...personal]) {
      const skillsFolder = skillsFolders.get(folder) ?? { folder, personal: personal.includes(folder), hosts: [] };
      if (folder !== library)
        skillsFolders.set(folder, { ...skillsFolder, hosts: [...new Set([...skillsFolder.hosts, host.name])] });
    }
  }
  return [...skillsFolders.values()];
}
