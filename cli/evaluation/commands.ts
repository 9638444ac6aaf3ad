import type { CommandEntry } from '../command';

export const evaluationCommands: CommandEntry[] = [];
