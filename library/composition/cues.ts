/** The words by which a skill's text says that it uses another, in English and Chinese. */

const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;
/** Whole words, and not parts of a name such as `read-csv`. */
const english = (...words: string[]): string => String.raw`(?<![\w-])${anyOf(...words)}(?![\w-])`;

/** An order to use what follows. */
export const ORDER: string = anyOf(
  english('uses?', 'using', 'invokes?', 'runs?', 'calls?', 'loads?', 'read', 'follow', 'apply', 'activate', 'with'),
  english('requires', 'depends on', 'builds on', 'built on', 'delegates? to', 'via', 'understand'),
  '使用|调用|加载|读取|阅读|先读|运行|执行|遵循|依赖|基于|通过|用',
);

export const SKILL_WORD: string = anyOf(String.raw`(?:sub-?)?skills?\b`, '子?技能');

/** The sentence sends the reader away, forbids, gives an example, or tells what the user does. */
export const NOT_A_USE = new RegExp(
  anyOf(
    english('instead', 'rather than', 'never', 'separate', 'sibling', 'companion', 'example', 'such as', 'prefer'),
    String.raw`\b(?:do not|don['’]t|not to|no need to) (?:use|invoke|call|run|load|read)|\be\.g\.`,
    String.raw`\b(?:user|they) (?:can |may |explicitly )?(?:invoke|run|call)s? |用户可以`,
    '改用|改走|转到|转用|切到|切换到|而非|而不是|不要|不得|禁止|无需|不需要|路由|例如|示例|比如',
    '[❌✅]',
  ),
  'i',
);

/** The sentence names requests that are the other skill's to serve. */
export const HAND_OVER = new RegExp(
  anyOf(
    String.raw`^[\s>*+-]*(?:for (?!each|every|all\b)|.{0,12}(?:用户|\bthe user (?:wants|asks|needs)))`,
    '请使?用|优先使用|对于',
  ),
  'i',
);

export const CONDITION = new RegExp(
  anyOf(english('if', 'when', 'unless', 'otherwise', 'optionally'), '如果|若|如需|时[，,]|可选'),
  'i',
);

/** Ends the text before an order that is for one occasion: "**View logs**: Use…", "Need logs? Use…", "logs (use…". */
export const OCCASION = /(?:^|\n)[ \t]*[-*+] [^\n.。]{1,120}[?？:：→]\**\s*[^\n.。]{0,20}$|[(（][^()（）]{0,20}$/;

/** Starts the text after a skill that is for other work than this one's: "Use `deploy` for releases". */
export const FOR_PURPOSE = /^\W*(?:skill\s+)?for (?!each|every|all\b)/;

/** A heading over other skills that this one only points to. */
export const POINTER_HEADING = new RegExp(
  anyOf(
    english('related', 'see also', 'when not', 'not for', 'do not use', 'out of scope', 'next steps?', 'examples?'),
    '相关|参考|另见|不适用|不在|边界|下一步|示例',
  ),
  'i',
);
