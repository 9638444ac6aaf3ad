import { type Command, Option } from 'commander';
import { enter } from '../../app/evaluation/run-and-record';
import { resolveSkill, storedSetup } from '../../app/evaluation/stored';
import { overruled } from '../../evaluation/grading/overrule';
import { withLock } from '../../evaluation/store/lock';
import { ARMS, type Arm } from '../../evaluation/store/record';
import { evaluationFolder, loadEvaluation, saveRun } from '../../evaluation/store/store';
import { count } from '../command';
import { addReportOptions, gate, present, type ReportFlags } from './present';

interface Options extends ReportFlags {
  id?: string;
  case: string;
  arm: Arm;
  run: number;
  grade?: number;
  to: 'pass' | 'fail';
  note?: string;
}

async function overrule(path: string, options: Options): Promise<void> {
  const place = resolveSkill(path);
  const { root } = place;
  const { id } = storedSetup(place, options.id);
  const { arm, grade, note } = options;
  const ruling = { caseId: options.case, arm, number: options.run, grade, passed: options.to === 'pass', note };
  await withLock(evaluationFolder(root, id), async () =>
    saveRun(root, id, overruled(loadEvaluation(root, id), ruling)),
  );
  const outcome = await enter(root, loadEvaluation(root, id));
  present(outcome, options, place);
  if (options.failOn) gate(outcome.result, options, place);
}

export function define(command: Command): void {
  command
    .argument('[skill]', "a SKILL.md or a skill's folder", '.')
    .option('--id <id>', 'the evaluation (default: the newest)')
    .requiredOption('--case <id>', "the run's case")
    .addOption(new Option('--arm <arm>', "the run's arm").choices(ARMS).makeOptionMandatory())
    .requiredOption('--run <n>', "the run's number, from 1", count)
    .option('--grade <n>', 'which of its grades, from 1', count)
    .addOption(new Option('--to <grade>', 'what it should be').choices(['pass', 'fail']).makeOptionMandatory())
    .option('--note <text>', 'why');
  addReportOptions(command).action(overrule);
}
