import type { Fix } from '../../finding';
import type { Change } from '../../frontmatter/changes';
import type { Field } from '../../frontmatter/frontmatter';
import { possibleComment, quoted, unquoted } from '../../frontmatter/quoting';
import { loadProblem } from '../../hosts/consequence';
import type { LoadFault } from '../../hosts/host';
import type { Translate } from '../../language';
import { lineAt } from '../../lines';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { NAME, withFrontmatter } from '../example';

export const frontmatterChangedValue: Rule = {
  id: 'frontmatter-changed-value',
  severity: 'warning',
  docs: {
    what: 'YAML reads something other than the text that was typed: it drops all from ` #` on or a leading `&word`, takes a wrapped line such as `Use when: …` for a new key, makes a list of `[file]`, a number of `1.10`, a date of `2026-01-31` or a boolean of `no`, or turns `"C:\\new"` into a line break.',
    why: 'No parser complains, so the agent silently gets half a description or the wrong value.',
    basis: 'specification',
    bad: withFrontmatter(NAME, 'description: Totals invoices such as #42. Use when the user asks for a sum.'),
    good: withFrontmatter(NAME, 'description: "Totals invoices such as #42. Use when the user asks for a sum."'),
  },
  check(context) {
    return context.frontmatter.fields.flatMap((field) => [
      ...(field.change ? [changed(field, field.change, true, context)] : []),
      ...field.children.flatMap((child) => (child.change ? [changed(child, child.change, false, context)] : [])),
    ]);
  },
};

function whatHappens(field: Field, change: Change, t: Translate): string {
  const key = shown(field.key);
  const readAs = (en: string, zh: string): string =>
    t(`YAML reads ${key} as ${en}, not as the text typed`, `YAML 把 ${key} 读成${zh}，而不是所写的文本`);
  switch (change.kind) {
    case 'comment':
      return t(
        `YAML takes the \`#\` in ${key} for a comment and drops the rest`,
        `YAML 把 ${key} 中的 \`#\` 当作注释，丢掉了其后的内容`,
      );
    case 'wrapped':
      return t(
        `YAML takes ${shown(change.key)} for a new key, so ${key} ends before it`,
        `YAML 把 ${shown(change.key)} 当作新的键，${key} 在它之前就结束了`,
      );
    case 'marker':
      return t(
        `YAML takes the start of ${key} for an anchor or a tag and drops it`,
        `YAML 把 ${key} 的开头当作锚点或标签而丢掉了`,
      );
    case 'escape':
      return t(
        `In double quotes, YAML turns the backslashes of ${key} into control characters`,
        `在双引号中，YAML 把 ${key} 的反斜杠转成了控制字符`,
      );
    case 'number':
      return readAs(`the number ${change.value}`, `数字 ${change.value}`);
    case 'list':
      return readAs('a list', '列表');
    case 'map':
      return readAs('a map', '映射');
    case 'date':
      return readAs('a date', '日期');
    case 'boolean':
      return readAs('true or false', '布尔值');
    case 'nothing':
      return readAs('no value', '空值');
  }
}

function wayOutOf({ kind }: Change, t: Translate): string {
  if (kind === 'wrapped')
    return t('Write the value as an indented block after `>-`.', '请把取值写成 `>-` 之后的缩进块。');
  return kind === 'escape'
    ? t('Use single quotes.', '请改用单引号。')
    : t('Put the value in quotes.', '请给取值加上引号。');
}

/** No host acts on `metadata`'s dates and round numbers, and both still read as what was typed. */
function isHarmless(change: Change, isTopLevel: boolean, typed: string): boolean {
  return !isTopLevel && (change.kind === 'date' || (change.kind === 'number' && /^\d+\.0$/.test(typed)));
}

function faultOf({ key, value }: Field): LoadFault | undefined {
  if (typeof value === 'string') return undefined;
  if (key === 'name') return 'name-not-text';
  return key === 'description' ? 'description-not-text' : undefined;
}

function changed(field: Field, change: Change, isTopLevel: boolean, context: RuleContext): Report {
  const { t } = context;
  const what = whatHappens(field, change, t);
  const wayOut = wayOutOf(change, t);
  const report = { ...field.typedSpan, fixes: () => [quoteFix(field, change, context)] };
  const fault = isTopLevel ? faultOf(field) : undefined;
  if (fault)
    return { ...report, ...loadProblem(fault, context, what, wayOut), loss: { dimension: 'frontmatter', points: 3 } };
  const message = t(`${what}. ${wayOut}`, `${what}。${wayOut}`);
  if (!['comment', 'marker', 'escape', 'wrapped'].includes(change.kind)) {
    const typed = context.skill.text.slice(field.valueSpan.start, field.valueSpan.end);
    const optIn = context.audience.gates.length === 0 && isHarmless(change, isTopLevel, typed);
    return { ...report, message, severity: 'info', optIn };
  }
  return { ...report, message, loss: { dimension: 'frontmatter', points: field.key === 'description' ? 2 : 1 } };
}

function quoteFix(field: Field, change: Change, { skill: { text }, eol, t }: RuleContext): Fix {
  const isRetyped = ['number', 'date', 'boolean', 'nothing'].includes(change.kind);
  // Unless the comment is the fault, what follows the value is a true comment, and stays one.
  const { start } = isRetyped ? field.valueSpan : field.typedSpan;
  const { end } = change.kind === 'comment' || change.kind === 'wrapped' ? field.typedSpan : field.valueSpan;
  const margin = ' '.repeat(field.start - lineAt(text, field.start).start);
  const own = text.slice(start, change.kind === 'wrapped' ? field.valueSpan.end : end);
  const value = `: ${quoted(unquoted(own) + text.slice(start + own.length, end), eol, margin)}`;
  const title = t(`Quote the value of ${field.key}`, `给 ${field.key} 的取值加引号`);
  const isCertain =
    !['nothing', 'escape', 'wrapped'].includes(change.kind) && possibleComment(text.slice(start, end)) === undefined;
  return replacing({ start: field.keySpan.end, end }, value, title, isCertain);
}
