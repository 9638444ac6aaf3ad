import type { Fix } from '../../finding';
import { blank, blanksOf, writtenPassages } from '../../instructions/blanks';
import { templateEdit } from '../../instructions/insertion';
import { isWorkflow } from '../../instructions/kind/workflow';
import { contentEnd } from '../../instructions/numbering';
import { mainProcedure } from '../../instructions/procedure';
import { bare } from '../../instructions/speech';
import { translator } from '../../language';
import { lineAt } from '../../lines';
import type { Step } from '../../markdown/document';
import { overlapping } from '../../markdown/lookup';
import type { Rule, RuleContext } from '../../rule';
import { has, opens } from '../../words/cues';
import { withWorkflow } from './workflow-example';

/** One more item for a list; one more paragraph for a last step that is a section. */
function checkAfter(first: Step, last: Step, { document, language, eol, t }: RuleContext): Fix {
  const { text } = document;
  const write = translator(language);
  const proof = blank(write('what shows that it is right', '怎样才算正确'), language);
  const check = write(`Check the result: ${proof}.`, `检查结果：${proof}。`);
  const end = contentEnd(last, undefined, document);
  const at = text.slice(0, end).trimEnd().length;
  const margin = text.slice(lineAt(text, last.start).start, last.start).replace(/[^>\s]/g, ' ');
  const isLazy = first.number === last.number;
  const marker = `${isLazy ? last.number : last.number + 1}${text.charAt(last.numberSpan.end)}`;
  const gap = end > last.end ? eol + margin.trimEnd() : '';
  const added = last.form === 'item' ? `${gap}${eol}${margin}${marker} ${check}` : `${eol}${eol}${check}`;
  return {
    title: t('Add a check of the result', '添加检查结果的步骤'),
    safe: false,
    edits: [templateEdit({ start: at, end: at }, added)],
  };
}

export const uncheckedResult: Rule = {
  id: 'unchecked-result',
  severity: 'info',
  loss: { dimension: 'workflow', points: 1 },
  docs: {
    what: 'A procedure of three or more steps that runs or writes something, in a skill that nowhere has the agent verify, test, compare or review.',
    why: 'An agent that is not told to look reports success whatever came out.',
    basis: 'judgement',
    bad: withWorkflow({ steps: '1. Read the CSV.\n2. Write the total to `summary.json`.\n3. Tell the user.' }),
    good: withWorkflow(),
  },
  check(context) {
    const { document, t } = context;
    const procedure = isWorkflow(context) ? mainProcedure(document) : undefined;
    const last = procedure?.steps.at(-1);
    if (!procedure || !last || procedure.steps.length < 3) return [];
    const texts = [...writtenPassages(document), ...document.codeBlocks.flatMap(({ lines }) => lines)];
    if (texts.some(({ text }) => has('verification', text))) return [];
    // Once a step to fill in is there, `unfilled-template` speaks for this rule.
    if (blanksOf(document).some(({ sentence }) => opens('verification', sentence.prose.slice(0, 20)))) return [];
    if (!overlapping(document.sentences, procedure).some(({ prose }) => opens('producing', bare(prose)))) return [];
    const { start, end } = last.passage?.sentences[0] ?? last.numberSpan;
    const message = t(
      'The procedure ends here without checking its result, so the agent will report success whatever came out. Add a step that verifies it.',
      '流程到此结束，却从未检查结果，无论产出如何智能体都会报告成功。请加上验证的步骤。',
    );
    return [{ start, end, message, fixes: () => [checkAfter(procedure.steps[0], last, context)] }];
  },
};
