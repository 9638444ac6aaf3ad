import { findAll, has, opensOrder } from '../words/cues';

const clauseBreak = /[,;:()，；：（）—–→]| - |[=-]>/;
const ornament = /^(?:\[[ xX]\]|[^A-Za-z\u4e00-\u9fff`"“「])+/;

/** Without the bullet, box, emoji or number that stands before the first word. */
export function bare(text: string): string {
  return text.replace(ornament, '');
}

export function clausesOf(prose: string): string[] {
  return prose.split(clauseBreak).map(bare);
}

/** Whether any clause tells the agent to do something. */
export function isOrder(prose: string): boolean {
  return clausesOf(prose).some((clause) => opensOrder(clause));
}

export function isQuestion(prose: string): boolean {
  return /[?？]\W{0,3}$/.test(prose);
}

const REACH = 300;

/** Whether the words before something forbid it. */
export function forbids(before: string): boolean {
  const near = before.slice(-REACH);
  // In "Do not wait, then run…" the ban is over before the order starts.
  const own = near.slice(findAll('turn', near).at(-1)?.to ?? 0);
  return has('negation', own) || has('ban', own);
}

/** A Chinese word is about two characters. */
export function wordCount(text: string): number {
  const characters = text.match(/[\u4e00-\u9fff]/g)?.length ?? 0;
  return Math.ceil(characters / 2) + (text.match(/[^\s\p{P}\p{S}\u4e00-\u9fff]+/gu)?.length ?? 0);
}
