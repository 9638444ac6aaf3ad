import { type Exception, isExcepted } from '../exceptions';
import { lineAt } from '../lines';
import type { CodeBlock, MarkdownDocument, Passage } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { Span } from '../span';
import { has, isOnly } from '../words/cues';
import { forbids } from './speech';
import { isShown } from './surroundings';

/** A path into someone's home folder. The span ends with the user's name. */
export interface HomePath extends Span {
  home: string;
  user: string;
  /** The rest of the path, from its first slash on. */
  rest: string;
  /** The text of its line, and of its sentence, that comes before it. */
  before: string;
  place: Passage | CodeBlock;
  document: MarkdownDocument;
}

const homeFolder =
  /(?<![\w.~/-]|(?:GET|POST|PUT|PATCH|DELETE) )(?:(?:\/mnt\/[a-z])?\/Users\/|\/home\/|[A-Z]:[\\/]{1,2}Users[\\/]{1,2})([A-Za-z\u4e00-\u9fff][\w.\u4e00-\u9fff-]{0,40})(?=([\\/](?!\.{3}|…)[^\s`"')]{0,300}))/g;
const MAX_PATHS = 200;

export const homePathExceptions: Exception<HomePath>[] = [
  {
    name: 'a name that stands for anyone',
    example: 'Open `/home/runner/books`.',
    test: ({ user }) => isOnly('anyUser', user),
  },
  {
    name: 'an example or a ban',
    example: 'Never write `/Users/maria/books`.',
    test: ({ place, before }) => isShown(place) || forbids(before.trim()) || has('instance', before),
  },
  {
    name: 'a route of a site',
    example: 'Navigate to `/home/billing/cards`.',
    test: ({ home, rest, before }) => home.startsWith('/home/') && !/\.\w/.test(rest) && has('route', before),
  },
  {
    name: "the folder of the skill's own subject",
    example: 'Tide needs its settings: run `source /home/tide/env.sh`.',
    test: ({ home, user, rest, document }) =>
      home.startsWith('/home/') &&
      (rest.toLowerCase().includes(`/${user.toLowerCase()}-`) ||
        /^\/\d+\.\d/.test(rest) ||
        document.passages.some(({ prose }) =>
          prose
            .toLowerCase()
            .split(/[^\w/.-]/)
            .includes(user.toLowerCase()),
        )),
  },
];

export function homePathsOf(document: MarkdownDocument): HomePath[] {
  const { text } = document;
  return [...text.matchAll(homeFolder)]
    .slice(0, MAX_PATHS)
    .flatMap(({ index: start, 0: home, 1: user = '', 2: rest = '' }) => {
      const span = { start, end: start + home.length };
      const [sentence] = overlapping(document.sentences, span);
      const place = sentence?.passage ?? overlapping(document.codeBlocks, span)[0];
      if (!place) return [];
      const before = text.slice(Math.max(start - 200, sentence?.start ?? 0, lineAt(text, start).start), start);
      const path = { ...span, home, user, rest, before, place, document };
      return isExcepted(homePathExceptions, path) ? [] : path;
    });
}
