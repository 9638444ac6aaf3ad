import { dirname } from 'node:path';
import type { RunContext } from '../evaluation/engine/context';
import { isSame } from '../evaluation/planning/matching';
import { plural } from '../rubric/plural';
import { agrees, type Conversation } from '../workspace/conversation';
import { t } from '../workspace/locale';
import { readSkillText } from '../workspace/snapshot';
import { textTable } from '../workspace/text-table';
import { UserError } from '../workspace/user-error';
import type { LoopOutcome } from './files/working-files';
import { improve, loopsOf, type Request } from './improve';
import { locateInRepository } from './repository';
import type { Ranked } from './weakest-first';
import { markText } from './wording';

export interface Skipped {
  name: string;
  path: string;
  reason: string;
}

/** A skill whose text has had its turn waits, or a library would start over after each interruption. */
function requireTurn({ location, subject, fresh }: Request, { runner }: RunContext): void {
  const original = readSkillText(location.skillFile);
  const last = loopsOf(location).findLast((loop) => loop.subject === subject && loop.candidate === undefined);
  const isDone = last?.finishedAt && last.attempts.length > 0 && last.stoppedBy !== 'errors';
  if (fresh || !isDone || last.original !== original || !isSame(last.runner, runner.identity)) return;
  throw new UserError(
    t(
      `This text has had its turn, on ${last.branch}. Improve this skill by itself for another.`,
      `这份文本已在 ${last.branch} 上改进过。要再试一次，请单独改进该技能。`,
    ),
  );
}

/** Puts a skill's label before every message. `declined` says whether the last question got no answer. */
function labelledConversation(conversation: Conversation, label: string): Conversation & { declined: boolean } {
  const named = (message: string): string => `${label} · ${message}`;
  const turn: Conversation & { declined: boolean } = {
    ...conversation,
    declined: false,
    progress: (progress) => conversation.progress({ ...progress, message: named(progress.message) }),
    notice: (message, remedy) => conversation.notice(named(message), remedy),
    async ask(question) {
      const answer = await conversation.ask({ ...question, message: named(question.message) });
      turn.declined = answer === undefined;
      return answer;
    },
  };
  return turn;
}

/** A no may be meant for the whole library, whose next estimate would otherwise follow at once. */
function wantsTheRest(conversation: Conversation, left: number): Promise<boolean> {
  const message = t(`Go on with the other ${plural(left, 'skill')}?`, `要继续处理其余 ${left} 个技能吗？`);
  return agrees(conversation, t('Go On', '继续'), { message });
}

/** Each skill in turn, on a branch of its own and within one budget. One that cannot be improved stops no other. */
export async function improveEach(
  skills: Ranked[],
  options: Omit<Request, 'location'>,
  shared: RunContext,
): Promise<{ loops: LoopOutcome[]; skipped: Skipped[] }> {
  const { conversation, runner, settings } = shared;
  const [loops, skipped]: [LoopOutcome[], Skipped[]] = [[], []];
  let runsLeft = settings.maxRuns;
  const run: typeof runner.run = (request) => {
    runsLeft--;
    return runner.run(request);
  };
  const order = textTable(skills.map(({ name, score }) => [name, markText(score)]));
  conversation.progress({ message: `${t('Weakest first:', '从最弱的开始：')}\n${order}` });
  for (const [index, { file, name }] of skills.entries()) {
    conversation.progress({ message: name, done: index, total: skills.length });
    const turn = labelledConversation(conversation, `${name} (${index + 1}/${skills.length})`);
    const context = {
      ...shared,
      conversation: turn,
      runner: { ...runner, run },
      settings: { ...settings, maxRuns: runsLeft },
    };
    try {
      const request = { ...options, location: await locateInRepository(file) };
      requireTurn(request, context);
      const loop = await improve(request, context);
      loops.push(loop);
      if (loop.outOfBudget || ['author', 'budget', 'errors'].includes(loop.stoppedBy ?? '')) break;
    } catch (error) {
      if (conversation.signal.aborted || !(error instanceof UserError)) throw error;
      skipped.push({ name, path: dirname(file), reason: error.message });
      const left = skills.length - index - 1;
      if (turn.declined && left > 0 && !(await wantsTheRest(conversation, left))) break;
    }
  }
  return { loops, skipped };
}
