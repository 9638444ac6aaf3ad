import type { Fix } from '../../finding';
import { isInBlacklist, lacksBlacklist } from '../../instructions/bans/bans';
import { blacklistLoss, blacklistTemplate } from '../../instructions/bans/template';
import { blanksOf } from '../../instructions/blanks';
import { isClearWorkflow } from '../../instructions/kind/workflow';
import { procedureAnchor } from '../../instructions/procedure';
import type { Report, Rule, RuleContext } from '../../rule';
import { withWorkflow } from './workflow-example';

function verdict(context: RuleContext): Pick<Report, 'message' | 'severity'> {
  const { t } = context;
  if (!isClearWorkflow(context)) {
    const message = t(
      'If this skill is a task to carry out, name the actions to avoid, and what to do instead. Reference material needs no such list.',
      '如果这个技能是一项要执行的任务，请写明禁止的操作和替代做法。参考资料则不需要。',
    );
    return { message, severity: 'info' };
  }
  const message = t(
    'This workflow has no list of what not to do, so the agent may take a harmful shortcut. Name the actions to avoid, and what to do instead.',
    '这个工作流没有列出不能做的事，智能体可能会走有害的捷径。请写明禁止的操作和替代做法。',
  );
  return { message };
}

export const missingBlacklist: Rule = {
  id: 'missing-blacklist',
  severity: 'warning',
  loss: { dimension: 'blacklist', points: 3 },
  docs: {
    what: 'A workflow that forbids at most one thing. A section of bans, anti-patterns or red flags counts, and so do bans scattered through the steps. It costs twice as much where the skill runs a destructive command. Reference material is not asked for a blacklist, and the finding is only an `info` where the skill could as well be that.',
    why: 'An agent takes any shortcut that is not ruled out. A blacklist of risky actions is one of the three marks that tell a useful skill from a useless one (SkillLens).',
    basis: 'study',
    bad: withWorkflow({ bans: '' }),
    good: withWorkflow(),
  },
  check(context) {
    const { document } = context;
    // Once the template is there, `unfilled-template` speaks for this rule.
    if (!lacksBlacklist(context) || blanksOf(document).some(({ passage }) => isInBlacklist(passage))) return [];
    const fixes = (): Fix[] => [blacklistTemplate(context)];
    return [{ ...procedureAnchor(document), ...verdict(context), loss: blacklistLoss(document), fixes }];
  },
};
