import { withoutSecrets } from '../../evaluation/runners/secrets';
import { redactSecrets } from '../../rubric/safety/secrets';
import { termsOf } from '../terms';
import type { Turn } from '../transcripts/turn';

/** A sentence that the user typed. */
export interface Statement {
  text: string;
  at?: string;
}

const [SHORTEST, LONGEST] = [5, 240];
/** A longer message is mostly something pasted, and so not the user's own words. */
const LONGEST_MESSAGE = 4000;
const NOT_THEIR_WORDS = /```[\s\S]*?(?:```|$)|^[ \t]*>.*$|<!--|-->/gm;
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？；])|\n/;

const secretName = String.raw`(?:pass(?:word|wd|phrase|code)|\bpin\b|secret|token|\bkey\b|密码|口令|密钥|令牌)`;
const NAMED_SECRET = new RegExp(String.raw`${secretName}\s?(?:is\b|[:=：是为]|["'\x60“]|(?:\S+ )?[!-~]*\d)`, 'i');
const OPAQUE = /(?=[\w+/-]{0,40}\d)[\w+/-]{24,}|\d[\d -]{11,}\d/;

export function holdsSecret(text: string): boolean {
  return NAMED_SECRET.test(text) || OPAQUE.test(text) || withoutSecrets(redactSecrets(text, '')) !== text;
}

/** The user's own short sentences. One with anything like a secret in it is left out whole. */
export function statementsIn(turns: Turn[]): Statement[] {
  return turns.flatMap((turn) => {
    if (turn.role !== 'user' || turn.text.length > LONGEST_MESSAGE) return [];
    return turn.text
      .replace(NOT_THEIR_WORDS, '\n')
      .split(SENTENCE_END)
      .map((sentence) =>
        sentence
          .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
          .replace(/^ ?(?:[-*]|\d+[.)]) /, '')
          .trim(),
      )
      .filter((text) => text.length >= SHORTEST && text.length <= LONGEST && !holdsSecret(text))
      .map((text) => ({ text, at: turn.at }));
  });
}

const clauseStart = '(?:^|[,:;] )(?:(?:please|and|also|but|you should|you must),? ){0,2}';
const STANDING_WISH = new RegExp(
  [
    String.raw`${clauseStart}(?:always|never(?! mind)|don['’]?t|do not|avoid|prefer|stop \w+ing|call me|remember (?:that|to))\b`,
    String.raw`\b(?:i|we)(?: really| do)? (?:prefer|like|hate|dislike|always|never|usually|only use|don['’]?t (?:like|want|use))\b`,
    String.raw`\bi(?:['’]d| would) (?:rather|prefer)\b|\bi(?:['’]m| am) an? |\bi work (?:as|at|on|in)\b|\bmy name is\b`,
    String.raw`\b(?:from now on|going forward|in (?:the )?future|by default)\b`,
    '以后|今后|从现在(?:起|开始)|一律|始终|永远|记住|叫我|每次都要|务必|(?:^|[，：])请?(?:不要|别再?|总是|默认|[用使]+[中英]文)',
    '我们?(?:更|比较|不|很)?(?:喜欢|偏好|习惯|讨厌|倾向)|我们?(?:一般|通常|总是|从不|只用)|我是一?[名个位]',
  ].join('|'),
  'i',
);

/** Whether a sentence says who the user is, or how they want things done beyond the task at hand. */
export function isStandingWish(text: string): boolean {
  return STANDING_WISH.test(text) && !/[?？]$/.test(text);
}

const NEGATION = /\b(?:never|not|no|avoid|stop|hate|dislike|without)\b|n['’]t\b|\bdont\b|不|别|讨厌|禁止|避免/i;
const FRAMING =
  /\b(?:always|never|not|don['’]?t|really|prefer|like|want|use|remember|again|also|from now on|going forward)\b|以后|今后|一律|始终|永远|记住|总是|不要|喜欢|使用|[我你别都再]/gi;
const ALIKE = 0.75;

/** Whether two sentences ask for the same. "Tabs over spaces" and "spaces over tabs" do not. */
export function isSameWish(first: string, second: string): boolean {
  const [a = [], b = []] = [first, second].map((text) => [...new Set(termsOf(text.replace(FRAMING, ' ')))]);
  const [sharedOfA, sharedOfB] = [a.filter((term) => b.includes(term)), b.filter((term) => a.includes(term))];
  const contrasts = /\b(?:over|than|instead|not|to)\b|而不是|而非/i.test(first);
  return (
    NEGATION.test(first) === NEGATION.test(second) &&
    // Where each has a word that the other lacks, that word is usually the point: English, or Chinese.
    sharedOfA.length === Math.min(a.length, b.length) &&
    (2 * sharedOfA.length) / (a.length + b.length) >= ALIKE &&
    (!contrasts || sharedOfA.join() === sharedOfB.join())
  );
}
