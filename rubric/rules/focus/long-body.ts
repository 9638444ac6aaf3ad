import type { Fix } from '../../finding';
import { isMovable, moveSection } from '../../focus/move-section';
import { type TokenCost, tokenCost } from '../../focus/token-cost';
import { firstLineOf, positionsIn } from '../../lines';
import type { Section } from '../../markdown/document';
import type { Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { has } from '../../words/cues';
import { SOUND, withBody } from '../example';

const MAX_LINES = 500;
const MAX_TOKENS = 5000;
const MOST_OFFERED = 3;
const NEEDED_TITLES = ['workflowTitle', 'failureTitle', 'banTitle', 'essentialTitle'] as const;

export const longBody: Rule = {
  id: 'long-body',
  severity: 'info',
  docs: {
    what: `The body is past the specification's advice of ${MAX_LINES} lines or ${MAX_TOKENS} tokens (estimated). At twice either, with a section that can be moved, it is a warning. The fix moves a section to \`references/\` and leaves a pointer.`,
    why: 'The whole body is paid for at each use, and Claude Code keeps only the first 5,000 tokens of it once a conversation is compacted. In SkillsBench, a few focused modules did better than one exhaustive document.',
    basis: 'specification',
    bad: withBody(`## Rates\n\n${'- One more rate.\n'.repeat(MAX_LINES)}`),
    good: SOUND,
  },
  check(context) {
    const { skill, frontmatter, document, t } = context;
    const body = skill.text.slice(frontmatter.bodyStart).trim();
    const lines = positionsIn(body)(body.length).line;
    // No text takes more than about one token a character, and most skills are settled by that.
    if (lines <= MAX_LINES && body.length < MAX_TOKENS) return [];
    const cost = tokenCost(context);
    const excess = Math.max(lines / MAX_LINES, cost.body / MAX_TOKENS);
    if (excess <= 1) return [];
    const movable = movableSections(cost, context);
    const largest = movable[0]?.section;
    const tokens = Math.ceil(cost.body / 100) * 100;
    const what = t(
      `The body has ${lines} lines and about ${tokens} tokens, all paid for at each use; the specification advises at most ${MAX_LINES} and ${MAX_TOKENS}.`,
      `正文有 ${lines} 行、约 ${tokens} 个 token，每次使用都要全部载入；规范建议不超过 ${MAX_LINES} 行、${MAX_TOKENS} 个 token。`,
    );
    const wayOut = largest
      ? t(
          ` Move detail such as ${shown(largest.title)} to \`references/\`.`,
          `请把 ${shown(largest.title)} 这类细节移到 \`references/\` 中。`,
        )
      : t(' Move detail to `references/`.', '请把细节移到 `references/` 中。');
    const { start, end } = largest?.heading ?? document.sections[1]?.heading ?? firstLineOf(skill.text);
    const fixes = (): Fix[] => movable.flatMap(({ section }) => moveSection(section, context, t) ?? []);
    return [{ start, end, message: what + wayOut, severity: excess > 2 && largest ? 'warning' : 'info', fixes }];
  },
};

function isNeeded({ title, isTitle }: Section): boolean {
  return !isTitle && NEEDED_TITLES.some((cue) => has(cue, title));
}

/** The largest sections, but not the title's, which is the whole skill, nor what the agent needs at every use. */
function movableSections({ body, sections }: TokenCost, context: RuleContext): TokenCost['sections'] {
  const { document, t } = context;
  const steps = document.steps.filter(({ form, unit }) => form === 'heading' && unit);
  const needed = [...steps, ...document.sections.filter(isNeeded)];
  const touchesNeeded = ({ start, end }: Section): boolean => needed.some((one) => one.start < end && start < one.end);
  return sections
    .filter(({ section, tokens }) => section.depth > 1 || tokens < body * 0.8)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, 50)
    .filter(({ section }) => !touchesNeeded(section) && isMovable(section, context, t))
    .slice(0, MOST_OFFERED);
}
