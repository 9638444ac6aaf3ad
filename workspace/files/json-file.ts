import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type * as z from 'zod';
import { positionsIn } from '../../rubric/lines';
import { t } from '../locale';
import { UserError } from '../user-error';

/** A fault in a data file, between two offsets of its text. */
export interface Problem {
  start: number;
  end: number;
  message: string;
}

export type Parsed<Value> = { ok: true; value: Value } | { ok: false; problems: Problem[] };

/** A no-break space, pasted from a web page, would show as an ordinary one. */
function placeName(token: string): string {
  if (!token) return t('the end of the file', '文件末尾');
  const codeOf = (character: string): string => character.codePointAt(0)?.toString(16).toUpperCase() ?? '';
  return JSON.stringify(token).replace(/(?! )[\p{Z}\p{Cf}]/gu, (each) => `<U+${codeOf(each).padStart(4, '0')}>`);
}

/** JSON as people type it: comments and trailing commas are fine. */
export function parseJsonTree(text: string): Parsed<Node> {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return { ok: true, value: tree };
  // Errors after the first only follow from it.
  const { offset = 0, length = 0, error } = errors[0] ?? {};
  const cause = error
    ? printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
    : '';
  const near = placeName(text.slice(offset, offset + Math.min(length, 20)));
  const message = t(`This is not valid JSON: ${cause} at ${near}.`, `这不是有效的 JSON：${near} 处 ${cause}。`);
  return { ok: false, problems: [{ start: offset, end: offset + length, message }] };
}

/** Puts a schema's complaint on the value that it is about, or on the nearest one that exists. */
function locateIssue(tree: Node, issue: z.core.$ZodIssue): Problem {
  const path = issue.path.filter((step) => typeof step !== 'symbol');
  const steps = issue.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : [...path];
  while (steps.length > 0 && !findNodeAtLocation(tree, steps)) steps.pop();
  const { offset, length } = findNodeAtLocation(tree, steps) ?? tree;
  return {
    start: offset,
    end: offset + length,
    message: `${path.join('.')}${path.length ? ': ' : ''}${issue.message}`,
  };
}

export function parseJson<Value>(text: string, schema: z.ZodType<Value>): Parsed<Value> {
  const tree = parseJsonTree(text);
  if (!tree.ok) return tree;
  const result = schema.safeParse(getNodeValue(tree.value));
  if (result.success) return { ok: true, value: result.data };
  return { ok: false, problems: result.error.issues.map((issue) => locateIssue(tree.value, issue)) };
}

/** The value, or a refusal that names the file and the line of each problem. */
export function valueOrThrow<Value>(parsed: Parsed<Value>, path: string, text: string): Value {
  if (parsed.ok) return parsed.value;
  const positionOf = positionsIn(text);
  throw new UserError(
    parsed.problems.map(({ start, message }) => `${path}:${positionOf(start).line}: ${message}`).join('\n'),
    { code: 'open-file', file: path, line: positionOf(parsed.problems[0]?.start ?? 0).line },
  );
}
