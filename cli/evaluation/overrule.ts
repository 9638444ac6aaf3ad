import { type Command, Option } from 'commander';
import { whileClaimed } from '../../evaluation/claim';
import { overruled } from '../../evaluation/overrule';
import { ARMS, type Arm } from '../../evaluation/record';
import { evaluationFolder, loadEvaluation, saveRun } from '../../evaluation/store';
import { count } from '../command';
import { enter } from './conduct';
import { addReportOptions, gate, present, type ReportFlags } from './present';
import { placeOf, storedHeader } from './stored';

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
  const place = placeOf(path);
  const { root } = place;
  const { id } = storedHeader(place, options.id);
  const { arm, grade, note } = options;
  const ruling = { caseId: options.case, arm, number: options.run, grade, passed: options.to === 'pass', note };
  await whileClaimed(evaluationFolder(root, id), async () =>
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
