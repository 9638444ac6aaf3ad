import { readFileSync, statSync } from 'node:fs';
import type { Case, CaseFile } from '../../../workspace/cases/case';
import { documentKind, readDocument } from '../../../workspace/documents/read-document';
import { excerpt } from '../../../workspace/excerpt';
import { fenced } from './ask';

export type Task = Pick<Case, 'prompt' | 'expected'> & Partial<Pick<Case, 'files'>>;

const ALL_INPUTS = 60_000;
const LARGEST_INPUT_BYTES = 10 * 2 ** 20;
const LONGEST_LIST = 2000;

/** Every run of a case has the same inputs, and a document is slow to read. */
const texts = new WeakMap<CaseFile, Promise<string | undefined>>();

async function readInput(file: CaseFile): Promise<string | undefined> {
  if ('content' in file) return file.content;
  if (statSync(file.source).size > LARGEST_INPUT_BYTES) return undefined;
  const [content, kind] = [readFileSync(file.source), documentKind(file.target)];
  const reading = kind ? await readDocument(kind, content) : !content.includes(0) && { text: content.toString() };
  return reading && 'text' in reading && reading.text.length <= ALL_INPUTS ? reading.text : undefined;
}

/** The task as a judge reads it. An input is shown whole or named as `unseen`, since a part would pass for the whole. */
export async function taskMaterial({
  prompt,
  expected,
  files = [],
}: Task): Promise<{ text: string; unseen: string[] }> {
  const [shown, unseen]: [string[], string[]] = [[], []];
  let room = ALL_INPUTS;
  for (const file of files) {
    if (!texts.has(file)) texts.set(file, readInput(file));
    const text = await texts.get(file);
    if (text === undefined || text.length > room) unseen.push(file.target);
    else {
      room -= text.length + file.target.length;
      shown.push(`File ${file.target}:\n${text}`);
    }
  }
  const parts = [
    fenced('TASK', prompt),
    shown.length > 0 && fenced('INPUT FILES', shown.join('\n\n')),
    expected && fenced('WHAT A GOOD RESULT IS', expected),
  ];
  const names = excerpt(unseen.join(', '), LONGEST_LIST);
  return { text: parts.filter(Boolean).join('\n\n'), unseen: names ? [`the input files ${names}`] : [] };
}
