import type { EventReader } from './reading';
import type { ShellEnvironment } from './shell-environment';

/** One start of an agent. */
export interface Session {
  /** Its working folder, and the root of a git repository. */
  folder: string;
  /** An empty folder outside that one, for settings of our making. */
  scratch: string;
  maxTurns: number;
  /** Absent when the agent is only asked a question, and so gets no tools. */
  skill?: { name: string; isInstalled: boolean };
  /** The user may send more messages. */
  isConversation?: boolean;
  shell?: ShellEnvironment;
  /** Its sandbox must let the commands read the first, and write in the second. */
  pathFolders?: string[];
  writableFolders?: string[];
  /** The address of each MCP server that it is given, by name. */
  mcpServers?: Record<string, string>;
}

/** How to start an agent. A conversation goes on by `resumeArgs`, or by `encodeMessage`. */
export interface Launch {
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Starts it again in the same conversation. */
  resumeArgs?: string[];
  /** A message as one line for its standard input, which then stays open. */
  encodeMessage?(prompt: string): string;
}

/** An agent's settings for the MCP servers of a session, by name. */
export function serverSettings<Settings>(
  { mcpServers = {} }: Session,
  of: (url: string) => Settings,
): Record<string, Settings> {
  return Object.fromEntries(Object.entries(mcpServers).map(([name, url]) => [name, of(url)]));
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
  /** Where in the run's folder its mocks are answered, if its sandbox can be opened to no other folder. */
  mailbox?: string;
  /** What of the user's is kept from it, in a sentence. */
  isolation: string;
  launch(session: Session): Promise<Launch>;
  /** How to have it list its skills with no model call, unless its events do. */
  listing?: { args: string[]; read(stdout: string): ListedSkill[] };
  readEvent: EventReader;
}

export interface AgentOptions {
  model: string | undefined;
  /** Whether to use its sandbox, where this machine can. */
  sandbox: boolean;
}
