import type { Fix, TextEdit } from '../../finding';
import { FIELDS } from '../../frontmatter/fields';
import type { Field } from '../../frontmatter/frontmatter';
import { javaScriptReading } from '../../frontmatter/javascript-reading';
import { possibleComment } from '../../frontmatter/quoting';
import { mayHoldMore, repairOf, type Slip, slipOf } from '../../frontmatter/repair';
import { loadProblem } from '../../hosts/consequence';
import type { Translate } from '../../language';
import { lineAt } from '../../lines';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { replacing } from '../../text-edits';
import { NAME, withFrontmatter } from '../example';

export const frontmatterSyntax: Rule = {
  id: 'frontmatter-syntax',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: 'The frontmatter is not valid YAML: an unquoted value holds `: ` or starts with a symbol, quotes do not match, a colon is full-width or has no space after it, or the indentation is wrong.',
    why: 'Each host repairs a different set of these slips and drops the skill for the rest, so it works on one and vanishes on the next.',
    basis: 'specification',
    bad: withFrontmatter(NAME, 'description: Totals invoices. Use when: the user asks for a sum.'),
    good: withFrontmatter(NAME, 'description: "Totals invoices. Use when: the user asks for a sum."'),
  },
  check(context) {
    const { fields, strays, block, readable } = context.frontmatter;
    if (!block || !readable) return [];
    const reports = [
      ...strays.slice(0, 1).map((line) => stray(line, context)),
      ...fields.filter(({ style }) => style === 'broken').map((field) => brokenField(field, context)),
    ];
    return reports.length > 0 ? reports : refusedByHosts(block.content, context);
  },
};

function stray(line: Span, context: RuleContext): Report {
  const { t } = context;
  const what = t('This line of the frontmatter belongs to no field', '头部的这一行不属于任何字段');
  return {
    ...line,
    ...loadProblem(
      'invalid-yaml',
      context,
      what,
      t('Write it as `key: value`, or move it to the body.', '请写成 `key: value`，或移到正文中。'),
    ),
  };
}

function wordsFor(slip: Slip, field: Field, t: Translate): [what: string, wayOut: string] {
  const key = shown(field.key);
  const quote = t('Put the value in quotes.', '请给取值加上引号。');
  const words: Record<Slip, [string, string]> = {
    separator: [
      t(`${key} is not followed by a plain colon and a space`, `${key} 后面不是半角冒号加空格`),
      t('Write `: `.', '请写成 `: `。'),
    ],
    colon: [
      t(
        `A colon in the unquoted value of ${key} is not valid YAML`,
        `${key} 的取值未加引号且含有冒号，不是合法的 YAML`,
      ),
      quote,
    ],
    symbol: [
      t(`The value of ${key} starts with a symbol that YAML reserves`, `${key} 的取值以 YAML 的保留符号开头`),
      quote,
    ],
    'list-item': [
      t(
        `An item in the list of ${key} holds a bracket or a symbol that YAML reserves`,
        `${key} 的列表中有一项含有方括号或 YAML 的保留符号`,
      ),
      t('Put that item in quotes.', '请给该项加上引号。'),
    ],
    quotes: [
      t(`The quotes or backslashes in ${key} are not valid YAML`, `${key} 中的引号或反斜杠不是合法的 YAML`),
      t('Quote the whole value, in single quotes if it has backslashes.', '请给整个取值加引号；含反斜杠时用单引号。'),
    ],
    indent: [
      t(`${key} is indented with tabs or special spaces`, `${key} 用了制表符或特殊空格缩进`),
      t('Use plain spaces.', '请使用普通空格。'),
    ],
    wrapping: [
      t(`The value of ${key} goes on in a line that is not indented`, `${key} 的取值延续到了没有缩进的行`),
      t('Indent it, or put the closing `---` above it.', '请缩进该行，或把结束标记 `---` 放到它之前。'),
    ],
    other: [
      t(`${key} is not valid YAML (${field.error})`, `${key} 不是合法的 YAML（${field.error}）`),
      t('Check its indentation and brackets.', '请检查缩进和括号。'),
    ],
  };
  return words[slip];
}

const withoutSpacing = (text: string): string => text.replace(/[\s:：]/g, '');

