import { cp } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { type Case, type Check, simulatedTurns } from '../../workspace/cases/case';
import { clip } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { messageOf } from '../../workspace/user-error';
import type { ActionLog } from '../runners/actions';
import { makeScratchFolder, removeScratchFolder } from '../runners/run-folder';
import type { Adviser, Usage } from '../runners/runner';
import { withoutSecrets } from '../runners/secrets';
import { totalUsage } from '../runners/usage';
import type { Budget } from './budget';
import { AGENT_FOLDERS } from './task-folder';

const DONE = 'DONE';
const LONGEST_MESSAGE = 8000;

const PLAY_THE_USER = `You play a user who is talking to an AI agent. The brief says who you are, and what you know and want.
Write your next message to the agent, and nothing else. Keep it short. Answer what the agent asks from the brief, and say
that you do not know where the brief is silent. Offer nothing that was not asked for, and never do the agent's work.
If the agent has finished, or asks nothing of you, write only ${DONE}.`;

const readsFolder = (check: Check): boolean => check.type === 'command' || 'path' in check;

/** The user's side of one run: the case's `turns`, and then a model that answers from its brief. */
export class UserSide {
  /** Where the run stood before each later message. */
  readonly earlierTurns: { answer: string; folder: string }[] = [];
  usage?: Usage;
  /** Why the conversation could not go on. It leaves the run unmeasured. */
  failure?: string;
  private readonly said: string[];
  private readonly copies: string[] = [];

  constructor(
    private readonly each: Case,
    private readonly folder: string,
    private readonly log: ActionLog,
    private readonly helpers: { user?: Adviser; budget: Budget; signal: AbortSignal },
  ) {
    this.said = [`USER: ${each.prompt}`];
  }

  async nextTurn(answer: string): Promise<string | undefined> {
    const { turns = [] } = this.each;
    const sent = this.earlierTurns.length;
    this.said.push(`AGENT: ${clip(withoutSecrets(answer), LONGEST_MESSAGE)}`);
    try {
      const message =
        turns[sent] ?? (sent < turns.length + simulatedTurns(this.each) ? await this.simulate() : undefined);
      if (message === undefined) return undefined;
      this.earlierTurns.push({ answer, folder: await this.folderAfter(sent + 1) });
      this.said.push(`USER: ${message}`);
      this.log.nextTurn();
      return message;
    } catch (error) {
      this.helpers.signal.throwIfAborted();
      const cause = messageOf(error);
      this.failure = t(`The user's next message could not be sent: ${cause}`, `无法发送用户的下一条消息：${cause}`);
      return undefined;
    }
  }

  async close(): Promise<void> {
    for (const copy of this.copies) await removeScratchFolder(copy);
  }

  private async simulate(): Promise<string | undefined> {
    const { user, budget, signal } = this.helpers;
    if (!user) throw new Error('A simulated user needs a model.');
    const prompt = `BRIEF: ${this.each.simulatedUser?.brief}\n\n${this.said.join('\n\n')}\n\nYour next message:`;
    const { text, usage } = await user.ask({ system: PLAY_THE_USER, prompt, signal });
    budget.spend(usage);
    this.usage = totalUsage([this.usage, usage]);
    const message = text.trim().replace(/^USER:\s*/, '');
    return message.replace(/[^\p{L}\p{N}]/gu, '') === DONE ? undefined : message || undefined;
  }

  /** A copy without the skill, where a check will look at the files of this turn. */
  private async folderAfter(turn: number): Promise<string> {
    if (!this.each.checks.some((check) => check.afterTurn === turn && readsFolder(check))) return this.folder;
    const copy = join(await makeScratchFolder(), 'task');
    this.copies.push(dirname(copy));
    const filter = (path: string): boolean => !AGENT_FOLDERS.includes(relative(this.folder, path));
    await cp(this.folder, copy, { recursive: true, verbatimSymlinks: true, filter });
    return copy;
  }
}
