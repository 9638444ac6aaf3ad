import type { Fix, TextEdit } from '../../finding';
import { languageOfText, translator } from '../../language';
import { spanIn } from '../../markdown/wording';
import type { RuleContext } from '../../rule';
import { opens, opensOrder } from '../../words/cues';
import { blank } from '../blanks';
import { templateEdit } from '../insertion';
import { bare } from '../speech';
import type { Hedge } from './hedge';

/** The author's order becomes the action, with a condition before it in place of the hedge. */
function conditionFirst({ sentence, from, to }: Hedge, opening: string, source: string): TextEdit[] | undefined {
  const { prose } = sentence;
  const first = prose.length - bare(prose).length;
  const hedge = spanIn(sentence, from, to);
  const isPlain = !/[*_]/.test(source.slice(Math.max(0, sentence.start - 1), sentence.end + 1).replace(/`[^`]*`/g, ''));
  if (!isPlain || !/^[^,;:，；：(（]+(?:, )?$/.test(prose.slice(first, from)) || !/^[.。]?$/.test(prose.slice(to)))
    return undefined;
  if (!opensOrder(prose.slice(first)) || source[(sentence.offsets[first] ?? 0) - 1] === '[') return undefined;
  const initial = spanIn(sentence, first, first + 1);
  const letter = prose.charAt(first);
  const lowered = /^[A-Z][a-z]/.test(prose.slice(first)) ? letter.toLowerCase() : letter;
  const wordsEnd = spanIn(sentence, first, prose.slice(0, from).replace(/,? ?$/, '').length).end;
  return [templateEdit(initial, opening + lowered), { start: wordsEnd, end: hedge.end, text: '' }];
}

/** Rewrites a hedge as "if CONDITION, then ACTION". Only the hedge itself is ever taken out. */
export function conditionScaffold(hedge: Hedge, { document, t }: RuleContext): Fix {
  const { kind, sentence, from, to } = hedge;
  // In a skill of two languages, the sentence's own is the one that fits.
  const language = languageOfText(sentence.prose);
  const write = translator(language);
  const condition = blank(write('condition', '条件'), language);
  const action = blank(write('action', '具体做法'), language);
  const opening = write(`If ${condition}, then `, `如果${condition}，则`);
  const title = t('Rewrite as "if CONDITION, then ACTION"', '改写为“如果……，则……”');
  const span = spanIn(sentence, from, to);
  const fix = (...edits: TextEdit[]): Fix => ({ title, safe: false, edits });

  if (kind === 'vagueCondition' && !opens('discretion', sentence.prose.slice(from, to))) {
    const moved = language === 'en' ? conditionFirst(hedge, opening, document.text) : undefined;
    if (moved) return fix(...moved);
    const isFirst = /^[A-Z]/.test(sentence.prose.slice(from));
    const comma = /^[,，]/.test(sentence.prose.slice(to)) ? '，' : '';
    const inPlace = write(`${isFirst ? 'If' : 'if'} ${condition}`, comma ? `如果${condition}` : `在${condition}时`);
    return fix(templateEdit(span, inPlace));
  }
  const wordsEnd = spanIn(sentence, 0, sentence.text.replace(/[.。;；!！]$/, '').length).end;
  // Past any mark that closes a link or an emphasis, so that the scaffold stands outside it.
  const at =
    wordsEnd + (/^(?:\]\([^()\s]*\)|[*_]+)*/.exec(document.text.slice(wordsEnd, wordsEnd + 500))?.[0].length ?? 0);
  return fix(
    templateEdit({ start: at, end: at }, write(`: if ${condition}, then ${action}`, `：如果${condition}，则${action}`)),
  );
}
