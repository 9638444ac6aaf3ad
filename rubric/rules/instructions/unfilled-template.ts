import { unhandledStepsOf } from '../../failures/coverage';
import { isFailureTable } from '../../failures/table';
import type { Dimension } from '../../finding';
import { isInBlacklist, lacksBlacklist } from '../../instructions/bans/bans';
import { blacklistLoss } from '../../instructions/bans/template';
import { type Blank, blankSpansIn, blanksOf } from '../../instructions/blanks';
import { isInFailureSection, lacksFailureHandling, NO_FAILURE_HANDLING } from '../../instructions/failures/handling';
import { wordCount } from '../../instructions/speech';
import { MAX_FINDINGS_OF_A_RULE } from '../../limits';
import { groupedBy } from '../../model/places';
import { plural } from '../../plural';
import type { Report, Rule, RuleContext } from '../../rule';
import { withoutSuppressed } from '../../suppression';
import { withWorkflow } from './workflow-example';

const MAX_HINTS = 4;
/** With more, the whole file is a skeleton, and its blanks have one cause. */
const MAX_SEPARATE = 6;
type Template = [Blank, ...Blank[]];
type Loss = NonNullable<Report['loss']>;

function dimensionOf([{ passage }]: Template): Dimension {
  if (isInFailureSection(passage) || (passage.row && isFailureTable(passage.row.table))) return 'failure-modes';
  return isInBlacklist(passage) ? 'blacklist' : 'specificity';
}

/** A table or a list is one template, however many blanks it has. */
function templatesOf({ document }: RuleContext): Template[] {
  const templates = new Map<object, Template>();
  for (const blank of blanksOf(document)) {
    const { passage } = blank;
    const isInTemplateList = isInFailureSection(passage) || isInBlacklist(passage);
    const key = passage.row?.table ?? (isInTemplateList ? passage.section : blank.sentence);
    if (templates.has(key)) templates.get(key)?.push(blank);
    else templates.set(key, [blank]);
  }
  return [...templates.values()];
}

/** A step such as "Run [TODO: the action]." is all blank, so that three of them cost as much as an empty body. */
function isUnwrittenStep({ passage, sentence }: Blank): boolean {
  const [, words] = /^([^[,:，：]*)\[[^[\]]*\][.。]?$/.exec(sentence.prose) ?? [];
  return passage.item !== undefined && words !== undefined && wordCount(words) <= 2;
}

/** What the findings cost that a failure template has silenced. */
function failureGapPoints(context: RuleContext): number {
  const drafted = unhandledStepsOf(context).filter(({ isDrafted }) => isDrafted);
  return drafted.reduce(
    (sum, { points }) => sum + points,
    lacksFailureHandling(context) ? NO_FAILURE_HANDLING.points : 0,
  );
}

/** Inserting a template must never raise the score, so it goes on costing what the gap that it marks did. */
function lossFor(templates: [Template, ...Template[]], context: RuleContext, charged: Set<string>): Loss | undefined {
  const dimension = dimensionOf(templates[0]);
  if (dimension === 'specificity')
    return { dimension, points: templates.reduce((sum, [first]) => sum + (isUnwrittenStep(first) ? 6 : 1), 0) };
  if (charged.has(dimension)) return undefined;
  charged.add(dimension);
  const banGap = (): number => (lacksBlacklist(context) ? blacklistLoss(context.document).points : 0);
  return { dimension, points: Math.max(1, dimension === 'blacklist' ? banGap() : failureGapPoints(context)) };
}

function inDescription({ frontmatter, document, t }: RuleContext): Report[] {
  const value = frontmatter.field('description')?.valueSpan;
  const [first] = value ? blankSpansIn(document.text.slice(value.start, value.end)) : [];
  if (!value || !first) return [];
  const message = t(
    'The description still has a blank, so the agent cannot tell when to load the skill. Fill it in.',
    '描述中还有空白，智能体无法判断何时加载本技能。请填写完整。',
  );
  const span = { start: value.start + first.start, end: value.start + first.end };
  return [{ ...span, message, loss: { dimension: 'frontmatter', points: 3 } }];
}

export const unfilledTemplate: Rule = {
  id: 'unfilled-template',
  severity: 'warning',
  docs: {
    what: 'A blank such as `[TODO: condition]` or `[待填：条件]`, left by a quick-fix or a new skill. A row or paragraph that holds one earns no points: an unfilled failure table or blacklist costs as much as none. In a skeleton with many, those that cost points in the same dimension are one finding.',
    why: 'The agent reads the blank as it stands, and learns nothing from it.',
    basis: 'judgement',
    bad: withWorkflow({ failures: '## If something fails\n\nIf a row has no amount, [TODO: what to do].' }),
    good: withWorkflow(),
  },
  check(context) {
    const { t } = context;
    const charged = new Set<string>();
    const all = templatesOf(context).map((template) => ({ ...template[0], rule: unfilledTemplate.id, template }));
    const templates = withoutSuppressed(all, context).map(({ template }) => template);
    const causeOf = (each: Template): string =>
      templates.length > MAX_SEPARATE ? dimensionOf(each) : `${each[0].start}`;
    const inBody = groupedBy(templates, causeOf).map((group) => {
      const [[first], ...others] = group;
      const blanks = group.flat();
      const hints = [...new Set(blanks.map(({ hint }) => hint.trim().slice(0, 80)))].filter(Boolean);
      const left = hints.slice(0, MAX_HINTS).join(t('; ', '；')) + (hints.length > MAX_HINTS ? '…' : '');
      const count = plural(blanks.length, 'blank is', 'blanks are');
      const message = t(
        `${count} left to fill in${left && ` (${left})`}. Until then this tells the agent nothing and earns no points.`,
        `还有 ${blanks.length} 处空白待填写${left && `（${left}）`}。填好之前，这段内容对智能体没有用，也不得分。`,
      );
      const related = others.slice(0, MAX_FINDINGS_OF_A_RULE).map(([{ start, end }]) => ({ start, end }));
      return { start: first.start, end: first.end, message, related, loss: lossFor(group, context, charged) };
    });
    return [...inDescription(context), ...inBody];
  },
};
