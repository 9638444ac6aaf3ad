import { type Command, InvalidArgumentError } from 'commander';
import { type ExportRequest, exportTasks } from '../../app/evaluation/export';
import type { HarborExport } from '../../evaluation/harbor/export';
import { describeRefused } from '../../evaluation/harbor/export';
import { personalFileNotes } from '../../workspace/content/personal-files';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { addLimitOptions } from './options';

interface Flags extends ExportRequest {
  output?: string;
  format: string;
}

function imageName(text: string): string {
  if (/^[\w][\w.:/@-]*$/.test(text)) return text;
  throw new InvalidArgumentError('Expected the name of an image, such as node:22-bookworm.');
}

function exportText(exported: HarborExport, skill: string, runs: number): string {
  const { folder, tasks, notExported, refused, notGraded, personalFiles } = exported;
  return [
    t(`Wrote ${tasks.length} tasks to ${folder}.`, `已将 ${tasks.length} 个任务写入 ${folder}。`),
    refused.length > 0 && describeRefused(refused),
    notExported.length > 0 &&
      `${t('Cases with no checks or that cannot run as written, left out', '没有检查或无法按原样运行而未导出的用例')}: ${notExported.join(', ')}`,
    notGraded.length > 0 && `${t('Not graded', '不会评分')}: ${notGraded.join('; ')}`,
    ...personalFileNotes(personalFiles),
    t('Run them, then ask for the verdict:', '运行这些任务，然后得出结论：'),
    `  harbor run -p "${folder}" -a AGENT -m MODEL -k ${runs} -o jobs`,
    `  skillgauge merge jobs/JOB --skill "${skill}"`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function run(skill: string, named: string | undefined, flags: Flags): Promise<void> {
  const { runs, ...exported } = await exportTasks({ ...flags, skill, folder: named ?? flags.output });
  if (flags.format === 'json') printJson(exported);
  else print(exportText(exported, skill, runs));
}

export function define(command: Command): void {
  const harbor = command
    .command('harbor')
    .description('write a task for each case in each arm')
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .argument('[folder]', 'where to write them (default: under .skillgauge/runs)')
    .option('-o, --output <folder>', 'the same, as a flag')
    .option(
      '--image <name>',
      'the base image; it needs Node.js and whatever the checks run',
      imageName,
      'node:22-bookworm',
    )
    .addOption(formatOption('text', 'json'));
  addLimitOptions(harbor, ['runs', 'timeout']).action(run);
}
