import type { Fix } from '../../finding';
import type { FrontmatterBlock } from '../../frontmatter/block';
import { mayHoldMore } from '../../frontmatter/repair';
import { loadProblem } from '../../hosts/consequence';
import { firstLineOf, lineAt } from '../../lines';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { SOUND } from '../example';

export const frontmatterFence: Rule = {
  id: 'frontmatter-fence',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: 'The frontmatter does not stand at the very top between two lines of exactly `---`: something comes before it, a fence is mistyped, escaped as `\\---` or missing, lines end in a bare carriage return, or it names a language, as in `---js`.',
    why: 'Hosts then see no frontmatter. One that loads `---js` may run it as a program; Skillgauge never does.',
    basis: 'host',
    bad: { text: `\n${SOUND.text}` },
    good: SOUND,
  },
  check(context) {
    const { block } = context.frontmatter;
    if (!block) return [];
    const fences = asOneReport(opening(block, context), closing(block, context), block);
    return [carriageReturns(context), textAbove(block, context), ...fences].filter((report) => report !== undefined);
  },
};

/** Where both fences are mistyped, the cause is the same, and one fix corrects both. */
function asOneReport(
  open: Report | undefined,
  close: Report | undefined,
  block: FrontmatterBlock,
): (Report | undefined)[] {
  if (!open || !close || !block.close) return [open, close];
  const fixes = (): Fix[] => {
    const [[first], [second]] = [open.fixes?.() ?? [], close.fixes?.() ?? []];
    return first && second ? [{ ...second, edits: [...first.edits, ...second.edits] }] : [];
  };
  return [{ ...open, related: [block.close], fixes }];
}

function carriageReturns(context: RuleContext): Report | undefined {
  const { skill, eol, t } = context;
  if (eol !== '\r') return undefined;
  const what = t('Lines end in a bare carriage return', '各行仅以回车符结尾');
  const title = t('End the lines with LF', '改用 LF 换行');
  const fixes = (): Fix[] => {
    const edits = [...skill.text.matchAll(/\r(?!\n)/g)].map(({ index }) => ({
      start: index,
      end: index + 1,
      text: '\n',
    }));
    return [{ title, safe: true, edits }];
  };
  return {
    ...firstLineOf(skill.text),
    ...loadProblem('carriage-returns', context, what, t('Use LF or CRLF.', '请使用 LF 或 CRLF。')),
    fixes,
  };
}

function textAbove({ open, close, bodyStart }: FrontmatterBlock, context: RuleContext): Report | undefined {
  const { skill, eol, t } = context;
  const span = { start: firstLineOf(skill.text).start, end: open.start };
  const above = skill.text.slice(span.start, span.end);
  if (!above) return undefined;
  const words = above.replace(/^[\s\u200B]+/, '').trimEnd();
  const fault = /^ +$/.test(above) ? 'indented-fence' : 'no-frontmatter';
  const what = words
    ? t('There is text above the frontmatter', '头部之前有其他内容')
    : t('There is blank space before the frontmatter', '头部之前有空行或空白');
  const wayOut = t('Make `---` the very first characters.', '请让 `---` 成为文件最开头的字符。');
  const fixes = (): Fix[] => {
    if (!words) return [replacing(span, '', t('Remove the blank space', '删除空白'), true)];
    if (!close) return [];
    const moved = { start: bodyStart, end: bodyStart, text: (bodyStart === close.end ? eol : '') + eol + words + eol };
    // Anything but a comment may be a stray field, or a chat's preamble that should go.
    return [
      {
        title: t('Move the text below the frontmatter', '把这些内容移到头部之后'),
        safe: /^<!--(?:(?!-->).)*-->$/s.test(words),
        edits: [{ ...span, text: '' }, moved],
      },
    ];
  };
  return { start: span.start, end: open.end, ...loadProblem(fault, context, what, wayOut), fixes };
}

function opening({ open, language }: FrontmatterBlock, context: RuleContext): Report | undefined {
  const { skill, frontmatter, t } = context;
  const fence = skill.text.slice(open.start, open.end).trimEnd();
  if (fence === '---') return undefined;
  const what = t(`The frontmatter opens with ${shown(fence)}`, `头部以 ${shown(fence)} 开始`);
  const wayOut = frontmatter.readable
    ? t('Write exactly `---`.', '请写成 `---`。')
    : t('Open it with `---` alone and write the fields in YAML.', '请只用 `---` 开始，并用 YAML 书写字段。');
  return {
    ...open,
    ...loadProblem(language ? 'fence-language' : 'no-frontmatter', context, what, wayOut),
    loss: frontmatter.readable ? undefined : { dimension: 'frontmatter', points: 7 },
    fixes: () => (frontmatter.readable ? [replacing(open, '---', t('Write ---', '改为 ---'), true)] : []),
  };
}

function closing({ open, close, content }: FrontmatterBlock, context: RuleContext): Report | undefined {
  const { skill, frontmatter, eol, t } = context;
  if (!close) {
    const what = t('The frontmatter is never closed', '头部没有结束标记');
    const wayOut = t('Put a `---` line after its last field.', '请在最后一个字段之后加一行 `---`。');
    const fence = `${lineAt(skill.text, content.end).start === content.end ? '' : eol}---${eol}`;
    // The fence may be there, glued to the last field's line. After a space, the dashes may be the author's text.
    const joined = skill.text.slice(0, content.end).search(/(?<![-\s])---\s*$/);
    const [span, text] =
      joined < 0
        ? [{ start: content.end, end: content.end }, fence]
        : [{ start: joined, end: content.end }, `${eol}---${eol}`];
    // Without a fence, only the author knows where the fields end.
    const fixes = (): Fix[] => [replacing(span, text, t('Close the frontmatter', '补上头部的结束标记'), joined >= 0)];
    return { ...open, ...loadProblem('no-frontmatter', context, what, wayOut), fixes };
  }
  const fence = skill.text.slice(close.start, close.end).trimEnd();
  if (fence === '---') return undefined;
  const what = t(`The frontmatter closes with ${shown(fence)}`, `头部以 ${shown(fence)} 结束`);
  const wayOut = t('Write exactly `---`, at the start of the line.', '请在行首写 `---`。');
  // The line may be a rule in the body of frontmatter that was never closed, or a part of a block of text.
  const { strays, fields } = frontmatter;
  const mayBeText =
    strays.length > 0 ||
    fields.some((field) => field.style === 'broken' && mayHoldMore(field, skill.text)) ||
    (/^\s/.test(fence) && fields.at(-1)?.style === 'block');
  const slip = fence.trimStart() === '---' ? 'indented-closing-fence' : 'no-frontmatter';
  return {
    ...close,
    ...loadProblem(fence.startsWith('---') ? 'long-closing-fence' : slip, context, what, wayOut),
    fixes: () => [replacing(close, '---', t('Write ---', '改为 ---'), !mayBeText)],
  };
}
