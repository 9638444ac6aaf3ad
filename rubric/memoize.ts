/** What an entry weighs beside its text, counted in characters. */
const ENTRY_WEIGHT = 50;

let expectsEdits = false;

/**
 * After a keystroke, most of a skill's texts are those of the check before. Where each skill is checked once, keeping
 * answers costs more than it saves, so that waits for this call. No answer changes with it.
 */
export function expectEdits(): void {
  expectsEdits = true;
}

/** Keeps the answer for the last text or, where edits are expected, for up to twice `characters` of the latest. */
export function memoize<Answer extends NonNullable<unknown>>(
  characters: number,
  ask: (text: string) => Answer,
): (text: string) => Answer {
  let [newer, older] = [new Map<string, Answer>(), new Map<string, Answer>()];
  let weight = 0;
  const kept = (text: string): Answer => {
    const known = newer.get(text);
    if (known !== undefined) return known;
    // A slice would keep alive the whole text that it was cut from, once for every edit.
    const copy = ` ${text}`.slice(1);
    const answer = older.get(text) ?? ask(copy);
    weight += text.length + ENTRY_WEIGHT;
    if (weight > characters) [newer, older, weight] = [new Map(), newer, text.length];
    newer.set(copy, answer);
    return answer;
  };
  let last: { text: string; answer: Answer } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, answer: expectsEdits ? kept(text) : ask(text) };
    return last.answer;
  };
}
