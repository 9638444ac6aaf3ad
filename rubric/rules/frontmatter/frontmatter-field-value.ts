import * as z from 'zod/mini';
import { MAX_COMPATIBILITY } from '../../frontmatter/compatibility';
import { FIELDS, type FieldType, hostsReading, SPECIFICATION_FIELDS } from '../../frontmatter/fields';
import type { Field } from '../../frontmatter/frontmatter';
import { patternFaultsIn } from '../../frontmatter/tool-patterns';
import { loadProblem } from '../../hosts/consequence';
import { HOSTS } from '../../hosts/profiles';
import { once } from '../../instructions/once';
import type { Translate } from '../../language';
import { nearest } from '../../nearest';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { DESCRIPTION, NAME, withFrontmatter } from '../example';

/** Hosts that keep nested settings in `metadata`, under their own id. */
const NESTING_HOSTS = ['openclaw', 'hermes'];

export const frontmatterFieldValue: Rule = {
  id: 'frontmatter-field-value',
  severity: 'warning',
  docs: {
    what: 'An optional field has a value of the wrong kind, a pattern in `allowed-tools` can never match, or `compatibility` is longer than 500 characters.',
    why: 'A host ignores a value that it does not understand, and Codex drops a skill whose `metadata` is not a map. What agents accept and the specification does not, such as a list of `allowed-tools`, is reported only where `spec` or `claude-ai` is a chosen host, or the rule has a level in the settings.',
    basis: 'specification',
    bad: withFrontmatter(NAME, DESCRIPTION, 'metadata: finance'),
    good: withFrontmatter(NAME, DESCRIPTION, 'metadata:', '  area: finance'),
  },
  check(context) {
    return context.frontmatter.fields
      .filter(({ key, style, change }) => key !== 'name' && key !== 'description' && style !== 'broken' && !change)
      .flatMap((field) =>
        field.value === null
          ? []
          : (wrongKind(field, context) ?? badPatterns(field, context) ?? beyondSpecification(field, context) ?? []),
      );
  },
};

const schemaOf = once(({ type, values = [] }: { type: FieldType; values?: readonly string[] }): z.ZodMiniType => {
  const list = (): z.ZodMiniType => z.array(z.unknown());
  switch (type) {
    case 'text':
      return z.union([z.string(), z.number()]);
    case 'boolean':
      return z.union([z.boolean(), z.literal([0, 1]), z.string().check(z.regex(/^(?:true|false|yes|no|on|off)$/i))]);
    case 'choice':
      return z.literal(values);
    case 'text-or-list':
      return z.union([z.string(), list()]);
    case 'list':
      return list();
    case 'map':
      return z.record(z.string(), z.unknown());
  }
});

function expected(type: FieldType, values: readonly string[], t: Translate): string {
  return {
    text: t('text', '文本'),
    boolean: t('`true` or `false`', ' `true` 或 `false`'),
    choice: t('', ' ') + values.map(shown).join(t(' or ', ' 或 ')),
    'text-or-list': t('text or a list', '文本或列表'),
    list: t('a list', '列表'),
    map: t('a map of `key: value` lines', '由 `key: value` 组成的映射'),
  }[type];
}

function wrongKind({ key, value, valueSpan, style }: Field, context: RuleContext): Report | undefined {
  const { audience, t } = context;
  const known = FIELDS.get(key);
  if (!known || schemaOf(known).safeParse(value).success) return undefined;
  const { type, values = [] } = known;
  // A key such as `context` or `author` may be the author's own, unless the skill is for a host that reads it.
  const isRead = SPECIFICATION_FIELDS.includes(key) || hostsReading(key).some(audience.isFor);
  const meant = nearest(String(value).toLowerCase(), type === 'boolean' ? ['true', 'false'] : values, 2);
  if (!isRead && !meant && type !== 'boolean') return undefined;
  const wayOut = t(`Make it ${expected(type, values, t)}.`, `请改为${expected(type, values, t)}。`);
  const what = t(`${shown(key)} has the wrong kind of value`, `${shown(key)} 的取值不合要求`);
  const message = t(`${what}, so hosts ignore it. ${wayOut}`, `${what}，因此宿主会忽略它。${wayOut}`);
  return {
    ...valueSpan,
    ...(key === 'metadata' ? loadProblem('metadata-not-map', context, what, wayOut) : { message }),
    loss: { dimension: 'frontmatter', points: 1 },
    builtIn: key === 'user-invocable' || key === 'disable-model-invocation',
    fixes: () =>
      meant && style !== 'collection' ? [replacing(valueSpan, meant, t(`Write ${meant}`, `改为 ${meant}`), false)] : [],
  };
}

