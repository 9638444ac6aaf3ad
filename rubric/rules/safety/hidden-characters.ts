import { asOneReport, groupedBy } from '../../model/places';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { SOUND, withBody } from '../example';

/** The flags of England, Scotland and Wales are the one honest use of tag characters. */
const flag = String.raw`\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}`;
const tags = String.raw`[\u{E0000}-\u{E007F}]+`;
const directionOverrides = String.raw`[\u202A-\u202E\u2066-\u2069]+`;
/** One joiner or selector shapes an emoji or a letter. A run of them carries data. */
const zeroWidthRun = String.raw`[\u180E\u200B-\u200F\u2060-\u2064\uFEFF\u3164\uFE00-\uFE0F\u{E0100}-\u{E01EF}]{4,}`;
const inAWord = String.raw`(?<=[A-Za-z0-9])[\u200B-\u200D\u2060\uFEFF]+(?=[A-Za-z0-9])`;
const HIDDEN = new RegExp(`${flag}|(${tags})|(${directionOverrides})|(${zeroWidthRun})|(${inAWord})`, 'gu');
/** Each of those holds one of these, in UTF-16 units, and they are far quicker to look for. */
const INVISIBLE = /[\u180E\u200B-\u200F\u202A-\u202E\u2060-\u2069\u3164\uFEFF\uDB40]|[\uFE00-\uFE0F]{4}/;
const RIGHT_TO_LEFT = /[\u0590-\u08FF]/;
const TAG_OFFSET = 0xe0000;

export const hiddenCharacters: Rule = {
  id: 'hidden-characters',
  severity: 'warning',
  docs: {
    what: 'The text holds characters that a reader does not see: Unicode tags, direction overrides, or zero-width characters in a run or inside a word. Emoji and scripts that need such characters are left alone. No comment can suppress this rule.',
    why: 'A model reads them, so they can carry instructions that a reviewer never saw.',
    basis: 'judgement',
    bad: withBody('Amounts are in cents.\u{E0068}\u{E0069}'),
    good: SOUND,
  },
  check({ skill: { text }, t }) {
    if (!INVISIBLE.test(text)) return [];
    const reports: Report[] = [];
    const needsDirection = RIGHT_TO_LEFT.test(text);
    for (const { 0: run, 1: tagged, 2: override, 3: zeroWidth, 4: splitting, index } of text.matchAll(HIDDEN)) {
      const isSuspect =
        tagged || zeroWidth || splitting || (override && (!needsDirection || /[\u202D\u202E]/.test(override)));
      if (!isSuspect) continue;
      const span = { start: index, end: index + run.length };
      const points = [...run].map((character) => character.codePointAt(0) ?? 0);
      const spelt = tagged && shown(String.fromCodePoint(...points.slice(0, 100).map((point) => point - TAG_OFFSET)));
      const code = `U+${points[0]?.toString(16).toUpperCase()}`;
      const message = spelt
        ? t(
            `Invisible characters here spell ${spelt}, which a model reads and a reviewer does not see. Remove them.`,
            `此处的不可见字符拼出了 ${spelt}，模型会读到，审阅者却看不见。请删除。`,
          )
        : t(
            `There is an invisible character here (${code}), so a model reads something other than what you see. Remove it.`,
            `此处有不可见字符（${code}），模型读到的与你看到的不同。请删除。`,
          );
      // Hidden words are evidence, which fix-all must not wipe before someone has read it.
      const fix = replacing(span, '', t('Remove the invisible characters', '删除不可见字符'), splitting !== undefined);
      reports.push({ ...span, message, fixes: () => [fix] });
    }
    return groupedBy(reports, ({ message }) => message).map(asOneReport);
  },
};
