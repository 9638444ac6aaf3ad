import type { Command } from 'commander';
import { trace } from '../../app/trace/trace';
import { tracePage } from '../../reports/trace/html';
import { traceText } from '../../reports/trace/text';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { print, printJson } from '../terminal-text';
import { addSkillArgument } from './options';

export function define(command: Command): void {
  addSkillArgument(command)
    .argument('[transcripts...]', "agents' logs, or folders of them (default: the skill's stored runs)")
    .option('--my-logs', 'search the logs that Claude Code, Codex and Gemini CLI keep on this machine')
    .addOption(formatOption('text', 'json', 'html'))
    .action(async (skill: string, transcripts: string[], { myLogs, format }: { myLogs?: boolean; format: string }) => {
      // A line for each of thousands of logs would bury the result.
      const found = await trace({ skill, transcripts, myLogs }, { ...openConversation(), progress() {} });
      if (format === 'json') printJson(found);
      else print(format === 'html' ? tracePage(found) : traceText(found));
    });
}
