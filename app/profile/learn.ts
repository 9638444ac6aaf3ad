import { estimateTokenCount } from 'tokenx';
import { runnerName } from '../../evaluation/records/wording';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { drawByModel, drawingQuestion } from '../../library/profile/draw-by-model';
import { approve, loadInsights, remove } from '../../library/profile/insights';
import { type Drawer, drawByWording, learn, type Waiting, waitingConversations } from '../../library/profile/learn';
import { plural } from '../../rubric/plural';
import { agrees, type Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { openAdviser } from '../runners/open';
import { type ProfileState, readProfile } from './profile';

export interface LearnRequest extends RunnerOptions {
  folder: string;
  /** Without it, nothing leaves this machine. */
  askModel?: boolean;
}

/** Opens a model to draw insights, after showing the user what will be sent. */
async function modelDrawer(
  waiting: Waiting[],
  request: LearnRequest,
  conversation: Conversation,
): Promise<Drawer | undefined> {
  const adviser = await openAdviser(request, request.folder, conversation);
  if (!adviser) throw new UserError(t('There is no model to ask.', '没有可用的模型。'), { code: 'choose-judge' });
  const known = loadInsights();
  const questions = waiting.map(({ statements }) => Object.values(drawingQuestion(statements, known)).join(''));
  const [tokens, model] = [estimateTokenCount(questions.join('')), runnerName(adviser.identity)];
  const question = {
    message: t(
      `Send what you typed in ${plural(waiting.length, 'conversation')} to ${model}?`,
      `要把你在 ${waiting.length} 次对话中输入的内容发送给 ${model} 吗？`,
    ),
    detail: t(
      `About ${tokens} tokens, or twice that if its replies do not parse. Code, the agent's words and sentences with secrets are left out.`,
      `约 ${tokens} 个 token；若回复无法解析，最多为两倍。代码、智能体的话以及含密钥的句子不会发送。`,
    ),
  };
  const agreed = request.yes || (await agrees(conversation, t('Send', '发送'), question));
  return agreed ? drawByModel(adviser, conversation.signal) : undefined;
}

/** Draws insights from the queued conversations. Returns `undefined` if the user declines to send them. */
export async function learnInsights(
  request: LearnRequest,
  conversation: Conversation,
): Promise<ProfileState | undefined> {
  const waiting = waitingConversations();
  for (const { fault } of waiting) if (fault) conversation.notice(fault);
  const draw =
    request.askModel && waiting.length > 0 ? await modelDrawer(waiting, request, conversation) : drawByWording;
  return draw && learn(waiting, draw).then(readProfile);
}

/** Learns without a model, and then asks about each insight that has recurred. */
export async function reviewInsights(
  { folder }: { folder: string },
  conversation: Conversation,
): Promise<ProfileState> {
  await learnInsights({ folder }, conversation);
  for (const { id, text, source } of conversation.attended ? readProfile().proposed : []) {
    const answer = await conversation.ask({
      message: t(`Add this to your profile? ${text}`, `要把这句话加入个人档案吗？${text}`),
      detail: source,
      choices: [
        { id: 'yes', label: t('Add', '加入') },
        { id: 'never', label: t('Never', '永不') },
        { id: 'later', label: t('Later', '以后再说') },
      ],
    });
    if (!answer) break;
    if (answer !== 'later') await (answer === 'yes' ? approve : remove)(id);
  }
  return readProfile();
}
