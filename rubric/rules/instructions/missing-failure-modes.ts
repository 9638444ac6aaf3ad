import { failureTemplate } from '../../failures/table';
import { blanksOf } from '../../instructions/blanks';
import { routineBranches } from '../../instructions/failures/branches';
import {
  handlingForms,
  hasFailureHandling,
  isInFailureSection,
  lacksFailureHandling,
  NO_FAILURE_HANDLING,
  speaksOfFailure,
} from '../../instructions/failures/handling';
import { borrowedProcedures, isClearWorkflow } from '../../instructions/kind/workflow';
import { procedureAnchor } from '../../instructions/procedure';
import { bare } from '../../instructions/speech';
import { effectsOf, firstOutsideDependency } from '../../instructions/stakes';
import { markdownFilesOf } from '../../model/markdown-files';
import type { Report, Rule, RuleContext } from '../../rule';
import { opens } from '../../words/cues';
import { named } from './named-stake';
import { PUBLISHING_STEPS, withWorkflow } from './workflow-example';

const MARKDOWN_FILE = /(?<![\w/-])[\w/-]+\.md\b/g;

/** The answers may be in a file that this one has the agent follow, unless the skill ships it and it has none. */
function followsOtherFile(context: RuleContext): boolean {
  const lacksHandling = (name: string): boolean =>
    markdownFilesOf(context).some((file) => file.path === name && !hasFailureHandling(file.document()));
  return context.document.sentences
    .filter(({ prose }) => opens('delegation', bare(prose)))
    .flatMap(({ passage }) => `${passage.previous?.text ?? ''} ${passage.text}`.match(MARKDOWN_FILE) ?? [])
    .some((name) => !lacksHandling(name));
}

function verdict(context: RuleContext): Pick<Report, 'message' | 'severity'> {
  const { document, t } = context;
  if (!isClearWorkflow(context)) {
    const message = t(
      'If this skill is a task to carry out, say what can go wrong and what to do then. Reference material needs none of that.',
      '如果这个技能是一项要执行的任务，请写明可能出什么错、出错后怎么办。参考资料则不需要。',
    );
    return { message, severity: 'info' };
  }
  if (speaksOfFailure(document)) {
    const message = t(
      'This workflow speaks of things that go wrong, but no place plainly says "if this fails, do that". Pair each likely failure with what to do then.',
      '这个工作流提到了可能出现的问题，但没有一处明确写出“如果失败，就怎么办”。请为常见的失败写明对策。',
    );
    return { message, severity: 'info' };
  }
  const stake = effectsOf(document)[0] ?? firstOutsideDependency(document);
  if (!stake || followsOtherFile(context)) {
    const message = t(
      'Nothing in this workflow plainly says "if this fails, do that". If a step can fail in a way that the agent would get wrong, say what to do then.',
      '这个工作流没有一处明确写出“如果失败，就怎么办”。如果某一步失败时智能体可能处理不当，请写明对策。',
    );
    return { message, severity: 'info' };
  }
  const message = t(
    `Nothing in this workflow says what to do if ${named(stake, t)} fails, so the agent may improvise or report success. Say what can go wrong and what to do then.`,
    `这个工作流没有写明 ${named(stake, t)} 失败时怎么办，智能体可能会自行发挥或谎报成功。请写明可能出什么错、出错后怎么办。`,
  );
  return { message };
}

export const missingFailureModes: Rule = {
  id: 'missing-failure-modes',
  severity: 'warning',
  loss: NO_FAILURE_HANDLING,
  docs: {
    what: 'A workflow in which no place names something that can go wrong and what to do then. One sentence, a table, a troubleshooting section or a pointer to one is enough; an empty heading is not, nor is a routine branch such as "if there is no folder, create it". Reference material is not asked for any. It is a warning where a step writes, sends, deletes or spends, or depends on another machine or a folder outside the project. It is an `info` otherwise, and where the skill speaks of failures in three sentences or more.',
    why: 'When a step fails, an agent with no instruction improvises, or reports success. Named failures with their remedies are one of the three marks that tell a useful skill from a useless one (SkillLens).',
    basis: 'study',
    bad: withWorkflow({ steps: PUBLISHING_STEPS, failures: '' }),
    good: withWorkflow({ steps: PUBLISHING_STEPS }),
  },
  exceptions: [...handlingForms, ...routineBranches, ...borrowedProcedures],
  check(context) {
    const { document } = context;
    // Once the template is there, `unfilled-template` speaks for this rule.
    if (!lacksFailureHandling(context) || blanksOf(document).some(({ passage }) => isInFailureSection(passage)))
      return [];
    return [{ ...procedureAnchor(document), ...verdict(context), fixes: () => [failureTemplate(context)] }];
  },
};
