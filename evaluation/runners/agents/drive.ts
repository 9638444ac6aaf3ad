import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { t } from '../../../workspace/locale';
import { type ProcessResult, runProcess } from '../../../workspace/process';
import { messageOf } from '../../../workspace/user-error';
import { failureOf, silence } from '../endings';
import { inScratchFolder } from '../run-folder';
import type { RunEnd } from '../runner';
import type { Agent, ListedSkill, Session } from './agent';
import { Reading } from './reading';

export interface Task extends Omit<Session, 'scratch'> {
  prompt: string;
  timeoutMs: number;
  signal: AbortSignal;
  /** Sees the skills that the agent lists, before it can spend much, and may end the run. */
  vet?(listed: ListedSkill[]): RunEnd | undefined;
}

/** Events repeat each file that is read, pictures too. */
const MOST_EVENT_BYTES = 64 * 1024 * 1024;
const LISTING_MS = 120_000;
/** Set inside a git hook, they would point the agent's git at the author's repository. */
const NO_GIT = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** Agents look for skills in parent folders up to a repository's root. These three entries are a repository. */
async function makeRepository(folder: string): Promise<void> {
  for (const name of ['objects', 'refs']) await mkdir(join(folder, '.git', name), { recursive: true });
  await writeFile(join(folder, '.git', 'HEAD'), 'ref: refs/heads/main\n', { flag: 'wx' }).catch(() => undefined);
}

/** Only the agent's own closing event makes an answer: a run that just stops has measured nothing. */
function settle(reading: Reading, title: string, result: ProcessResult, timeoutMs: number): void {
  const { kind } = result.end;
  if (reading.end) return;
  if (kind === 'timed-out' && reading.retrying) reading.fail(reading.retrying);
  else if (kind === 'timed-out' && reading.transcript.length === 0) reading.end = silence(timeoutMs);
  else if (kind !== 'exited') reading.end = failureOf(title, result);
  else {
    const stopped = t(
      `It exited with ${result.end.code} before it had finished.`,
      `它在完成之前以 ${result.end.code} 退出。`,
    );
    reading.fail(`${stopped} ${stripVTControlCharacters(result.stderr).trim()}`.trim());
  }
}

/** Starts an agent once, and reads its events to the end. */
export function drive(program: string, title: string, agent: Agent, task: Task): Promise<Reading & { end: RunEnd }> {
  const { folder: cwd, prompt, timeoutMs, maxTurns, signal, vet } = task;
  return inScratchFolder(async (scratch) => {
    await makeRepository(cwd);
    const { args, env } = await agent.launch({ ...task, scratch });
    const start = { cwd, env: { ...NO_GIT, ...env }, signal, maxOutputBytes: MOST_EVENT_BYTES };
    const reading = new Reading();
    if (vet && agent.listing) {
      const result = await runProcess({ ...start, argv: [program, ...agent.listing.args], timeoutMs: LISTING_MS });
      try {
        if (failureOf(title, result))
          throw new Error(stripVTControlCharacters(result.stderr).trim() || result.end.kind);
        const listed = agent.listing.read(result.stdout);
        reading.skills = listed.map(({ name }) => name);
        reading.end = vet(listed);
      } catch (error) {
        reading.fail(t(`It did not list its skills: ${messageOf(error)}`, `它没有列出其技能：${messageOf(error)}`));
      }
    }
    const onLine = (line: string): 'stop' | undefined => {
      const hadListed = reading.skills !== undefined;
      agent.readEvent(line, reading);
      const objection = !hadListed && reading.skills && vet?.(reading.skills.map((name) => ({ name })));
      if (objection) reading.end = objection;
      return objection || reading.turns >= maxTurns ? 'stop' : undefined;
    };
    if (!reading.end) {
      settle(
        reading,
        title,
        await runProcess({ ...start, argv: [program, ...args], input: prompt, timeoutMs, onLine }),
        timeoutMs,
      );
    }
    const end = reading.end as RunEnd;
    return Object.assign(reading, {
      end: end.kind === 'error' ? { ...end, message: `${title}: ${end.message}` } : end,
    });
  }, agent.scratchRoot);
}
