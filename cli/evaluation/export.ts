import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type RunOptions, settingsFor } from '../../app/evaluation/run-context';
import { resolveSkill } from '../../app/evaluation/stored';
import { exportHarbor, type HarborExport } from '../../evaluation/harbor/export';
import { skillName } from '../../evaluation/planning/subject';
import { DEFAULT_RUNS } from '../../evaluation/statistics/analyses';
import { runsFolder } from '../../evaluation/store/store';
import { isWithin } from '../../workspace/cases/places';
import { personalFileNotes } from '../../workspace/content/personal-files';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { chosenCases, requireCases } from './chosen-cases';
import { addLimitOptions } from './options';

interface Options extends RunOptions {
  output?: string;
  image: string;
  format: string;
}

function imageName(text: string): string {
  if (/^[\w][\w.:/@-]*$/.test(text)) return text;
  throw new InvalidArgumentError('Expected the name of an image, such as node:22-bookworm.');
}

function exportText(exported: HarborExport, skill: string, runs: number): string {
  const { folder, tasks, notExported, notGraded, personalFiles } = exported;
  return [
    t(`Wrote ${tasks.length} tasks to ${folder}.`, `已将 ${tasks.length} 个任务写入 ${folder}。`),
    notExported.length > 0 &&
      `${t('Cases with no checks, left out', '没有检查而未导出的用例')}: ${notExported.join(', ')}`,
    notGraded.length > 0 && `${t('Not graded', '不会评分')}: ${notGraded.join('; ')}`,
    ...personalFileNotes(personalFiles),
    t('Run them, then ask for the verdict:', '运行这些任务，然后得出结论：'),
    `  harbor run -p "${folder}" -a AGENT -m MODEL -k ${runs} -o jobs`,
    `  skillgauge merge jobs/JOB --skill "${skill}"`,
  ]
    .filter(Boolean)
    .join('\n');
}

async function run(path: string, named: string | undefined, options: Options): Promise<void> {
  const place = resolveSkill(path);
  const { skillFile, root } = place;
  const cases = requireCases(chosenCases(place), place);
  const given = named ?? options.output;
  const folder = given ? resolve(given) : join(runsFolder(root), 'harbor', skillName(skillFile));
  if (given && isWithin(place.folder, folder) && !isWithin(join(place.folder, 'evals'), folder)) {
    throw new UserError(
      t(
        `${folder} is inside the skill, where an agent would find the checks. Choose a folder outside it.`,
        `${folder} 位于技能之内，智能体会在那里看到检查内容。请选择技能之外的文件夹。`,
      ),
    );
  }
  const { timeoutSeconds, runs } = settingsFor(options, place.folder);
  const exported = await exportHarbor({ skillFile, cases, image: options.image, timeoutSeconds }, folder);
  if (options.format === 'json') printJson(exported);
  else print(exportText(exported, path, runs ?? DEFAULT_RUNS));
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
