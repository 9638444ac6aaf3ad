import type { Command } from 'commander';
import {
  type BatchRequest,
  evaluateBatch,
  planBatch,
  writeBatchReports,
} from '../../app/evaluation/batch/evaluate-batch';
import { describePlan } from '../../evaluation/planning/confirm';
import { projectPath } from '../../evaluation/planning/skill';
import { renderBatch } from '../../reports/evaluation/batch/render';
import {
  type Batch,
  type BatchRow,
  lacksVerdict,
  rowFailsGate,
  rowNotes,
  stateLabel,
} from '../../reports/evaluation/batch/rows';
import { t } from '../../workspace/locale';
import { openConversation } from '../conversation';
import { print, printAside, printJson } from '../terminal-text';
import { FAILS_GATE, NO_VERDICT, type ReportFlags, reportJson, wantsTextPlan } from './present';

function rowJson(row: BatchRow, details?: boolean): object {
  if (row.state === 'evaluated') return reportJson(row, details);
  const { name, file, runner, state } = row;
  const problem = row.state === 'failed' ? row.problem : undefined;
  return { skill: { name, path: projectPath(file) }, runner, notRun: state, problem };
}

function gateBatch({ rows }: Batch): void {
  const open = rows.filter(lacksVerdict);
  for (const row of open) printAside(`skillgauge: ${row.name}: ${rowNotes(row).join(' ')}`);
  if (open.some(({ runner }) => runner))
    printAside(t('Add --resume to keep the runs that were made.', '加上 --resume 可保留已完成的运行。'));
  // A failed gate is certain, whatever the rows without a verdict would have said.
  if (rows.some(rowFailsGate)) process.exitCode = FAILS_GATE;
  else if (open.length > 0) process.exitCode = NO_VERDICT;
}

async function printBatchPlan(request: BatchRequest, command: Command): Promise<void> {
  const { plan, skills, leftOut } = await planBatch(request, openConversation());
  if (wantsTextPlan(command)) {
    const notes = leftOut.map((row) => [`${row.name}: ${stateLabel(row)}`, ...rowNotes(row)].join('. '));
    print([plan ? describePlan(plan) : t('Nothing would be run.', '不会运行任何内容。'), ...notes].join('\n'));
  } else {
    const work = plan ?? { cases: 0, runs: 0, judgeCalls: 0 };
    printJson({
      ...work,
      skills: skills.map((file) => projectPath(file)),
      leftOut: leftOut.map((row) => rowJson(row)),
    });
  }
}

/** `eval` for several skills or runners: one table, and one exit code. */
export async function runBatch(request: BatchRequest, flags: ReportFlags, command: Command): Promise<void> {
  if (request.plan) return printBatchPlan(request, command);
  const { format, details, output, failOn } = flags;
  const { against, rows } = await evaluateBatch(request, openConversation());
  const batch = { against, rows: rows.map((row) => (failOn && row.state === 'evaluated' ? { ...row, failOn } : row)) };
  if (format === 'json') printJson({ against, evaluations: rows.map((row) => rowJson(row, details)) });
  else print(renderBatch(format, batch).trimEnd());
  if (output) writeBatchReports(output, batch);
  gateBatch(batch);
}
