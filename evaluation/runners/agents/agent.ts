import type { EventReader } from './reading';

/** One start of an agent. */
export interface Session {
  /** Its working folder, and the root of a git repository. */
  folder: string;
  /** An empty folder outside that one, for settings of our making. */
  scratch: string;
  maxTurns: number;
  /** Absent when the agent is only asked a question, and so gets no tools. */
  skill?: { name: string; isInstalled: boolean };
}

export interface ListedSkill {
  name: string;
  /** Of its SKILL.md, where the agent tells. */
  path?: string;
}

/** An agent program as this user has set it up. Reading their settings changes none of them. */
export interface Agent {
  /** The one asked for, else the one in the user's settings. */
  model: string | undefined;
  /** Where the API key that pays is kept, when it is not the user's login that does. */
  billedKey?: string;
  /** Where its `scratch` folders go, when the temporary folder will not do. */
  scratchRoot?: string;
  /** What its own sandbox keeps its commands from. */
  confines: 'nothing' | 'writing' | 'writing and network';
  /** Where it looks for a project's skills. */
  skillsFolder: string;
  /** What of the user's is kept from it, in a sentence. */
  isolation: string;
  launch(session: Session): Promise<{ args: string[]; env: NodeJS.ProcessEnv }>;
  /** How to have it list its skills with no model call, unless its events do. */
  listing?: { args: string[]; read(stdout: string): ListedSkill[] };
  readEvent: EventReader;
}

export interface AgentOptions {
  model: string | undefined;
  /** Whether to use its sandbox, where this machine can. */
  sandbox: boolean;
}
