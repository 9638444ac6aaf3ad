import type { Fix } from '../../finding';
import type { Field } from '../../frontmatter/frontmatter';
import { loadProblem } from '../../hosts/consequence';
import { lineAt, nextLineStart } from '../../lines';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { DESCRIPTION, NAME, SOUND, withFrontmatter } from '../example';

export const frontmatterDuplicateKey: Rule = {
  id: 'frontmatter-duplicate-key',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: 'A key stands twice in the frontmatter, or twice in one of its maps.',
    why: 'Strict parsers refuse the whole frontmatter, and the others keep only one of the values.',
    basis: 'host',
    bad: withFrontmatter(NAME, DESCRIPTION, 'description: Sums invoices.'),
    good: SOUND,
  },
  check: (context) => repeatsIn(context.frontmatter.fields, context),
};

function repeatsIn(fields: Field[], context: RuleContext): Report[] {
  const { t } = context;
  const firsts = new Map<string, Field>();
  return fields.flatMap((field) => {
    const first = firsts.get(field.key);
    if (!first) {
      firsts.set(field.key, field);
      return repeatsIn(field.children, context);
    }
    const isCore = fields === context.frontmatter.fields && ['name', 'description', 'metadata'].includes(field.key);
    const what = t(`${shown(field.key)} is given twice`, `${shown(field.key)} 出现了两次`);
    const problem = loadProblem(
      isCore ? 'duplicate-key' : 'duplicate-optional-key',
      context,
      what,
      t('Keep one.', '请只保留一个。'),
    );
    return [{ ...field.keySpan, ...problem, fixes: () => removals(first, field, context) }];
  });
}

function removals(first: Field, second: Field, { skill: { text }, t }: RuleContext): Fix[] {
  const start = lineAt(text, second.start).start;
  if (text.slice(start, second.start).trim()) return [];
  const typed = ({ typedSpan }: Field): string => text.slice(typedSpan.start, typedSpan.end);
  const lines = { start, end: nextLineStart(text, second.end) };
  return [
    replacing(
      lines,
      '',
      t(`Remove the second ${second.key}`, `删除第二个 ${second.key}`),
      typed(first) === typed(second),
    ),
  ];
}
