import { type Evaluation, isOfDrill, type Run } from '../../evaluation/records/evaluation';
import { listEvaluations, loadRuns } from '../../evaluation/store/store';
import { failureRowOf } from '../../library/trace/failure-row';
import type { Trace, TracedFailure } from '../../library/trace/trace';
import { Tracer, traceRuns } from '../../library/trace/tracer';
import { bySession, logsAt, ownLogs } from '../../library/transcripts/find-logs';
import { streamLog } from '../../library/transcripts/stream';
import { tracePage } from '../../reports/trace/html';
import { addFailureRows } from '../../rubric/failures/table';
import type { TextEdit } from '../../rubric/finding';
import { type ParsedSkill, parseSkill } from '../../rubric/parsed-skill';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { snapshotOf } from '../../workspace/snapshot';
import { isExpected, UserError } from '../../workspace/user-error';
import { resolveSkill, type SkillLocation, type SkillRequest } from '../evaluation/stored';

export interface TraceRequest extends SkillRequest {
  /** Logs, or folders of them. With none, and without `myLogs`, the skill's stored runs are read. */
  transcripts?: string[];
  /** Also search the logs that the user's own agents keep. */
  myLogs?: boolean;
}

/** Each run that had the skill, once, although later evaluations and merges hold copies. */
function* storedRuns({ root, skillFile }: SkillLocation): Generator<Run> {
  const seen = new Set<string>();
  const evaluations = listEvaluations(root, skillFile).filter((setup) => setup.kind !== 'section' && !isOfDrill(setup));
  for (const { id } of evaluations) {
    for (const run of loadRuns(root, id)) {
      const key = [run.caseId, run.number, run.startedAt].join('\n');
      if (run.arm !== 'with' || seen.has(key)) continue;
      seen.add(key);
      yield run;
    }
  }
}

function notALog(path: string): UserError {
  return new UserError(
    t(
      `${path} holds no conversation that can be read. Give a JSON log of Claude Code, Codex, OpenCode or Gemini CLI, or an ATIF trajectory.`,
      `${path} 中没有可读取的会话。请提供 Claude Code、Codex、OpenCode 或 Gemini CLI 的 JSON 日志，或 ATIF 轨迹。`,
    ),
  );
}

async function traceLogs(parsed: ParsedSkill, request: TraceRequest, conversation: Conversation): Promise<Trace> {
  const { transcripts = [], myLogs } = request;
  const tracer = new Tracer(parsed);
  const sessions = bySession([...transcripts.flatMap(logsAt), ...(myLogs ? ownLogs() : [])]);
  const named = new Set(bySession(transcripts).flat());
  const faults: Error[] = [];
  let [skipped, logs] = [0, 0];
  for (const [done, paths] of sessions.entries()) {
    conversation.progress({ message: t('Reading logs', '正在读取日志'), done, total: sessions.length });
    for (const path of paths) {
      try {
        const counts = await streamLog(path, tracer, conversation.signal);
        // A folder holds other files too.
        if (counts.known === 0 && named.has(path)) throw notALog(path);
        if (counts.known === 0) continue;
        logs += 1;
        skipped += counts.skipped;
      } catch (error) {
        if (!isExpected(error)) throw error;
        faults.push(error);
      }
    }
    tracer.nextConversation();
  }
  if (logs === 0 && !myLogs) throw faults[0] ?? notALog(transcripts.join(', '));
  // One bad file must not hide what the others show.
  for (const { message } of faults) conversation.notice(message);
  return tracer.result(skipped);
}

/** Lays conversations over a skill. It asks no model, runs nothing and stores nothing. */
export async function trace(request: TraceRequest, conversation: Conversation): Promise<Trace> {
  const place = resolveSkill(request.skill);
  const parsed = parseSkill(snapshotOf(place.skillFile));
  const hasLogs = request.myLogs || request.transcripts?.length;
  return hasLogs ? traceLogs(parsed, request, conversation) : traceRuns(parsed, storedRuns(place));
}

/** What the runs of one evaluation did. There is none where no run used a tool or had a mock. */
export function traceEvaluation({ skillFile }: SkillLocation, { runs }: Evaluation): Trace | undefined {
  const own = runs.filter(({ arm }) => arm === 'with');
  const isObserved = own.some(({ transcript, mocked }) => mocked || transcript.some(({ type }) => type === 'tool'));
  return isObserved ? traceRuns(parseSkill(snapshotOf(skillFile)), own) : undefined;
}

export async function traceWithPage(
  request: TraceRequest,
  conversation: Conversation,
): Promise<{ trace: Trace; page: string }> {
  const found = await trace(request, conversation);
  return { trace: found, page: tracePage(found) };
}

/** The edit that writes a failure and its cure into the failure table. `text` is SKILL.md as the editor has it. */
export function failureRowEdit({
  skill,
  text,
  failure,
}: SkillRequest & { text: string; failure: TracedFailure }): TextEdit {
  const parsed = parseSkill(snapshotOf(resolveSkill(skill).skillFile, text));
  return addFailureRows(parsed, [failureRowOf(parsed, failure)]);
}
