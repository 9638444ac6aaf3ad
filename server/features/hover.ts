import { estimateTokenCount } from 'tokenx';
import { type MarkupContent, MarkupKind } from 'vscode-languageserver';
import { codeBlock } from '../../library/code-block';
import { tokenCost } from '../../rubric/focus/token-cost';
import { type FieldDoc, fieldDocs } from '../../rubric/frontmatter/fields';
import { bodyVariables } from '../../rubric/hosts/variables';
import { SKILL_FILE } from '../../rubric/model/markdown-files';
import { redactSecrets } from '../../rubric/safety/secrets';
import type { Span } from '../../rubric/span';
import { t } from '../../workspace/locale';
import { type ReadableSkill, touches } from '../checked-skill';
import type { OpenPage } from '../open-files';
import type { Session } from '../session';
import { resourceAt } from './links';
import { describeCommand } from './script-commands';
import { tokensText } from './token-hints';

const PREVIEW_LINES = 10;
const PREVIEW_COLUMNS = 120;

interface Explanation {
  span: Span;
  /** Our own words. */
  paragraphs: string[];
  /** Anyone's text, which is only ever shown inside a fence. */
  quoted?: string;
}

export function readersOf({ required, hosts }: FieldDoc): string {
  if (required) return t('Required by the specification.', '规范要求必填。');
  if (hosts.length === 0) return t('Optional, in the specification.', '规范中的可选字段。');
  const names = hosts.map(({ name }) => name);
  return t(`Read by ${names.join(', ')}.`, `由 ${names.join('、')} 读取。`);
}

function aboutField({ parsed }: ReadableSkill, offset: number): Explanation | undefined {
  const field = parsed.frontmatter.fields.find(({ keySpan }) => touches(keySpan, offset));
  const doc = fieldDocs(t).find(({ key }) => key === field?.key);
  if (!field || !doc) return undefined;
  const paragraphs = [doc.about, readersOf(doc)];
  if (doc.values.length > 0)
    paragraphs.push(t(`Values: ${doc.values.join(', ')}.`, `取值：${doc.values.join('、')}。`));
  if (doc.key === 'description' && typeof field.value === 'string') {
    const length = [...field.value].length;
    paragraphs.push(t(`This one has ${length} characters.`, `当前有 ${length} 个字符。`));
  }
  return { span: field.keySpan, paragraphs };
}

function preview(lines: readonly string[]): string {
  const shown = lines.slice(0, PREVIEW_LINES).map((line) => line.slice(0, PREVIEW_COLUMNS));
  return [...shown, ...(lines.length > PREVIEW_LINES ? ['…'] : [])].join('\n');
}

function aboutResource(skill: ReadableSkill, offset: number): Explanation | undefined {
  const span = resourceAt(skill, offset);
  if (!span?.written) return undefined;
  const { path, kind } = span.found;
  const { files } = skill.snapshot;
  if (kind === 'folder')
    return { span, paragraphs: [t('A folder.', '文件夹。')], quoted: preview(files.list(path) ?? []) };
  const text = files.read(path);
  if (text === undefined || text.includes('\0')) {
    return { span, paragraphs: [t('A binary or very large file.', '二进制文件或很大的文件。')] };
  }
  const cost = tokensText(estimateTokenCount(text));
  const paragraphs = [t(`${cost}, paid only when the agent reads it.`, `${cost}，仅在智能体读取时消耗。`)];
  // Files such as `.env`, and those outside the skill, are not put on a screen that may be shared.
  const isPrivate = /(^|\/)\./.test(path);
  return {
    span,
    paragraphs,
    quoted: isPrivate ? undefined : preview(redactSecrets(text, '***').trim().split(/\r?\n/)),
  };
}

function aboutVariable({ snapshot }: ReadableSkill, offset: number): Explanation | undefined {
  for (const { text, about, host } of bodyVariables(t)) {
    const start = snapshot.text.lastIndexOf(text, offset);
    const span = { start, end: start + text.length };
    if (start >= 0 && offset < span.end) {
      return { span, paragraphs: [about, t(`Replaced by ${host.name} only.`, `仅由 ${host.name} 替换。`)] };
    }
  }
  return undefined;
}

function aboutSection({ parsed }: ReadableSkill, offset: number): Explanation | undefined {
  const span = parsed.document.sections.find(({ heading }) => heading && touches(heading, offset))?.heading;
  if (!span) return undefined;
  const { body, sections } = tokenCost(parsed);
  const tokens = sections.find(({ section }) => section.heading === span)?.tokens ?? 0;
  const share = Math.round((100 * tokens) / Math.max(body, 1));
  const cost = t(
    `${tokensText(tokens)} with its subsections, ${share}% of the body. They are paid each time the skill is used.`,
    `连同子章节${tokensText(tokens)}，占正文的 ${share}%，每次使用技能都会消耗。`,
  );
  return { span, paragraphs: [cost] };
}

function contentOf({ paragraphs, quoted }: Explanation, markdown: boolean): MarkupContent {
  const last = quoted ? [markdown ? codeBlock(quoted, 'text') : quoted] : [];
  return { kind: markdown ? MarkupKind.Markdown : MarkupKind.PlainText, value: [...paragraphs, ...last].join('\n\n') };
}

function explain(page: OpenPage, offset: number): Explanation | undefined {
  const described = describeCommand(page, offset);
  const command = described && { ...described, paragraphs: [] };
  if (page.path !== SKILL_FILE) return command;
  const { skill } = page;
  return (
    aboutField(skill, offset) ??
    aboutVariable(skill, offset) ??
    command ??
    aboutResource(skill, offset) ??
    aboutSection(skill, offset)
  );
}

export function serveHover({ connection, files, abilities }: Session): void {
  connection.onHover(({ textDocument, position }) => {
    const page = files.page(textDocument.uri);
    const explanation = page && explain(page, page.offsetOf(position));
    if (!explanation) return null;
    return { contents: contentOf(explanation, abilities.markdownHovers), range: page.rangeOf(explanation.span) };
  });
}
