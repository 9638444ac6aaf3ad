import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UnchangedError } from '../../app/evaluation/against';
import { type EvaluationRequest, evaluate, planEvaluation } from '../../app/evaluation/evaluate';
import type { Report } from '../../app/evaluation/report';
import type { EvaluationSetup } from '../../evaluation/records/evaluation';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { isOneSkill } from '../../workspace/skills';
import { UserError } from '../../workspace/user-error';
import { splitChanged } from '../changed';
import { openConversation } from '../conversation';
import { allowSeveralRunners } from '../runners/several';
import { printAside } from '../terminal-text';
import { addCaseOption, addRunOptions } from './options';
import { addReportOptions, gate, present, printPlan, type ReportFlags, reportJson } from './present';

const MOST_SHARDS = 1000;

function shardOf(text: string): EvaluationSetup['shard'] {
  const [index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Expected I/N, such as 1/4, with I from 1 to N and N at most ${MOST_SHARDS}.`);
}

/** Saves what `--format json` prints for a shard, and says where. */
function writeShardFile(report: Report, output = report.folder): void {
  const { shard } = report.evaluation;
  if (!shard || !output) return;
  const path = join(output, `shard-${shard.index}-of-${shard.count}.json`);
  writeWhole(path, JSON.stringify(reportJson(report)));
  printAside(t(`For skillgauge merge: ${path}`, `供 skillgauge merge 使用：${path}`));
}

type Flags = EvaluationRequest & ReportFlags & { changed?: string | true };

async function runOne(skill: string, flags: Flags, command: Command): Promise<void> {
  const request = { ...flags, skill };
  if (flags.plan) return printPlan(await planEvaluation(request, openConversation()), command);
  const report = await evaluate(request, openConversation());
  present(report, flags);
  writeShardFile(report, flags.output);
  gate(report, flags);
}

async function run(named: string[], flags: Flags, runners: RunnerOptions[], command: Command): Promise<void> {
  if (flags.id && !flags.resume && !flags.more)
    throw new UserError(t('--id goes with --resume or --more.', '--id 需与 --resume 或 --more 同用。'));
  const { ref: changed, path = [] } = await splitChanged(flags.changed, flags.against);
  const [first = '.', ...others] = named.concat(path);
  if (others.length === 0 && runners.length === 0 && changed === undefined && isOneSkill(first)) {
    try {
      return await runOne(first, flags, command);
    } catch (error) {
      // With no result to print, the table says that the skill is unchanged.
      if (!(error instanceof UnchangedError)) throw error;
    }
  } else if (flags.more || flags.id || flags.shard) {
    throw new UserError(
      t(
        '--more, --id and --shard take one skill and one runner.',
        '--more、--id 和 --shard 只适用于一个技能和一个运行器。',
      ),
    );
  }
  const { runBatch } = await import('./batch');
  await runBatch({ ...flags, paths: [first, ...others], changed, runners }, flags, command);
}

export function define(command: Command): void {
  addCaseOption(command.argument('[paths...]', 'skills, or trees of them (default: the working folder)'))
    .option('--changed [ref]', 'only the skills that differ from a git revision (default: that of --against, or HEAD)')
    .option('--against <ref>', 'set the skill against its state at a git revision, and not against no skill')
    .option('--plan', 'run nothing, and print what would be run')
    .option('--resume', 'finish the last interrupted evaluation')
    .addOption(
      new Option('--more', 'extend the last inconclusive evaluation, by --runs or by its own estimate').conflicts([
        'resume',
        'shard',
        'case',
      ]),
    )
    .option('--id <id>', 'the evaluation to resume or extend')
    .option('--fresh', 'reuse no stored baseline runs')
    .option('--shard <i/n>', 'make only this share of the runs, for skillgauge merge', shardOf);
  const runners = allowSeveralRunners(addRunOptions(addReportOptions(command)));
  command.action((paths: string[], flags: Flags) => run(paths, flags, runners(), command));
}
