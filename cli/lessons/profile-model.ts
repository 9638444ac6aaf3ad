import { estimateTokenCount } from 'tokenx';
import { openAdviser } from '../../app/runners/open';
import { runnerName } from '../../evaluation/records/wording';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { drawByModel, drawingQuestion } from '../../library/profile/draw-by-model';
import { loadInsights } from '../../library/profile/insights';
import type { Drawer, Waiting } from '../../library/profile/learn';
import type { Conversation } from '../../workspace/conversation';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** A model to draw insights, once the user has seen what will be sent; `undefined` if they say no. */
export async function modelDrawer(
  waiting: Waiting[],
  flags: RunnerOptions & { yes?: boolean },
  conversation: Conversation,
): Promise<Drawer | undefined> {
  const adviser = await openAdviser(flags, '.', conversation);
  if (!adviser)
    throw new UserError(
      t(
        'There is no model to ask. `skillgauge runners` lists them, and --judge-command names a program as one.',
        '没有可用的模型。可用 `skillgauge runners` 查看，或用 --judge-command 把某个程序指定为模型。',
      ),
    );
  const known = loadInsights();
  const questions = waiting.map(({ statements }) => Object.values(drawingQuestion(statements, known)).join(''));
  const [tokens, model] = [estimateTokenCount(questions.join('')), runnerName(adviser.identity)];
  const agreed =
    flags.yes ||
    (await conversation.ask({
      message: t(
        `Send what you typed in ${waiting.length} conversation(s) to ${model}?`,
        `要把你在 ${waiting.length} 次对话中输入的内容发送给 ${model} 吗？`,
      ),
      detail: t(
        `About ${tokens} tokens, or twice that if its replies do not parse. Code, the agent's words and sentences with secrets are left out.`,
        `约 ${tokens} 个 token；若回复无法解析，最多为两倍。代码、智能体的话以及含密钥的句子不会发送。`,
      ),
      choices: [{ id: 'yes', label: t('Send', '发送') }],
    }));
  return agreed ? drawByModel(adviser, conversation.signal) : undefined;
}
