import type { Fix, TextEdit } from '../../finding';
import { type Language, languageOfText, translator } from '../../language';
import { spanIn } from '../../markdown/wording';
import type { RuleContext } from '../../rule';
import { has, isOnly, opens, opensOrder } from '../../words/cues';
import { blank } from '../blanks';
import { templateEdit } from '../insertion';
import type { Hedge } from './hedge';
import { hedgedOrder } from './mood';

/** Puts the condition in front of the one order that the hedge belongs to, and takes the hedge out. */
function conditionFirst(hedge: Hedge, condition: string): TextEdit[] | undefined {
  const { sentence, from, to, before, after, document } = hedge;
  const lead = before.replace(/,? ?$/, '');
  const order = hedgedOrder({ ...hedge, clause: lead.replace(/^\W+/, '') });
  const first = lead.length - order.length;
  const source = document.text.slice(Math.max(0, sentence.start - 1), sentence.end + 1);
  const isPlain = from === before.length && !/[*_[]/.test(source.replace(/`[^`]*`/g, '')) && /^\.?$/.test(after);
  if (!isPlain || first < 0 || !opensOrder(order) || /[,;:(]/.test(order) || has('conjunction', order))
    return undefined;
  const removal = { start: spanIn(sentence, first, lead.length).end, end: spanIn(sentence, from, to).end, text: '' };
  if (/\w/.test(lead.slice(0, first))) {
    const { end } = spanIn(sentence, 0, first - 1);
    return [templateEdit({ start: end, end }, `, if ${condition},`), removal];
  }
  const initial = /^[A-Z][a-z]/.test(order) ? order.charAt(0).toLowerCase() : order.charAt(0);
  return [templateEdit(spanIn(sentence, first, first + 1), `If ${condition}, then ${initial}`), removal];
}

/** What stands in the hedge's place where it leaves open when, or whether, to act. */
function conditionInPlace({ kind, words, after }: Hedge, condition: string, language: Language): string {
  if (language === 'zh') return /^[,，]/.test(after) ? `如果${condition}` : `在${condition}时`;
  const opening = `${/^[A-Z]/.test(words) ? 'If' : 'if'} ${condition}`;
  if (kind !== 'vagueOrder') return opening;
  // These words take a noun or an -ing form after them, and not an order.
  return /(?:consider|worth)$/i.test(words) ? `${opening}, go ahead with` : `${opening},`;
}

/** Replaces the hedge with a blank for what it leaves open. Only the hedge itself is ever taken out. */
export function rewriteHedge(hedge: Hedge, { t }: RuleContext): Fix {
  const { kind, sentence, from, to, words } = hedge;
  // In a skill of two languages, the hedge's own is the one that fits.
  const language = languageOfText(words);
  const write = translator(language);
  const span = spanIn(sentence, from, to);
  if ((kind === 'vagueCondition' || kind === 'vagueOrder') && !opens('discretion', words)) {
    const condition = blank(write('condition', '条件'), language);
    const moved = kind === 'vagueCondition' && language === 'en' ? conditionFirst(hedge, condition) : undefined;
    const edits = moved ?? [templateEdit(span, conditionInPlace(hedge, condition, language))];
    return { title: t('Rewrite as "if CONDITION, then ACTION"', '改写为“如果……，则……”'), safe: false, edits };
  }
  const hint = isOnly('discretion', words)
    ? write('the rule to decide by', '判断标准')
    : kind === 'vagueAmount'
      ? write('the number', '具体数值')
      : write('the value or the choice', '具体的数值或做法');
  const edits = [templateEdit(span, blank(hint, language) + (words.endsWith('的') ? '的' : ''))];
  return { title: t(`Replace "${words}" with a blank to fill in`, `把“${words}”换成待填的空白`), safe: false, edits };
}
