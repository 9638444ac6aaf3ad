import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { isNode, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { positionsIn } from '../../rubric/lines';
import { type Parsed, type Problem, parseJsonTree } from '../files/json-file';
import { t } from '../locale';
import { projectRoot } from '../project';
import { messageOf } from '../user-error';

const MAX_CHARACTERS = 5_000_000;
const FRONTMATTER = /^(\s*---[ \t]*(?=[\r\n]).*?[\r\n])---[ \t]*(?=[\r\n]|$)/s;

export type Path = readonly (string | number)[];
export type Span = Pick<Problem, 'start' | 'end'>;

/** An error stops an evaluation; a warning is only shown in the editor. */
export interface CaseProblem extends Problem {
  severity: 'error' | 'warning';
}

interface Source {
  path: string;
  text: string;
}

/** A parsed JSON or YAML text that reports problems at the places that they are about. */
export class DataText {
  readonly path: string;
  readonly text: string;
  onProblem?: (problem: CaseProblem) => void;
  private positionOf?: ReturnType<typeof positionsIn>;
  private name?: string;

  constructor(
    source: Source,
    readonly value: unknown = null,
    private readonly exactSpan?: (path: Path) => Span | undefined,
    /** The value with YAML's numbers as numbers. */
    readonly json: unknown = value,
  ) {
    this.path = source.path;
    this.text = source.text;
  }

  /** From 1. */
  lineAt(offset: number): number {
    this.positionOf ??= positionsIn(this.text);
    return this.positionOf(offset).line;
  }

  /** A name with the file and the line of a value or an offset, as in `hooks (evals/eval.yaml:7)`. */
  withPlace(name: string, at: Path | number): string {
    this.name ??= relative(projectRoot(dirname(this.path)), this.path).replaceAll(sep, '/');
    return `${name} (${this.name}:${this.lineAt(typeof at === 'number' ? at : this.span(at).start)})`;
  }

  /** Where a value is written, or else the nearest one around it. */
  span(path: Path): Span {
    return this.exactSpan?.(path) ?? (path.length > 0 ? this.span(path.slice(0, -1)) : { start: 0, end: 0 });
  }

  report(path: Path, message: string, severity: CaseProblem['severity'] = 'error'): void {
    const name = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    const prefix = name && `${name.replace(/^\./, '')}: `;
    this.onProblem?.({ ...this.span(path), message: prefix + message, severity });
  }

  /** The value found at `path` as the schema reads it, or `undefined` once its faults are reported. */
  read<Value>(schema: z.ZodType<Value>, value: unknown, path: Path): Value | undefined {
    const result = schema.safeParse(value, { error: issueWording });
    for (const issue of result.error?.issues ?? []) {
      const steps = issue.path.filter((step) => typeof step !== 'symbol');
      const key = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
      this.report([...path, ...steps, ...key], issue.message);
    }
    return result.data;
  }
}

/** A name that `withPlace` made, without the place. */
export function withoutPlace(name: string): string {
  return name.replace(/ \([^()]*:\d+\)$/, '');
}

/** What follows a Markdown file's frontmatter. */
export function bodyOf(text: string): string {
  return text.replace(FRONTMATTER, '').replace(/\r\n?/g, '\n').trim();
}

function issueWording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') return t('This key has no meaning here.', '此处不支持这个键。');
  if (issue.input === undefined) return t('This is missing.', '缺少此项。');
  if (issue.code === 'too_small' || issue.code === 'invalid_format') return t('This is empty.', '此项为空。');
  if (issue.code === 'invalid_value') {
    return t(`Use one of: ${issue.values.join(', ')}.`, `请使用以下之一：${issue.values.join('、')}。`);
  }
  if (issue.code !== 'invalid_type') return undefined;
  const wordings: Record<string, string> = {
    string: t('This must be text, in quotes.', '此项必须是带引号的文本。'),
    boolean: t('This must be true or false, without quotes.', '此项必须是不带引号的 true 或 false。'),
    number: t('This must be a number.', '此项必须是数字。'),
    array: t('This must be a list.', '此项必须是列表。'),
    object: t('This must be an object with keys and values.', '此项必须是由键和值组成的对象。'),
  };
  return wordings[issue.expected];
}

function failure(message: string, start = 0, end = start + 1): Parsed<DataText> {
  return { ok: false, problems: [{ start, end, message }] };
}

/** JSON keeps only the last of two equal keys, which would drop a list of checks unseen. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const repeated = key && seen.has(key.value) ? key : repeatedKey(child);
    if (repeated) return repeated;
    seen.add(key?.value);
  }
  return undefined;
}

function jsonText(source: Source): Parsed<DataText> {
  const tree = parseJsonTree(source.text);
  if (!tree.ok) return tree;
  const key = repeatedKey(tree.value);
  if (key) {
    const message = t(`"${key.value}" is written twice. Keep one.`, `"${key.value}" 出现了两次，请只保留一个。`);
    return failure(message, key.offset, key.offset + key.length);
  }
  const spanOf = (path: Path): Span | undefined => {
    const node = findNodeAtLocation(tree.value, [...path]);
    return node && { start: node.offset, end: node.offset + (node.children ? 1 : node.length) };
  };
  return { ok: true, value: new DataText(source, getNodeValue(tree.value), spanOf) };
}

function yamlText(source: Source, text: string = source.text): Parsed<DataText> {
  // Lone carriage returns, and a pasted wide space after a key, as the parser needs them. No offset moves.
  const plain = text.replace(/\r(?!\n)/g, '\n').replace(/(?<=^[ -]*\w+:)[\u00A0\u3000]/gm, ' ');
  const document = parseDocument(plain, { prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) {
    return failure(
      t(`This is not valid YAML: ${error.message}.`, `这不是有效的 YAML：${error.message}。`),
      ...error.pos,
    );
  }
  const json: unknown = document.toJS();
  // `1204.50` in a list of texts must not become 1204.5.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  const spanOf = (path: Path): Span | undefined => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : undefined;
  };
  return { ok: true, value: new DataText(source, document.toJS(), spanOf, json) };
}

export function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function parseDataText(path: string, text: string): Parsed<DataText> {
  if (text.length > MAX_CHARACTERS) {
    return failure(
      t('A case file may hold 5 MB. Move inputs into files.', '用例文件最大 5 MB，请把输入移到单独的文件中。'),
    );
  }
  const garbled = text.search(/[\0\uFFFD]/);
  // A sound file may hold a replacement character that its author once pasted.
  if (garbled >= 0 && (text.includes('\0') || !existsSync(path) || !isUtf8(readFileSync(path)))) {
    return failure(
      t('This file is not UTF-8. Save it again as UTF-8.', '此文件不是 UTF-8 编码，请另存为 UTF-8。'),
      garbled,
    );
  }
  try {
    const source = { path, text };
    if (path.endsWith('.md')) return yamlText(source, FRONTMATTER.exec(text)?.[1] ?? '');
    return isYaml(path) ? yamlText(source) : jsonText(source);
  } catch (error) {
    // Nesting that overflows the stack, or YAML aliases that multiply.
    const cause = messageOf(error);
    return failure(t(`This file is nested too deeply to read (${cause}).`, `此文件嵌套过深，无法读取（${cause}）。`));
  }
}
