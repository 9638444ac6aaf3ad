import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { ARMS, type Arm, type Evaluation, type Run } from '../../evaluation/records/evaluation';
import { listEvaluations, loadEvaluation } from '../../evaluation/store/store';
import { addLesson, lessonsRoot } from '../../library/lessons/files';
import { draftFromRun } from '../../library/lessons/from-run';
import { type Draft, lessonText } from '../../library/lessons/template';
import { languageOfText, type Translate, translator } from '../../rubric/language';
import { t } from '../../workspace/locale';
import { projectRoot } from '../../workspace/project';
import { skillFileAt } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { count, formatOption } from '../command';
import { print, printJson } from '../terminal-text';

type Format = 'text' | 'json';

interface RunFlags {
  id?: string;
  case?: string;
  arm: Arm;
  run?: number;
  format: Format;
}

function save(folder: string, draft: Draft, words: Translate, format: Format): void {
  const path = addLesson(lessonsRoot(folder), draft.title, lessonText(draft, words));
  if (format === 'json') printJson({ path });
  else print(t(`Wrote the draft ${path}.`, `已写入草稿 ${path}。`));
}

function runNew(title: string, { format, ...parts }: Omit<Draft, 'title'> & { format: Format }): void {
  save('.', { title: title.trim(), ...parts }, languageOfText(title) === 'zh' ? translator('zh') : t, format);
}

function failedRun(skillFile: string, flags: RunFlags): { evaluation: Evaluation; run: Run } {
  const root = projectRoot(dirname(skillFile));
  for (const id of flags.id ? [flags.id] : listEvaluations(root, skillFile).map((header) => header.id)) {
    const evaluation = loadEvaluation(root, id);
    const run = evaluation.runs.find(
      ({ outcome, arm, caseId, number }) =>
        outcome === 'failed' &&
        arm === flags.arm &&
        caseId === (flags.case ?? caseId) &&
        number === (flags.run ?? number),
    );
    if (run) return { evaluation, run };
  }
  throw new UserError(
    t(
      `No such failed run is stored in the "${flags.arm}" arm. \`skillgauge history\` lists the evaluations, and --arm chooses the arm.`,
      `“${flags.arm}”组中没有这样的失败运行记录。可用 \`skillgauge history\` 查看评估，用 --arm 选择组别。`,
    ),
  );
}

function runDraft(skill: string, flags: RunFlags): void {
  const file = skillFileAt(skill);
  const { evaluation, run } = failedRun(file, flags);
  const words = translator(languageOfText(evaluation.cases.map(({ prompt }) => prompt).join(' ')));
  save(dirname(file), draftFromRun(evaluation, run, words), words, flags.format);
}

export function defineWriting(command: Command): void {
  command
    .command('new <title>')
    .description('start a draft lesson')
    .option('--domain <word>', 'what it is about, such as devops')
    .option('--problem <text>', 'what went wrong')
    .option('--fix <text>', 'what to do about it')
    .option('--verification <text>', 'how to tell that the fix worked')
    .addOption(formatOption('text', 'json'))
    .action(runNew);
  command
    .command('draft <skill>')
    .description("draft a lesson from a failed run, by default the skill's latest")
    .option('--id <evaluation>', 'the evaluation')
    .option('--case <id>', 'the case')
    .addOption(new Option('--arm <arm>', 'the arm').choices(ARMS).default('with'))
    .option('--run <number>', 'the run', count)
    .addOption(formatOption('text', 'json'))
    .action(runDraft);
}