/** Quotes around a `#` would make text of what may be a comment, so each reading is offered and neither is applied. */
function commentReadings(field: Field, whole: TextEdit, { skill: { text }, eol, t }: RuleContext): Fix[] {
  const { key, valueSpan } = field;
  const typed = text.slice(valueSpan.start, valueSpan.end);
  const at = possibleComment(typed);
  if (at === undefined || withoutSpacing(whole.text) === withoutSpacing(text.slice(whole.start, whole.end))) return [];
  const end = valueSpan.start + typed.slice(0, at).trimEnd().length;
  const isOnOnlyLine = at > 0 && !/[\r\n]/.test(typed);
  const before = isOnOnlyLine ? repairOf({ ...field, end, valueSpan: { ...valueSpan, end } }, text, eol) : undefined;
  const offer = (title: string, edit: TextEdit): Fix => ({ title, safe: false, edits: [edit] });
  return [
    ...(before ? [offer(t(`Quote ${key} up to the #`, `给 ${key} 中 # 之前的部分加引号`), before)] : []),
    offer(t(`Quote the whole value of ${key}`, `给 ${key} 的整个取值加引号`), whole),
  ];
}

function brokenField(field: Field, context: RuleContext): Report {
  const { skill, eol, t } = context;
  const { slip, fault } = slipOf(field, skill.text);
  const isSpacing = slip === 'separator' || slip === 'indent' || fault === 'unindented-wrap';
  const fixes = (): Fix[] => {
    const edit = repairOf(field, skill.text, eol);
    const quoteTitle =
      slip === 'list-item'
        ? t(`Quote the item in ${field.key}`, `给 ${field.key} 中的该项加引号`)
        : t(`Quote the value of ${field.key}`, `给 ${field.key} 的取值加引号`);
    const title = isSpacing ? t(`Fix the spacing of ${field.key}`, `修正 ${field.key} 的冒号与空格`) : quoteTitle;
    // A broken list or map may have been meant as one.
    const isText = slip === 'colon' || slip === 'list-item' || FIELDS.get(field.key)?.type === 'text';
    const swallows = /^[^:]*: (?:>-\s|["'])/.test(edit?.text ?? '') && mayHoldMore(field, skill.text);
    if (!edit) return [];
    const readings = commentReadings(field, edit, context);
    return readings.length > 0 ? readings : [{ title, safe: (isSpacing || isText) && !swallows, edits: [edit] }];
  };
  return { start: field.start, end: field.end, ...loadProblem(fault, context, ...wordsFor(slip, field, t)), fixes };
}

/** What passes field by field, or by the newest YAML, and still fails in the parser that hosts use. */
function refusedByHosts(content: Span, context: RuleContext): Report[] {
  const { skill, frontmatter, t } = context;
  const source = skill.text.slice(content.start, content.end);
  const reading = javaScriptReading(source);
  if ('data' in reading || reading.error === 'duplicated mapping key') return [];
  const control = /[^\P{Cc}\t\n\r\x85]/u.exec(source);
  if (control) {
    const span = { start: content.start + control.index, end: content.start + control.index + 1 };
    const what = t('The frontmatter holds a control character', '头部含有控制字符');
    const fixes = (): Fix[] => [replacing(span, '', t('Remove the control character', '删除控制字符'), true)];
    return [{ ...span, ...loadProblem('control-character', context, what, t('Remove it.', '请删除它。')), fixes }];
  }
  const margins = frontmatter.fields.map(({ start }) => ({ start: lineAt(skill.text, start).start, end: start }));
  const margin = margins.find(({ start, end }) => skill.text.slice(start, end).trim() === '' && end > start);
  const line = lineAt(skill.text, margin?.start ?? Math.min(content.start + reading.offset, content.end - 1));
  const what = t(`The frontmatter is not valid YAML (${reading.error})`, `头部不是合法的 YAML（${reading.error}）`);
  const wayOut = t('Start each field at the margin, and quote its value.', '请让每个字段顶格书写，并给取值加引号。');
  const fixes = (): Fix[] => (margin ? [replacing(margin, '', t('Remove the indentation', '删除缩进'), true)] : []);
  return [{ ...line, ...loadProblem('invalid-yaml', context, what, wayOut), fixes }];
}
