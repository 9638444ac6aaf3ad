import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { t } from '../../../workspace/locale';
import { type ProcessResult, runProcess } from '../../../workspace/process';
import { messageOf } from '../../../workspace/user-error';
import { failureOf, type OffTheClock, silence, withinTime } from '../endings';
import { inScratchFolder, NO_GIT } from '../run-folder';
import type { RunEnd, RunRequest } from '../runner';
import type { Agent, ListedSkill, Session } from './agent';
import { openChannel } from './channel';
import { Reading } from './reading';
import { shellEnvironment } from './shell-environment';

export interface Task
  extends Omit<Session, 'scratch' | 'shell' | 'isConversation'>,
    Pick<RunRequest, 'env' | 'mocks' | 'onToolCall' | 'nextTurn'> {
  /** What comes before the program on its command line. */
  launcher?: string[];
  prompt: string;
  timeoutMs: number;
  signal: AbortSignal;
  /** Sees the skills that the agent lists, before it can spend much, and may end the run. */
  vet?(listed: ListedSkill[]): RunEnd | undefined;
}

/** Events repeat each file that is read, pictures too. */
const MOST_EVENT_BYTES = 64 * 1024 * 1024;
const LISTING_MS = 120_000;
const TIMED_OUT: ProcessResult = { end: { kind: 'timed-out' }, stdout: '', stderr: '' };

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

/** The mocked servers are on loopback, which the user's proxy cannot reach. */
function bypassingProxy({ mcpServers }: Task): NodeJS.ProcessEnv {
  const hosts = [process.env.no_proxy ?? process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  return mcpServers ? { NO_PROXY: hosts, no_proxy: hosts } : {};
}

/** Holds one conversation with an agent, and reads its events to the end. */
export function drive(program: string, title: string, agent: Agent, task: Task): Promise<Reading & { end: RunEnd }> {
  const { folder: cwd, prompt, timeoutMs, maxTurns, signal, vet, nextTurn } = task;
  return inScratchFolder(async (scratch) => {
    await makeRepository(cwd);
    const shell = await shellEnvironment(task, scratch);
    const launch = await agent.launch({ ...task, scratch, shell, isConversation: nextTurn !== undefined });
    const env = { ...NO_GIT, ...bypassingProxy(task), ...launch.env, ...shell?.programEnv };
    const start = { cwd, env, signal, maxOutputBytes: MOST_EVENT_BYTES };
    const reading = new Reading(task.onToolCall);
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
    const converse = async (clock: AbortSignal, offTheClock: OffTheClock): Promise<true> => {
      const channel = openChannel(
        [...(task.launcher ?? []), program],
        launch,
        { ...start, signal: clock, onLine },
        reading,
      );
      try {
        for (let message = prompt; ; reading.nextTurn(message)) {
          const result = await channel.send(message);
          if (result) settle(reading, title, result, timeoutMs);
          reading.endOpenCalls();
          const next = reading.end?.kind === 'answered' && nextTurn && (await offTheClock(nextTurn(reading.answer)));
          if (!next) return true;
          message = next;
        }
      } finally {
        await channel.close();
      }
    };
    if (!reading.end && !(await withinTime(timeoutMs, signal, converse))) {
      // An answer to one message is not the end of a conversation.
      if (nextTurn) reading.end = undefined;
      settle(reading, title, TIMED_OUT, timeoutMs);
    }
    reading.endOpenCalls();
    const end = reading.end as RunEnd;
    return Object.assign(reading, {
      end: end.kind === 'error' ? { ...end, message: `${title}: ${end.message}` } : end,
    });
  }, agent.scratchRoot);
}
