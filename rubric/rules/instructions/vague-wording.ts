import { hedgeExceptions, quotationExceptions } from '../../instructions/hedges/exceptions';
import type { Hedge } from '../../instructions/hedges/hedge';
import { hedgesOf } from '../../instructions/hedges/hedges';
import { isCostly } from '../../instructions/hedges/level';
import { rewriteHedge } from '../../instructions/hedges/rewrite';
import type { Translate } from '../../language';
import { spanIn } from '../../markdown/wording';
import type { Rule } from '../../rule';
import { withBody } from '../example';

function messageFor({ kind, sentence, from, to }: Hedge, t: Translate): string {
  const words = sentence.text.slice(from, to);
  return {
    vagueCondition: t(
      `"${words}" does not say when, so two agents will decide differently. Name the condition.`,
      `“${words}”没有说明什么情况下要做，不同的智能体会各行其是。请写明条件。`,
    ),
    vagueMeasure: t(
      `"${words}" does not say what counts as right, so the agent will guess. Name the value, the choice or the test.`,
      `“${words}”没有说明怎样才算合适，智能体只能猜。请写明数值、选项或判断标准。`,
    ),
    vagueAmount: t(
      `"${words}" does not say how much, so the agent will guess. Give the number.`,
      `“${words}”没有说明具体多少，智能体只能猜。请写明数值。`,
    ),
    vagueOrder: t(
      `"${words}" leaves it to the agent whether to do this at all. Give the order, or the condition for it.`,
      `“${words}”把做不做留给了智能体。请直接下指令，或写明条件。`,
    ),
    extra: t(
      `This project counts "${words}" as vague. Name the condition, the amount or the choice.`,
      `本项目把“${words}”列为模糊措辞。请写明条件、数量或选项。`,
    ),
  }[kind];
}

export const vagueWording: Rule = {
  id: 'vague-wording',
  severity: 'warning',
  loss: { dimension: 'specificity', points: 1 },
  docs: {
    what: 'An order that leaves its condition, amount or choice to the agent: "as needed", "an appropriate timeout", "a few times", "consider adding", 必要时, 适当, 较大时. It is a warning in a workflow where a number is missing, or where the order writes, sends, deletes or spends, or is a numbered step that edits something; elsewhere it is an `info`. A hedge is left alone in a statement, a quotation, a question, an example or code, and where a number, a condition or a fallback nearby settles it. `extraPhrases` in `skillgauge.json` adds phrases of your own, as warnings.',
    why: 'Two agents read such an order in two ways. Steps that can be carried out as written are one of the three marks that tell a useful skill from a useless one (SkillLens).',
    basis: 'study',
    bad: withBody('Add retries if needed.'),
    good: withBody('If the server answers 503, then retry twice.'),
  },
  exceptions: [...quotationExceptions, ...hedgeExceptions],
  check: (context) =>
    hedgesOf(context.document, context.extraPhrases).map((hedge) => ({
      ...spanIn(hedge.sentence, hedge.from, hedge.to),
      severity: isCostly(hedge, context) ? 'warning' : 'info',
      message: messageFor(hedge, context.t),
      fixes: () => [rewriteHedge(hedge, context)],
    })),
};
