import type { CommandEntry } from '../command';

export const lessonsCommands: CommandEntry[] = [];
