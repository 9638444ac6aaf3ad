import type { CommandEntry } from '../command';

export const lintingCommands: CommandEntry[] = [];
