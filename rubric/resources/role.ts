import { lineAt } from '../lines';
import type { CodeBlock, Passage } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { cues } from './cues';
import type { PathMention } from './mentions';

/** What the words around a path do with it. */
export type Role = 'looked-up' | 'used' | 'listed' | 'named' | 'written' | 'incidental';

const LOOK_BACK = 200;

function lastIndex(text: string, cue: RegExp): number {
  return [...text.matchAll(cue)].at(-1)?.index ?? -1;
}

export function roleOf(mention: PathMention, text: string): Role {
  if (mention.block) return roleInBlock(mention, mention.block, text);
  return mention.passage ? roleInPassage(mention, mention.passage) : 'named';
}

const startOf = ({ start, variable }: PathMention): number => start - (variable ? variable.length + 1 : 0);

function roleInBlock(mention: PathMention, block: CodeBlock, text: string): Role {
  const line = overlapping(block.lines, mention)[0] ?? lineAt(text, mention.start);
  const before = text.slice(Math.max(line.start, startOf(mention) - LOOK_BACK), startOf(mention));
  if (cues.write.test(before)) return 'written';
  if (/^(?:markdown|md)$/.test(block.language)) return 'incidental';
  if (mention.variable) return 'used';
  const hasMoved = /(?:^|[\s;&(])cd (?!.*skill)/im.test(
    text.slice(Math.max(block.start, mention.start - 2000), mention.start),
  );
  // Without a language, a path alone on its line is more often an entry of a listing than a command.
  const isListing = !block.language && !before.trim() && !/\.(?:sh|py|[cm]?js)$/.test(mention.written);
  return cues.shell.test(block.language) && cues.runs.test(before) && !hasMoved && !isListing ? 'used' : 'incidental';
}

function roleInPassage(mention: PathMention, passage: Passage): Role {
  const sentence = overlapping(passage.sentences, mention)[0] ?? passage;
  const upTo = indexIn(sentence, startOf(mention));
  const lead = sentence.text.slice(Math.max(0, upTo - LOOK_BACK), upTo);
  // An aside that is closed says nothing of the path, and nor do the names of other files.
  const before = lead.replace(/[(（][^()（）]*[)）]|`[^`]*`/g, '□').replace(/[`"“]$/, '');
  const after = sentence.text
    .slice(indexIn(sentence, mention.end))
    .slice(0, LOOK_BACK)
    .replace(/^[`"”]/, '');
  if (mention.form !== 'link' && (cues.write.test(before) || cues.made.test(after))) return 'written';
  const [lookUp, use] = [lastIndex(before, cues.lookUp), lastIndex(before, cues.use)];
  const example = lastIndex(before, cues.example);
  // A pointer that is itself in quotes or in code is a sample of a pointer.
  const isQuoted =
    /[“「][^”」]*$|^[^"]*(?:"[^"]*"[^"]*)*"[^"${<][^"]*$/.test(lead) ||
    /`[^`]*$/.exec(before)?.[0].search(cues.lookUp) === 1;
  const isExample = example >= 0 && (example > lookUp || /[(（]/.test(before.slice(example - 1, example + 1)));
  if (isQuoted || isExample || (mention.form !== 'link' && cues.unowned.test(before))) return 'incidental';
  const about = sentence.prose.slice(upTo - lead.length, upTo).replace(cues.occasion, '');
  if (mention.form !== 'link' && cues.optional.test(about + sentence.prose.slice(upTo, upTo + LOOK_BACK)))
    return 'incidental';
  if (lookUp >= 0 && before.length - lookUp < 60) return 'looked-up';
  return use >= 0 ? 'used' : roleFromSurroundings(passage);
}

/** A bare entry takes its meaning from its column, its list's lead-in or its heading: the nearest that has one. */
function roleFromSurroundings(passage: Passage): Role {
  const { row, item, section } = passage;
  const column = row?.table.header[row.cells.indexOf(passage)];
  const titles = [
    column?.prose,
    (row?.table ?? item?.list)?.leadIn?.prose,
    section.title,
    section.parent?.depth === 1 ? '' : section.parent?.title,
  ];
  for (const title of titles) {
    if (title && cues.shippedList.test(title)) return 'listed';
    if (title && cues.sampleList.test(title)) return 'incidental';
  }
  return 'named';
}
