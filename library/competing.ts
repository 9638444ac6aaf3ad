import { EXCLUSION, FILLER, FILLER_HAN } from './description-words';
import { isListed, type SkillSummary } from './skill-summary';
import { termsOf } from './terms';

/** Two skills whose descriptions ask for the same requests. */
export interface CompetingPair {
  summaries: [SkillSummary, SkillSummary];
  /** From 0 to 1. */
  similarity: number;
  /** The words that they share. */
  shared: string[];
}

interface DescriptionTerms {
  summary: SkillSummary;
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

function descriptionTermsOf(summary: SkillSummary): DescriptionTerms {
  const claims = summary.description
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
  // Skip single Chinese characters, which are fragments of words, but keep single letters, which tell C from R.
  for (const term of termsOf(claims)) if (!/^\p{Script=Han}$/u.test(term)) terms.set(term, (terms.get(term) ?? 0) + 1);
  const most = Math.max(LEAST_REPEATS, ...terms.values());
  // Add the verb behind a name such as `builder`, because descriptions use the verb.
  const named = termsOf(`${summary.name} ${summary.name.replace(/[eo]r\b/g, 'ing')}`);
  return {
    summary,
    claims,
    terms,
    subject: [...terms].flatMap(([term, times]) => (named.includes(term) || times === most ? term : [])),
  };
}

/** A description that names the other skill already tells the two apart, unless that name is an ordinary word. */
function pointsTo({ description }: SkillSummary, { name }: SkillSummary): boolean {
  return description.split(/[^\w-]+/).includes(name) && (name.includes('-') || description.includes(`${name} skill`));
}

/** Skills written from one template share most of their words, yet each has a subject that the other never mentions. */
function hasOwnSubject(one: DescriptionTerms, other: DescriptionTerms): boolean {
  return one.subject.some((term) => !other.terms.has(term));
}

function sharedWords(one: DescriptionTerms, other: DescriptionTerms): string[] {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(one.claims)].map(
    ({ segment }) => segment,
  );
  const shared = words.filter((word) => termsOf(word).some((term) => other.terms.has(term)));
  return [...new Map(shared.map((word) => [termsOf(word).join(), word])).values()];
}

function competes(one: DescriptionTerms, other: DescriptionTerms): boolean {
  const shared = [...one.terms.keys()].filter((term) => other.terms.has(term)).length;
  if (shared < Math.min(LEAST_SHARED_TERMS, Math.max(one.terms.size, other.terms.size))) return false;
  if (pointsTo(one.summary, other.summary) || pointsTo(other.summary, one.summary)) return false;
  return !(hasOwnSubject(one, other) && hasOwnSubject(other, one));
}

/** Finds competing pairs, most similar first, by the cosine similarity of their descriptions' TF-IDF vectors. */
export function competingPairs(summaries: SkillSummary[]): CompetingPair[] {
  const pitches = summaries.filter(isListed).map(descriptionTermsOf);
  const holders = new Map<string, DescriptionTerms[]>();
  for (const pitch of pitches) {
    for (const term of pitch.terms.keys()) (holders.get(term) ?? holders.set(term, []).get(term))?.push(pitch);
  }
  const weight = (pitch: DescriptionTerms, term: string): number =>
    Math.sqrt((pitch.terms.get(term) ?? 0) * Math.log((pitches.length + PRIOR) / (holders.get(term)?.length ?? 1)));
  const lengths = new Map(
    pitches.map((pitch) => [pitch, Math.hypot(...[...pitch.terms.keys()].map((term) => weight(pitch, term)))]),
  );
  const found = pitches.flatMap((one) => {
    const products = new Map<DescriptionTerms, number>();
    for (const term of one.terms.keys()) {
      for (const other of holders.get(term) ?? []) {
        // Skills with the same name are reported as duplicates instead.
        if (other.summary.name > one.summary.name)
          products.set(other, (products.get(other) ?? 0) + weight(one, term) * weight(other, term));
      }
    }
    return [...products].flatMap(([other, product]): CompetingPair[] => {
      const similarity = product / ((lengths.get(one) ?? 1) * (lengths.get(other) ?? 1));
      if (similarity < LEAST_SIMILARITY || !competes(one, other)) return [];
      return [{ summaries: [one.summary, other.summary], similarity, shared: sharedWords(one, other) }];
    });
  });
  return found.sort((a, b) => b.similarity - a.similarity);
}
