import type { Fix, TextEdit } from '../../finding';
import { MAX_DESCRIPTION } from '../../frontmatter/fields';
import { isPlainlyAbsent } from '../../frontmatter/misspelling';
import { loadProblem } from '../../hosts/consequence';
import { translator } from '../../language';
import type { Report, Rule, RuleContext } from '../../rule';
import type { Span } from '../../span';
import { NAME, SOUND, withFrontmatter } from '../example';

export const frontmatterDescription: Rule = {
  id: 'frontmatter-description',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: 'The description is missing, empty or longer than 1,024 characters, or it holds `<` or `>` and claude.ai is a chosen host.',
    why: 'It is all that an agent knows of the skill when it chooses one. Hosts drop a skill that has none, and cut or refuse a long one.',
    basis: 'specification',
    bad: withFrontmatter(NAME),
    good: SOUND,
  },
  check(context) {
    const { frontmatter, audience, t } = context;
    const field = frontmatter.field('description');
    const description = frontmatter.text('description')?.trim();
    if (!field || !description)
      return field?.style !== 'broken' && (field || isPlainlyAbsent('description', frontmatter)) ? absent(context) : [];
    const { length } = [...description];
    if (length > MAX_DESCRIPTION) {
      const what = t(
        `The description has ${length} characters, over the limit of ${MAX_DESCRIPTION}`,
        `描述有 ${length} 个字符，超过了 ${MAX_DESCRIPTION} 的上限`,
      );
      const cuts = audience.targets.flatMap(({ name, listing }) => {
        const limit = listing?.descriptionCharacters ?? length;
        return limit < length ? t(`${name} shows only the first ${limit}. `, `${name} 只显示前 ${limit} 个。`) : [];
      });
      const wayOut = cuts.join('') + t('Move the detail to the body.', '请把细节移到正文中。');
      const { message, severity } = loadProblem('long-description', context, what, wayOut);
      const { targets } = audience;
      const isLoaded = targets.length > 0 && !targets.some(({ drops }) => drops.includes('long-description'));
      return [{ ...field.typedSpan, message, severity: isLoaded ? 'warning' : severity }];
    }
    if (!/[<>]/.test(description) || !audience.gates.some(({ drops }) => drops.includes('angle-brackets'))) return [];
    const what = t('The description holds `<` or `>`', '描述中含有 `<` 或 `>`');
    return [
      {
        ...field.typedSpan,
        ...loadProblem('angle-brackets', context, what, t('Say it in words.', '请改用文字表述。')),
      },
    ];
  },
};

function absent(context: RuleContext): Report[] {
  const { frontmatter, eol, t } = context;
  const { block } = frontmatter;
  const field = frontmatter.field('description');
  if (!block) return [];
  const what = t('The frontmatter gives no `description`', '头部没有给出 `description`');
  const wayOut = t('Say what the skill does and when to use it.', '请说明技能做什么、何时使用。');
  const { end } = block.content;
  const fixes = (): Fix[] => {
    const edit = field
      ? descriptionEntry({ start: field.start, end: Math.max(field.end, field.keySpan.end + 1) }, '', '', context)
      : descriptionEntry({ start: end, end }, '', eol, context);
    return block.close ? [{ title: t('Add a description', '添加描述'), safe: false, edits: [edit] }] : [];
  };
  const loss = { dimension: 'frontmatter', points: 4 } as const;
  return [
    {
      ...(field?.keySpan ?? block.open),
      ...loadProblem('no-description', context, what, wayOut),
      loss,
      builtIn: true,
      fixes,
    },
  ];
}

/** An edit that writes a description left to fill in, between two other pieces of text. */
export function descriptionEntry(span: Span, before: string, after: string, { language }: RuleContext): TextEdit {
  const blank = translator(language)('[TODO: what the skill does, and when to use it]', '[待填：技能做什么，何时使用]');
  const lead = `${before}description: "`;
  return {
    ...span,
    text: `${lead}${blank}"${after}`,
    blanks: [{ start: lead.length, end: lead.length + blank.length }],
  };
}
