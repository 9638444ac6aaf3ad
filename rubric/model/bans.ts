import { isBan, isInBlacklist } from '../instructions/bans/bans';
import { writtenPassages } from '../instructions/blanks';
import { isEmptyAdvice } from '../instructions/empty-advice';
import { isExample, isLabel, isUnder } from '../instructions/surroundings';
import { positionsIn } from '../lines';
import type { CodeSpan, Sentence } from '../markdown/document';
import { indexIn, overlapping } from '../markdown/lookup';
import { spanIn } from '../markdown/wording';
import { perSkill } from '../parsed-skill';
import type { Span } from '../span';
import { closes, find, findAll, has } from '../words/cues';
import { optionalPrograms, programFamilies } from '../words/programs';

/** Something that SKILL.md forbids. Advice that would fit any skill is none. */
export interface Ban extends Span {
  /** From 1. */
  line: number;
  text: string;
  /** The banned commands, as written, without any that it offers in their place. */
  commands: string[];
  /** Where it stops saying what is forbidden. */
  forbiddenEnd: number;
  /** It gives way to a condition, such as the user's consent. */
  conditional: boolean;
}

const COMMAND = new RegExp(
  String.raw`^(?:(?:${optionalPrograms}|${programFamilies}|rm|sudo|curl|wget)$|(?!(?:import|from|const|let|var|new|use|as|def|return) )[a-z][\w-]* [\w./~*$<"'-][^=(){}]*$|[\w./-]*scripts/\S+\.\w+)`,
);

/** The part of a ban that says what is forbidden, and not what to do instead. */
function forbiddenPart({ prose }: Sentence): { from: number; to: number } {
  const ban = find('ban', prose);
  // "`x` is forbidden" names the thing first.
  const from = ban && /\w|[\u4e00-\u9fff]/.test(prose.slice(ban.to)) ? ban.from : 0;
  const end = findAll('banEnd', prose).find((match) => match.from > (ban?.to ?? 0))?.from ?? prose.length;
  const stop = prose.slice(ban?.to ?? 0, end).search(/[;；—→]|\S: /);
  return { from, to: stop < 0 ? end : (ban?.to ?? 0) + stop + 1 };
}

function bannedCommands(sentence: Sentence, codeSpans: CodeSpan[]): string[] {
  const { from, to } = forbiddenPart(sentence);
  return overlapping(codeSpans, sentence)
    .filter(({ content, code }) => {
      const at = indexIn(sentence, content.start);
      const isRun = closes('running', sentence.prose.slice(0, Math.max(0, at - 1)).trimEnd());
      return from <= at && at < to && (isRun || COMMAND.test(code));
    })
    .map(({ code }) => code);
}

/** In a list of bans, an entry's first words are the ban, and the rest its reason or the better way. */
function statesBan(sentence: Sentence): boolean {
  const { passage, prose } = sentence;
  if (!isBan(sentence) || isEmptyAdvice(sentence) || (isLabel(passage) && /[:：]$/.test(prose))) return false;
  if (has('ban', prose)) return !isExample(passage);
  const { row, item, section } = passage;
  // A list of what is forbidden may tick what is allowed.
  if (/^[✅✓✔]/u.test(prose)) return false;
  // Rules that are called strict hold plain orders too.
  if (sentence !== passage.sentences[0] || isUnder('strictRulesTitle', section) || !isInBlacklist(passage))
    return false;
  const column = row?.table.header.findIndex((cell) => has('banTitle', cell.prose)) ?? 0;
  return row ? passage === row.cells[Math.max(0, column)] : item !== undefined;
}

export const bansOf = perSkill(({ document }): Ban[] => {
  const positionAt = positionsIn(document.text);
  return writtenPassages(document)
    .filter(({ kind }) => kind !== 'heading')
    .flatMap(({ sentences }) => sentences.filter(statesBan))
    .map((sentence) => ({
      start: sentence.start,
      end: sentence.end,
      line: positionAt(sentence.start).line,
      text: sentence.text,
      commands: bannedCommands(sentence, document.codeSpans),
      forbiddenEnd: spanIn(sentence, 0, forbiddenPart(sentence).to).end,
      conditional: has('banCondition', sentence.prose),
    }));
});
