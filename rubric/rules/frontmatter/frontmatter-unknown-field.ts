import type { Fix } from '../../finding';
import { hostsReading, SPECIFICATION_FIELDS } from '../../frontmatter/fields';
import type { Field } from '../../frontmatter/frontmatter';
import { meantKey } from '../../frontmatter/misspelling';
import { quoted } from '../../frontmatter/quoting';
import { hostNames } from '../../hosts/consequence';
import { HOSTS } from '../../hosts/profiles';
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
    what: "A field is not one of the specification's six, nor one of a host that the skill is meant for.",
    why: "Agents ignore it, but claude.ai and the specification's validator refuse the skill: it is an error where one of those is a chosen host. Properties of your own belong under `metadata`.",
    basis: 'specification',
    bad: withFrontmatter(NAME, DESCRIPTION, 'category: finance'),
    good: withFrontmatter(NAME, DESCRIPTION, 'metadata:', '  category: finance'),
  },
  check(context) {
    const { frontmatter } = context;
    return frontmatter.fields
      .filter((field) => !SPECIFICATION_FIELDS.includes(field.key) && field.style !== 'broken')
      .filter((field) => frontmatter.field(field.key) === field && !meantKey(field, frontmatter))
      .flatMap((field) => unknown(field, context) ?? []);
  },
};

function unknown(field: Field, context: RuleContext): Report | undefined {
  const { audience, t } = context;
  const key = shown(field.key);
  const readers = hostsReading(field.key);
  const refusing = audience.targets.filter(({ drops }) => drops.includes('unknown-field'));
  if (refusing.length === 0 && readers.some((host) => audience.targets.includes(host))) return undefined;
  const [by, against] = [hostNames(readers, t), hostNames(refusing.length > 0 ? refusing : [HOSTS['claude-ai']], t)];
  const what =
    readers.length > 0
      ? t(
          `${key} is read only by ${by}, and makes ${against} refuse the skill.`,
          `${key} 只有 ${by} 会读取，且会使 ${against} 拒绝此技能。`,
        )
      : t(
          `No known host reads ${key}, and it makes ${against} refuse the skill.`,
          `没有已知的宿主会读取 ${key}，且它会使 ${against} 拒绝此技能。`,
        );
  const wayOut =
    readers.length > 0 && refusing.length === 0
      ? t(
          'If that is meant, name the host in `hosts` in skillgauge.json.',
          '若确属有意，请在 skillgauge.json 的 `hosts` 中写明宿主。',
        )
      : t('Move it under `metadata`.', '请把它移到 `metadata` 之下。');
  return {
    ...field.keySpan,
    message: t(`${what} ${wayOut}`, what + wayOut),
    ...(refusing.length > 0 && { severity: 'error', loss: { dimension: 'frontmatter', points: 1 } }),
    builtIn: !KNOWN_TO_VS_CODE.includes(field.key),
    fixes: () => moveToMetadata(field, context),
  };
}

function moveToMetadata(field: Field, { skill: { text }, frontmatter, eol, t }: RuleContext): Fix[] {
  const metadata = frontmatter.field('metadata');
  const first = metadata?.children[0];
  const margin = first ? text.slice(lineAt(text, first.start).start, first.start) : '  ';
  const isInTheWay = metadata && (!first || margin.trim() || metadata.children.some(({ key }) => key === field.key));
  if (isInTheWay || lineAt(text, field.start).start !== field.start) return [];
  const end = nextLineStart(text, Math.max(field.end, field.typedSpan.end));
  const { valueSpan } = field;
  const typed = text.slice(valueSpan.start, valueSpan.end);
  const value = field.style === 'plain' && typeof field.value !== 'string' && typed ? quoted(typed, eol) : typed;
  const entry = text.slice(field.start, valueSpan.start) + value + text.slice(valueSpan.end, end);
  const indented = entry.replace(/^(?=.)/gm, margin);
  const at = metadata ? nextLineStart(text, metadata.end) : end;
  const edits = [
    { start: field.start, end, text: '' },
    { start: at, end: at, text: metadata ? indented : `metadata:${eol}${indented}` },
  ];
  return [{ title: t(`Move ${field.key} under metadata`, `把 ${field.key} 移到 metadata 之下`), safe: false, edits }];
}
