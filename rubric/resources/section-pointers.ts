import type { Exception } from '../exceptions';
import { isExcepted } from '../exceptions';
import type { Sentence } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import { markdownFilesOf } from '../model/markdown-files';
import type { ParsedSkill } from '../parsed-skill';
import type { Span } from '../span';
import { has } from '../words/cues';
import { anchorKey } from './anchors';
import { pathMentions } from './mentions';

/** Words such as `see "Rates" below`. The span is the name's. */
export interface SectionPointer extends Span {
  name: string;
  /** The rest of the sentence. */
  after: string;
  /** The words say that the section is in this very file. */
  isLocal: boolean;
  sentence: Sentence;
  parsed: ParsedSkill;
}

const marked = String.raw`(?:\*{1,2}["“]?|["“「『《【])(?<marked>[^"“”「」『』《》【】*\n]{2,60})(?:["”]?\*{1,2}|["”」』》】])`;
const capitalised = String.raw`(?<plain>[A-Z][\w-]*(?: (?:[A-Z][\w-]*|and|&)){0,4})(?= section|,? \(?(?:below|above)\b)`;
const unmarked = String.raw`(?<lower>(?<=the )[a-z][a-z-]+(?: [a-z-]+)?(?= section)|[\u4e00-\u9fff]{2,8}?(?=章节|一节|小节|部分))`;
const inCode = String.raw`\x60(?:#+ )?(?<code>[A-Z][\w ]{2,60})\x60(?= section)`;
const verb = String.raw`\b(?:[Ss]ee|[Rr]efer to|[Ff]ollow(?: the \w+ (?:in|under))?|[Cc]onsult|(?:[Gg]o|[Ss]kip|[Jj]ump) to|(?:described|listed|explained) (?:in|under)) (?:the )?|(?:见|参考|参阅|按照?)(?<near>[上下][文方面]的?)? ?`;
const POINTER = new RegExp(
  String.raw`(?:${verb})(?<lead>section )?(?:${marked}|${capitalised}|${inCode}|${unmarked})(?<noun> section| ?(?:章节|一节|小节|部分))?(?<place>,? \(?(?:below|above))?`,
  'dg',
);
/** A heading, a bold label, a tag, or a line's first words before a colon. */
const LABEL =
  /^[ \t>]*(?:#+ (.*)|(?:[-*|] |\d+\. )?\*\*(.*?)\*\*|<(?:summary>(.*)|([\w-]+)>)|(?:[-*] )?([^\n:：]{2,60})[:：]|(.*)\r?\n[=-]{3,})/gm;

/** The first letters of each word, so that its ending does not count, and each Chinese character. */
const wordsOf = (text: string): string[] => text.toLowerCase().match(/(?<![a-z\d])[a-z\d]{1,4}|[\u4e00-\u9fff]/g) ?? [];

/** People shorten and reword a title as they cite it, so most of its words are enough. */
function hasSection(text: string, name: string): boolean {
  const words = wordsOf(name.replace(/(?<=\S),? step \d+$/i, ''));
  return [...text.matchAll(LABEL)].some((match) => {
    const label = match.slice(1).find(Boolean)?.slice(0, 200) ?? '';
    if (/\bsee\b|见/i.test(label) && !match[1]) return false;
    const own = new Set(wordsOf(label));
    return (
      anchorKey(label).includes(anchorKey(name)) || words.filter((word) => own.has(word)).length > words.length * 0.6
    );
  });
}

const namedFiles = ({ parsed, sentence }: SectionPointer) =>
  overlapping(pathMentions(parsed), sentence).filter(({ path, written }) => written && path.endsWith('.md'));

export const pointerExceptions: Exception<SectionPointer>[] = [
  {
    name: 'a section of some other document',
    example: 'See the "Billing" section of the dashboard.',
    test: (pointer) => {
      const files = namedFiles(pointer);
      if (pointer.isLocal || (files.length > 0 && files.every(({ found }) => found))) return false;
      return (
        files.length > 0 ||
        /^ (?:of|in|on|at|from|under) (?!this)/.test(pointer.after) ||
        /https?:|\]\(/.test(pointer.parsed.skill.text.slice(pointer.sentence.start, pointer.sentence.end))
      );
    },
  },
];

function leadsNowhere(pointer: SectionPointer): boolean {
  const { parsed, name, isLocal } = pointer;
  if (hasSection(parsed.skill.text, name) || isExcepted(pointerExceptions, pointer)) return false;
  const named = namedFiles(pointer).map(({ path }) => parsed.skill.files.read(path) ?? '');
  const others = isLocal || named.length > 0 ? named : markdownFilesOf(parsed).map(({ text }) => text);
  // An empty or unreadable file proves nothing.
  return !others.some((text) => !text || hasSection(text, name));
}

const MAX_POINTERS = 50;

/** The pointers in the words of SKILL.md to a section that is not there. */
export function deadPointers(parsed: ParsedSkill): SectionPointer[] {
  const { text, sentences, codeSpans } = parsed.document;
  return [...text.matchAll(POINTER)]
    .flatMap(({ 0: whole, index, groups = {}, indices }): SectionPointer[] => {
      const { marked, plain, code, lower } = indices?.groups ?? {};
      const [start = 0, end = 0] = marked ?? plain ?? code ?? lower ?? [];
      const [sentence] = overlapping(sentences, { start, end });
      const isLocal = !!(groups.place ?? groups.near);
      const isCode = overlapping(codeSpans, { start: index, end: index + 1 }).length > 0;
      if (!sentence || isCode || !(isLocal || groups.noun || groups.lead)) return [];
      const name = text.slice(start, end);
      // "The next section" and "the Table below" are no titles.
      const mayBeNoTitle =
        lower || (plain && !groups.noun && !groups.lead && !(/^see/i.test(whole) && name.includes(' ')));
      if (mayBeNoTitle && !has('failureTitle', name)) return [];
      const after = text.slice(index + whole.length, sentence.end);
      return [{ start, end, name, after, isLocal, sentence, parsed }];
    })
    .slice(0, MAX_POINTERS)
    .filter(leadsNowhere);
}
