import type { Fix } from '../../finding';
import { translator } from '../../language';
import type { RuleContext } from '../../rule';
import { blank } from '../blanks';
import { type Call, callsOf } from '../commands';
import { asCode, sectionEdit } from '../insertion';
import { mainProcedure } from '../procedure';

const MAX_KNOWN_FAILURES = 5;

/** A lesson's words as one table cell: on one line, with nothing that ends the cell, hides text or loads an image. */
function asCell(text: string): string {
  const pieces = text
    .replace(/\s+/g, ' ')
    .trim()
    .split(/(`[^`]+`)/);
  const escaped = pieces.map((piece, index) => (index % 2 ? piece : piece.replace(/[\\<[`]/g, '\\$&')));
  return escaped.join('').replaceAll('|', '\\|');
}

/** A table with a row for each script, program and network call of the skill, after those that lessons can fill. */
export function failureTemplate(context: RuleContext): Fix {
  const { document, language, t } = context;
  const write = translator(language);
  const calls = callsOf(document);
  const firstRemedy = blank(write('what to try first', '先怎么处理'), language);
  const fallback = blank(write('what to do if that fails too', '仍然失败时怎么办'), language);
  const symptom = ({ kind, name }: Call): string =>
    ({
      script: write(`${asCode(name)} exits with an error`, `${asCode(name)} 报错退出`),
      network: write(`${asCode(name)} times out or is refused`, `${asCode(name)} 超时或被拒绝`),
      program: write(`${asCode(name)} fails or is not installed`, `${asCode(name)} 失败或未安装`),
    })[kind];
  const known = context.knownFailures(calls.map(({ command }) => command)).slice(0, MAX_KNOWN_FAILURES);
  const stop = write('Stop and tell the user.', '停止并告知用户。');
  const symptoms =
    calls.length > 0 ? calls.map(symptom) : [blank(write('what can go wrong', '可能出什么错'), language)];
  const rows = [
    write('Symptom|First remedy|Fallback', '症状|首选处理|兜底方案').split('|'),
    ['---', '---', '---'],
    ...known.map((lesson) => [lesson.symptom, lesson.remedy, lesson.fallback ?? stop].map(asCell)),
    ...symptoms.map((text) => [text, firstRemedy, fallback]),
  ];
  const lines = rows.map((cells) => `| ${cells.join(' | ')} |`);
  const after = mainProcedure(document)?.end ?? document.text.length;
  const edit = sectionEdit(
    { title: write('If something fails', '失败处理'), lines, kind: 'failureTitle', after },
    context,
  );
  return { title: t('Insert a failure-mode template', '插入失败处理模板'), safe: false, edits: [edit] };
}
