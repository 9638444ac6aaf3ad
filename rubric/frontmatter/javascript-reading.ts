import matter from 'gray-matter';
import { MAX_FRONTMATTER_CHARACTERS } from '../limits';
import { memoize } from '../memoize';

function refuse(): never {
  throw new Error('Frontmatter is never run');
}

// Without these, gray-matter would evaluate `---js` frontmatter, and keep every text that it has seen.
const OPTIONS = { engines: { javascript: refuse } };

export type Reading = { data: Record<string, unknown> } | { error: string; offset: number };

/** What hosts written in JavaScript make of some YAML. Their parser follows an older edition of the language. */
export const javaScriptReading = memoize(MAX_FRONTMATTER_CHARACTERS, (yaml): Reading => {
  try {
    return { data: matter(`---\n${yaml}\n---`, OPTIONS).data };
  } catch (thrown) {
    const { reason, message, mark } = thrown as Error & { reason?: string; mark?: { position: number } };
    // The parser is handed the line end after the fence too.
    return { error: reason ?? message, offset: Math.max(0, (mark?.position ?? 0) - 1) };
  }
});
