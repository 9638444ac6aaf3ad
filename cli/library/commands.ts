import type { CommandEntry } from '../command';

export const libraryCommands: CommandEntry[] = [];
