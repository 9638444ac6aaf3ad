import type { Command } from 'commander';
import { defineReading } from './lessons-reading';
import { defineSharing } from './lessons-sharing';
import { defineWriting } from './lessons-writing';

export function define(command: Command): void {
  defineReading(command);
  defineWriting(command);
  defineSharing(command);
}
