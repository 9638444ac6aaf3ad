import type { Fix } from '../../finding';
import { banCount, isInBlacklist, lacksBlacklist } from '../../instructions/bans/bans';
import { blacklistLoss, blacklistTemplate } from '../../instructions/bans/template';
import { blanksOf } from '../../instructions/blanks';
import { commandsToConfirm, destructiveActionsOf, isGuarded } from '../../instructions/destructive';
import { isClearWorkflow } from '../../instructions/kind/workflow';
import { procedureAnchor } from '../../instructions/procedure';
import { effectsOf, type Stake } from '../../instructions/stakes';
import type { Report, Rule, RuleContext } from '../../rule';
import { has } from '../../words/cues';
import { named } from './named-stake';
import { PUBLISHING_STEPS, withWorkflow } from './workflow-example';

function verdict(context: RuleContext): Pick<Report, 'message' | 'severity'> {
  const { t } = context;
  if (!isClearWorkflow(context)) {
    const message = t(
      'If this skill is a task to carry out, name the actions to avoid, and what to do instead. Reference material needs no such list.',
      '如果这个技能是一项要执行的任务，请写明禁止的操作和替代做法。参考资料则不需要。',
    );
    return { message, severity: 'info' };
  }
  const { document } = context;
  const restrictions = document.sentences.filter(({ prose }) => has('restriction', prose));
  const rulesNothingOut = banCount(document) < 1 && commandsToConfirm(document).length === 0 && restrictions.length < 2;
  const effects: Stake[] = rulesNothingOut ? [...destructiveActionsOf(document), ...effectsOf(document)] : [];
  const effect = effects.find((found) => !found.onlySaves && !isGuarded(found, document));
  if (!effect) {
    const message = t(
      'This workflow has no list of what not to do. If an action looks right here and is not, name it, and what to do instead.',
      '这个工作流没有列出不能做的事。如果有看似正确、实则不可取的操作，请写明它和替代做法。',
    );
    return { message, severity: 'info' };
  }
  const message = t(
    `This workflow changes things, as in ${named(effect, t)}, and rules nothing out, so the agent may take a harmful shortcut. Name the actions to avoid, and what to do instead.`,
    `这个工作流会通过 ${named(effect, t)} 做出改动，却没有任何禁止事项，智能体可能会走有害的捷径。请写明禁止的操作和替代做法。`,
  );
  return { message };
}

export const missingBlacklist: Rule = {
  id: 'missing-blacklist',
  severity: 'warning',
  loss: { dimension: 'blacklist', points: 3 },
  docs: {
    what: 'A workflow that forbids at most one thing. A section of bans, anti-patterns or red flags counts, and so do bans scattered through the steps. It costs twice as much where the skill runs a destructive command. It is a warning where a skill with no ban at all changes files or records, sends, deletes or spends without stopping for the user; otherwise it is an `info`. Reference material is not asked for a blacklist.',
    why: 'An agent takes any shortcut that is not ruled out. A blacklist of risky actions is one of the three marks that tell a useful skill from a useless one (SkillLens).',
    basis: 'study',
    bad: withWorkflow({ steps: PUBLISHING_STEPS, bans: '' }),
    good: withWorkflow({ steps: PUBLISHING_STEPS }),
  },
  check(context) {
    const { document } = context;
    // Once the template is there, `unfilled-template` speaks for this rule.
    if (!lacksBlacklist(context) || blanksOf(document).some(({ passage }) => isInBlacklist(passage))) return [];
    const fixes = (): Fix[] => [blacklistTemplate(context)];
    return [{ ...procedureAnchor(document), ...verdict(context), loss: blacklistLoss(document), fixes }];
  },
};
