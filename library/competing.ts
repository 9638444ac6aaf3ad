import { type Card, isListed } from './card';
import { EXCLUSION, FILLER, FILLER_HAN } from './description-words';
import { termsOf } from './terms';

/** Two skills whose descriptions ask for the same requests. */
export interface Rivalry {
  cards: [Card, Card];
  /** From 0 to 1. */
  similarity: number;
  /** The words that they share. */
  shared: string[];
}

interface Pitch {
  card: Card;
  /** The description, without filler and without what it says that the skill is not for. */
  claims: string;
  /** How often each term occurs. */
  terms: Map<string, number>;
  /** The terms that the skill is about: those of its name, and one that it keeps repeating. */
  subject: string[];
}

const LEAST_SIMILARITY = 0.42;
const LEAST_SHARED_TERMS = 3;
const LEAST_REPEATS = 3;
const LONGEST_DESCRIPTION = 2000;
/** Keeps a term's weight steady in a library too small to tell rare terms from common ones. */
const PRIOR = 10;

function pitchOf(card: Card): Pitch {
  const claims = card.description
    .slice(0, LONGEST_DESCRIPTION)
    .normalize('NFKC')
    .toLowerCase()
    .split(/[.;!]\s|[。;]/)
    .map((sentence) => sentence.split(EXCLUSION)[0])
    .join(' ')
    .replace(/['’][a-z]+|\b(?:e\.g|i\.e)\b/g, '')
    .replace(/[a-z]+/g, (word) => (FILLER.has(word) ? '' : word))
    .replace(FILLER_HAN, ' ');
  const terms = new Map<string, number>();
  // A lone Chinese character is a scrap of a word; a lone letter may be all that tells C from R.
  for (const term of termsOf(claims)) if (!/^\p{Script=Han}$/u.test(term)) terms.set(term, (terms.get(term) ?? 0) + 1);
  const most = Math.max(LEAST_REPEATS, ...terms.values());
  // A `builder` builds.
  const named = termsOf(`${card.name} ${card.name.replace(/[eo]r\b/g, 'ing')}`);
  return {
    card,
    claims,
    terms,
    subject: [...terms].flatMap(([term, times]) => (named.includes(term) || times === most ? term : [])),
  };
}

/** One that names the other has drawn the line between them. A name that is an ordinary word shows nothing. */
function pointsTo({ description }: Card, { name }: Card): boolean {
  return description.split(/[^\w-]+/).includes(name) && (name.includes('-') || description.includes(`${name} skill`));
}

/** Skills written from one template share most of their words, yet each has a subject that the other never mentions. */
function standsApart(one: Pitch, other: Pitch): boolean {
  return one.subject.some((term) => !other.terms.has(term));
}

function sharedWords(one: Pitch, other: Pitch): string[] {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(one.claims)].map(
    ({ segment }) => segment,
  );
  const shared = words.filter((word) => termsOf(word).some((term) => other.terms.has(term)));
  return [...new Map(shared.map((word) => [termsOf(word).join(), word])).values()];
}

function competes(one: Pitch, other: Pitch): boolean {
  const shared = [...one.terms.keys()].filter((term) => other.terms.has(term)).length;
  if (shared < Math.min(LEAST_SHARED_TERMS, Math.max(one.terms.size, other.terms.size))) return false;
  if (pointsTo(one.card, other.card) || pointsTo(other.card, one.card)) return false;
  return !(standsApart(one, other) && standsApart(other, one));
}

/** By the cosine of the descriptions' terms, each weighted by its rarity in this library. Most alike first. */
export function rivalries(cards: Card[]): Rivalry[] {
  const pitches = cards.filter(isListed).map(pitchOf);
  const holders = new Map<string, Pitch[]>();
  for (const pitch of pitches) {
    for (const term of pitch.terms.keys()) (holders.get(term) ?? holders.set(term, []).get(term))?.push(pitch);
  }
  const weight = (pitch: Pitch, term: string): number =>
    Math.sqrt((pitch.terms.get(term) ?? 0) * Math.log((pitches.length + PRIOR) / (holders.get(term)?.length ?? 1)));
  const lengths = new Map(
    pitches.map((pitch) => [pitch, Math.hypot(...[...pitch.terms.keys()].map((term) => weight(pitch, term)))]),
  );
  const found = pitches.flatMap((one) => {
    const products = new Map<Pitch, number>();
    for (const term of one.terms.keys()) {
      for (const other of holders.get(term) ?? []) {
        // Namesakes are a finding of their own.
        if (other.card.name > one.card.name)
          products.set(other, (products.get(other) ?? 0) + weight(one, term) * weight(other, term));
      }
    }
    return [...products].flatMap(([other, product]): Rivalry[] => {
      const similarity = product / ((lengths.get(one) ?? 1) * (lengths.get(other) ?? 1));
      if (similarity < LEAST_SIMILARITY || !competes(one, other)) return [];
      return [{ cards: [one.card, other.card], similarity, shared: sharedWords(one, other) }];
    });
  });
  return found.sort((a, b) => b.similarity - a.similarity);
}
