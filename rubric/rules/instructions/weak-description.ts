import type { Fix } from '../../finding';
import { MAX_DESCRIPTION } from '../../frontmatter/fields';
import type { Field } from '../../frontmatter/frontmatter';
import { blank, blankSpansIn } from '../../instructions/blanks';
import { templateEdit } from '../../instructions/insertion';
import { wordCount } from '../../instructions/speech';
import { languageOfText, translator } from '../../language';
import type { Report, Rule, RuleContext } from '../../rule';
import { has, opens, without } from '../../words/cues';
import { isOtherLanguage } from '../../words/other-languages';
import { NAME, SOUND, withFrontmatter } from '../example';

const MIN_TRIGGER_WORDS = 2;
const FEW_TRIGGER_WORDS = 3;

function occasionScaffold({ valueSpan, style }: Field, description: string, { document, t }: RuleContext): Fix[] {
  const language = languageOfText(description);
  const write = translator(language);
  const request = blank(write('asks for what, in their own words', '提出什么请求，用他们的原话'), language);
  const stop = /[.!?。！？]\s*$/.test(description) ? '' : write('.', '。');
  const added = stop + write(` Use when the user ${request}.`, `当用户${request}时使用。`);
  if ([...description].length + added.length > MAX_DESCRIPTION) return [];
  const at = valueSpan.end - (style === 'quoted' ? 1 : 0);
  const edits = [templateEdit({ start: at, end: at }, added)];
  if (style === 'plain' && added.includes(': ')) {
    // A colon and a space would end a plain value.
    const typed = document.text.slice(valueSpan.start, valueSpan.end);
    edits[0] = templateEdit(valueSpan, `'${typed.replaceAll("'", "''")}${added}'`);
  }
  return [{ title: t('Add when to use the skill', '补充何时使用本技能'), safe: false, edits }];
}

function weaknessOf(
  field: Field,
  description: string,
  context: RuleContext,
): Omit<Report, 'start' | 'end'> | undefined {
  const { frontmatter, t } = context;
  const listing = `${description} ${frontmatter.text('when_to_use') ?? ''}`;
  // A blank is `unfilled-template`'s finding.
  if (blankSpansIn(description).length > 0) return undefined;
  // The agent never chooses such a skill: its description is only a label in a menu.
  if (/^(?:true|yes|on|1)$/i.test(String(frontmatter.field('disable-model-invocation')?.value))) return undefined;
  const hasOccasion = frontmatter.field('when_to_use') !== undefined || has('occasion', description);
  const fixes = (): Fix[] => occasionScaffold(field, description, context);
  const triggerWords = wordCount(without('filler', listing));
  if (triggerWords < MIN_TRIGGER_WORDS) {
    const message = t(
      'The description has almost no word that a request could match, so the agent will not load the skill. Say what it does and when to use it, in the words that users type.',
      '描述里几乎没有能与请求对上的词，智能体不会加载本技能。请用用户会说的词，写明它做什么、何时使用。',
    );
    return { message, loss: { dimension: 'frontmatter', points: 3 }, fixes };
  }
  if (!hasOccasion) {
    if (isOtherLanguage(description)) return undefined;
    const message = t(
      'The description says what the skill does but not when to use it, and it is all that the agent sees before choosing. Add "Use when…", with the words that users type.',
      '描述只说了技能做什么，没说何时使用，而智能体选择技能时只看得到描述。请加上“当用户……时使用”，并带上用户会说的词。',
    );
    // What a skill does is most often trigger enough, unless it is said in very few words.
    return { message, severity: triggerWords < FEW_TRIGGER_WORDS ? 'warning' : 'info', fixes };
  }
  if (!opens('occasionOnly', description) || /[.。;；:：—–] ?\S| - /.test(description.replace(/\w\.\w/g, '')))
    return undefined;
  const message = t(
    'The description says when to use the skill but not what it does, so the agent cannot weigh it against others. Begin with what it does.',
    '描述只说了何时使用，没说技能做什么，智能体难以在几个技能之间取舍。请先写它做什么。',
  );
  return { message, severity: 'info', loss: { dimension: 'frontmatter', points: 1 } };
}

export const weakDescription: Rule = {
  id: 'weak-description',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 2 },
  docs: {
    what: 'A description with hardly a word that a request could match. As an `info`, one that does not say when to use the skill, or what it does. `when_to_use` counts. A skill with `disable-model-invocation: true` is exempt.',
    why: 'The name and the description are all that an agent sees when it chooses a skill. The specification asks for what it does, when to use it, and keywords.',
    basis: 'specification',
    bad: withFrontmatter(NAME, 'description: Totals a CSV export of invoices.'),
    good: SOUND,
  },
  check(context) {
    const field = context.frontmatter.field('description');
    const description = context.frontmatter.text('description')?.trim();
    if (!field || !description || field.style === 'broken' || field.style === 'alias') return [];
    // What YAML cut off at ` #` is another rule's finding, and may be just the part that is missing.
    if (/^[ \t]+#/.test(context.document.text.slice(field.valueSpan.end, field.valueSpan.end + 20))) return [];
    const weakness = weaknessOf(field, description, context);
    return weakness ? [{ ...field.valueSpan, ...weakness }] : [];
  },
};
