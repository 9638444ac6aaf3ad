const STOP_WORDS = new Set(
  `a an and are as at be been but by can do does for from has have how i if in into is it its me my of on or our please so
  that the their them then there these they this to us was we were what when which why will with would you your`.split(
    /\s+/,
  ),
);
/** Particles, which part Chinese words as spaces part English ones. */
const PARTICLES = /[的了吗呢吧啊请]/g;
const RUN = /(\p{sc=Han}+)|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+/gu;

/** A minimal stemmer, enough to give `fails`, `failed` and `failing` one stem. */
function stem(word: string): string {
  if (word.length < 4 || word.length > 30) return word;
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)([^aeiou\d])\1$/, '$1');
}

/** Chinese has no spaces, and overlapping pairs of characters find its words without a dictionary. */
function pairs(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((each, index) => characters[index] + each);
}

/** What a text is about, in a form in which English and Chinese texts can be compared and searched. */
export function termsOf(text: string): string[] {
  const runs = text.normalize('NFKC').toLowerCase().replace(PARTICLES, ' ').matchAll(RUN);
  return [...runs].flatMap(([run, han]) => (han ? pairs(han) : STOP_WORDS.has(run) ? [] : stem(run)));
}