function badPatterns({ key, valueSpan }: Field, { skill: { text }, t }: RuleContext): Report | undefined {
  if (key !== 'allowed-tools' && key !== 'disallowed-tools') return undefined;
  const faults = patternFaultsIn(text.slice(valueSpan.start, valueSpan.end));
  const edits = faults.map(({ start, end, corrected }) => ({
    start: valueSpan.start + start,
    end: valueSpan.start + end,
    text: corrected,
  }));
  const [first, ...related] = edits.map(({ start, end }) => ({ start, end }));
  if (!first) return undefined;
  const typed = shown(text.slice(first.start, first.end));
  const message =
    faults[0]?.kind === 'colons'
      ? t(
          `${typed} has colons between the command's words, so it never matches. Put spaces between them, and keep a colon only in the final \`:*\`.`,
          `${typed} 用冒号分隔命令中的词，永远不会匹配。请改用空格，冒号只留在末尾的 \`:*\` 中。`,
        )
      : t(
          `The parenthesis of ${typed} is never closed, so this pattern has no effect, nor may those after it. Close it.`,
          `${typed} 的括号没有闭合，该模式不起作用，其后的模式也可能失效。请补上右括号。`,
        );
  // A pattern that starts to match changes what the skill may do, which is for the author to confirm.
  const fix = { title: t(`Correct the patterns in ${key}`, `修正 ${key} 中的模式`), safe: false, edits };
  return { ...first, message, related, loss: { dimension: 'frontmatter', points: 1 }, fixes: () => [fix] };
}

function beyondSpecification(
  { key, value, valueSpan, keySpan, children }: Field,
  context: RuleContext,
): Report | undefined {
  const { audience, t } = context;
  const { length } = key === 'compatibility' ? [...String(value).trim()] : [];
  if (length > MAX_COMPATIBILITY) {
    const what = t(
      `\`compatibility\` has ${length} characters, over the limit of ${MAX_COMPATIBILITY}`,
      `\`compatibility\` 有 ${length} 个字符，超过了 ${MAX_COMPATIBILITY} 的上限`,
    );
    const problem = loadProblem(
      'long-compatibility',
      context,
      what,
      t('Move the detail to the body.', '请把细节移到正文中。'),
    );
    return { ...valueSpan, ...problem, loss: { dimension: 'frontmatter', points: 1 } };
  }
  const isStrict = audience.gates.length > 0;
  if (key === 'allowed-tools' && Array.isArray(value) && (isStrict || !audience.isFor(HOSTS['claude-code']))) {
    const message = t(
      'The specification wants `allowed-tools` as one line of names with spaces between them. Claude Code reads a list too, but other hosts may not.',
      '规范要求 `allowed-tools` 是一行以空格分隔的名称。Claude Code 也接受列表，其他宿主则未必。',
    );
    return { ...keySpan, message, optIn: !isStrict };
  }
  const nested = children.find(
    (child) => child.style === 'collection' && (isStrict || !NESTING_HOSTS.includes(child.key)),
  );
  if (key !== 'metadata' || !nested) return undefined;
  const message = t(
    `The specification allows only text under \`metadata\`, so a host may not keep the structure of ${shown(nested.key)}. Write it as one line of text.`,
    `规范只允许 \`metadata\` 之下是文本，宿主未必会保留 ${shown(nested.key)} 的结构。请写成一行文本。`,
  );
  return { ...nested.keySpan, message, optIn: !isStrict };
}
