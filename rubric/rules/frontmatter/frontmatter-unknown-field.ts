import type { Fix } from '../../finding';
import { DESCRIPTIVE_FIELDS, hostsReading, SPECIFICATION_FIELDS } from '../../frontmatter/fields';
import type { Field } from '../../frontmatter/frontmatter';
import { meantKey } from '../../frontmatter/misspelling';
import { quoted } from '../../frontmatter/quoting';
import { hostNames } from '../../hosts/consequence';
import { HOSTS } from '../../hosts/profiles';
import type { Translate } from '../../language';
import { lineAt, nextLineStart } from '../../lines';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { DESCRIPTION, NAME, withFrontmatter } from '../example';

/** The fields beyond the specification's that VS Code's own validator lets pass. */
const KNOWN_TO_VS_CODE = ['argument-hint', 'disable-model-invocation', 'user-invocable'];

export const frontmatterUnknownField: Rule = {
  id: 'frontmatter-unknown-field',
  severity: 'info',
  docs: {
    what: "A field is not one of the specification's six. It is an error where `spec` or `claude-ai` is a chosen host. Otherwise it is a note, and only for a setting that the skill's hosts ignore and another host reads. Give the rule a level to have fields of your own reported too.",
    why: "Agents ignore such a field, but claude.ai and the specification's validator refuse the skill. Properties of your own belong under `metadata`.",
    basis: 'specification',
    bad: { ...withFrontmatter(NAME, DESCRIPTION, 'category: finance'), hosts: ['spec'] },
    good: { ...withFrontmatter(NAME, DESCRIPTION, 'metadata:', '  category: finance'), hosts: ['spec'] },
  },
  check(context) {
    const { frontmatter, audience } = context;
    const fields = frontmatter.fields
      .filter((field) => !SPECIFICATION_FIELDS.includes(field.key) && field.style !== 'broken')
      .filter((field) => frontmatter.field(field.key) === field && !meantKey(field, frontmatter));
    if (audience.gates.length > 0) return refused(fields, context);
    const unread = fields.filter(({ key }) => !hostsReading(key).some(audience.isFor));
    const isSetting = ({ key }: Field): boolean =>
      hostsReading(key).length > 0 && !DESCRIPTIVE_FIELDS.includes(key) && audience.targets.length > 0;
    const others = unread.filter((field) => !isSetting(field));
    return [...ignored(unread.filter(isSetting), context), ...refused(others, context)];
  },
};

/** One report for several fields. */
function reportOn(fields: Field[], rest: Omit<Report, 'start' | 'end'>): Report[] {
  const [first, ...related] = fields.map(({ keySpan }) => keySpan);
  const builtIn = fields.every(({ key }) => !KNOWN_TO_VS_CODE.includes(key));
  return first ? [{ ...first, related, builtIn, ...rest }] : [];
}

const keysOf = (fields: Field[], t: Translate): string => fields.map(({ key }) => shown(key)).join(t(', ', '、'));

function ignored(fields: Field[], { audience, t }: RuleContext): Report[] {
  if (fields.length === 0) return [];
  const [keys, hosts] = [keysOf(fields, t), hostNames(audience.targets, t)];
  const readers = hostNames([...new Set(fields.flatMap(({ key }) => hostsReading(key)))], t);
  const message = t(
    `On ${hosts}, nothing reads ${keys}. If the skill is also for ${readers}, say so in \`hosts\` in skillgauge.json.`,
    `${hosts} 不会读取 ${keys}。若技能也用于 ${readers}，请在 skillgauge.json 的 \`hosts\` 中写明。`,
  );
  return reportOn(fields, { message });
}

function refused(fields: Field[], context: RuleContext): Report[] {
  const { audience, t } = context;
  const isError = audience.gates.length > 0;
  const [keys, hosts] = [keysOf(fields, t), hostNames(isError ? audience.gates : [HOSTS['claude-ai']], t)];
  const message = t(
    `The specification has no ${keys}, which makes ${hosts} refuse the skill. Keep such fields under \`metadata\`.`,
    `规范中没有 ${keys}，这会使 ${hosts} 拒绝此技能。请把这类字段移到 \`metadata\` 之下。`,
  );
  return reportOn(fields, {
    message,
    ...(isError ? { severity: 'error', loss: { dimension: 'frontmatter', points: 1 } } : { optIn: true }),
    fixes: () => moveToMetadata(fields, context),
  });
}

function moveToMetadata(fields: Field[], { skill: { text }, frontmatter, eol, t }: RuleContext): Fix[] {
  const metadata = frontmatter.field('metadata');
  const first = metadata?.children[0];
  const margin = first ? text.slice(lineAt(text, first.start).start, first.start) : '  ';
  const isTaken = metadata?.children.some(({ key }) => fields.some((field) => field.key === key));
  if (isTaken || (metadata && (!first || margin.trim()))) return [];
  if (fields.some(({ start }) => lineAt(text, start).start !== start)) return [];
  const endOf = (field: Field): number => nextLineStart(text, Math.max(field.end, field.typedSpan.end));
  const entries = fields.map((field) => {
    const { valueSpan } = field;
    const typed = text.slice(valueSpan.start, valueSpan.end);
    const value = field.style === 'plain' && typeof field.value !== 'string' && typed ? quoted(typed, eol) : typed;
    return text.slice(field.start, valueSpan.start) + value + text.slice(valueSpan.end, endOf(field));
  });
  const indented = entries.join('').replace(/^(?=.)/gm, margin);
  const at = metadata ? nextLineStart(text, metadata.end) : Math.max(...fields.map(endOf));
  const edits = [
    ...fields.map((field) => ({ start: field.start, end: endOf(field), text: '' })),
    { start: at, end: at, text: metadata ? indented : `metadata:${eol}${indented}` },
  ];
  const keys = fields.map(({ key }) => key).join(t(', ', '、'));
  return [{ title: t(`Move ${keys} under metadata`, `把 ${keys} 移到 metadata 之下`), safe: false, edits }];
}
