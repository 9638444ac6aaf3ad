import type { CommandEntry } from '../command';

export const improvementCommands: CommandEntry[] = [];
