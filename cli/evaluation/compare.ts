import type { Command } from 'commander';
import { compare } from '../../app/evaluation/history';
import { comparisonPage, comparisonText } from '../../reports/evaluation/comparison';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { addSkillArgument } from './options';

export function define(command: Command): void {
  addSkillArgument(command)
    .argument('[older]', 'an id (default: the one before the newest)')
    .argument('[newer]', 'an id (default: the newest)')
    .addOption(formatOption('text', 'json', 'html'))
    .action((skill: string, older: string | undefined, newer: string | undefined, { format }: { format: string }) => {
      const comparison = compare({ skill, older, newer });
      if (format === 'json') printJson(comparison);
      else print((format === 'html' ? comparisonPage : comparisonText)(comparison));
    });
}
