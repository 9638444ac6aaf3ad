import { join, resolve } from 'node:path';
import { UNKNOWN_CONTENT } from '../../evaluation/harbor/foreign-jobs';
import type { Evaluation } from '../../evaluation/records/evaluation';
import type { Result } from '../../evaluation/results/result';
import { summarize } from '../../evaluation/results/summarize';
import { currentCases, needsRegrading, stalenessTest } from '../../evaluation/store/staleness';
import { evaluationFolder } from '../../evaluation/store/store';
import { type ReportFormat, type ReportOptions, renderReport, reportFiles } from '../../reports/evaluation/render';
import { writeWhole } from '../../workspace/files/write-file';
import type { Gate } from '../../workspace/settings/evaluation';
import { loadSettings } from '../../workspace/settings/settings';
import { traceEvaluation } from '../trace/trace';
import type { Outcome } from './run-and-record';
import { resolveSkill, type SkillLocation, type SkillRequest, storedEvaluation } from './stored';

export interface ReportRequest extends SkillRequest {
  /** An evaluation's id, or the end of one. By default the newest. */
  id?: string;
}

/** An outcome, and what the project says of it now. Merged shards whose skill is elsewhere have no `folder`. */
export interface Report extends Outcome, ReportOptions {
  failOn: Gate;
  /** Where the evaluation is stored. */
  folder?: string;
}

export function reportOf(outcome: Outcome, place: SkillLocation | undefined): Report {
  return {
    ...outcome,
    folder: place && evaluationFolder(place.root, outcome.evaluation.id),
    stale:
      place && outcome.evaluation.skill.hash !== UNKNOWN_CONTENT && stalenessTest(place.skillFile)(outcome.evaluation),
    trace: place && traceEvaluation(place, outcome.evaluation),
    regradable:
      place &&
      outcome.evaluation.state === 'finished' &&
      needsRegrading(outcome.evaluation, currentCases(place.folder)),
    filesFrom: place?.root,
    failOn: loadSettings(place?.folder ?? resolve()).evaluation.failOn,
  };
}

export function storedReport({ skill, id }: ReportRequest): Report {
  const place = resolveSkill(skill);
  const evaluation = storedEvaluation(place, id);
  return reportOf({ evaluation, result: summarize(evaluation) }, place);
}

/** A page that is `inEditor` carries no files, since the editor asks for each when it is opened. */
export function renderedReport(request: ReportRequest & { format: ReportFormat; inEditor?: boolean }): string {
  const report = { ...storedReport(request), ...(request.inEditor && { filesFrom: undefined }) };
  return renderReport(request.format, report.evaluation, report.result, report);
}

/** Writes every report that is a file into a folder. */
export function saveReports(request: ReportRequest & { folder: string }): void {
  const report = storedReport(request);
  writeReports(request.folder, report.evaluation, report.result, report);
}

export function writeReports(folder: string, evaluation: Evaluation, result: Result, options?: ReportOptions): void {
  for (const [path, text] of reportFiles(evaluation, result, options))
    writeWhole(join(folder, path), text, { flush: false });
}
