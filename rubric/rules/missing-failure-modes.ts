import { blanksOf } from '../instructions/blanks';
import { isInFailureSection, lacksFailureHandling, NO_FAILURE_HANDLING } from '../instructions/failure-handling';
import { failureTemplate } from '../instructions/failure-template';
import { procedureAnchor } from '../instructions/procedure';
import type { Rule } from '../rule';
import { withWorkflow } from './workflow-example';

export const missingFailureModes: Rule = {
  id: 'missing-failure-modes',
  severity: 'warning',
  loss: NO_FAILURE_HANDLING,
  docs: {
    what: 'A workflow in which no place names something that can go wrong and what to do then. One sentence, a table, a troubleshooting section or a pointer to one is enough; an empty heading is not, nor is a routine branch such as "if there is no folder, create it". Reference material is not asked for any.',
    why: 'When a step fails, an agent with no instruction improvises, or reports success. Named failures with their remedies are one of the three marks that tell a useful skill from a useless one (SkillLens).',
    basis: 'study',
    bad: withWorkflow({ failures: '' }),
    good: withWorkflow(),
  },
  check(context) {
    const { document, t } = context;
    // Once the template is there, `unfilled-template` speaks for this rule.
    if (!lacksFailureHandling(context) || blanksOf(document).some(({ passage }) => isInFailureSection(passage)))
      return [];
    const message = t(
      'This workflow covers only the case where all goes well, so the agent will improvise when a step fails. Say what can go wrong and what to do then.',
      '这个工作流只写了一切顺利的情况，某一步失败时智能体只能自行发挥。请写明可能出什么错、出错后怎么办。',
    );
    return [{ ...procedureAnchor(document), message, fixes: () => [failureTemplate(context)] }];
  },
};
