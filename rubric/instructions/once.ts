const ANSWERS = Symbol('answers');

type Answers = Map<unknown, unknown>;

/**
 * The answers are kept on the key, out of sight of a spread. In a WeakMap they would keep each parsed skill alive until
 * a full garbage collection, which costs a server 100 MB.
 */
function answersOn(key: { [ANSWERS]?: Answers }): Answers {
  if (!key[ANSWERS]) Object.defineProperty(key, ANSWERS, { value: new Map() });
  return key[ANSWERS] as Answers;
}

/** Several rules ask the same question of one document or section. It is answered once, and forgotten with it. */
export function once<Key extends object, Answer>(ask: (key: Key) => Answer): (key: Key) => Answer {
  return oncePer((key) => key, ask);
}

/** Like `once`, where all the keys that have the same owner have the same answer. */
export function oncePer<Key, Answer>(ownerOf: (key: Key) => object, ask: (key: Key) => Answer): (key: Key) => Answer {
  const question = Symbol();
  return (key) => {
    const answers = answersOn(ownerOf(key));
    const known = answers.get(question);
    if (known !== undefined || answers.has(question)) return known as Answer;
    const answer = ask(key);
    answers.set(question, answer);
    return answer;
  };
}
