import { basename } from 'node:path';
import * as z from 'zod';
import type { Check } from '../../../workspace/cases/case';
import { readCaseFile } from '../../../workspace/cases/case-file';
import { loadCases } from '../../../workspace/cases/load';
import { defaultCaseFile } from '../../../workspace/cases/places';
import { checkSchema } from '../../../workspace/cases/schema';
import { filledText, gap, listOf } from '../../../workspace/cases/written';
import { t } from '../../../workspace/locale';
import type { DraftKind } from './draft-kind';

interface DraftCase {
  prompt: string;
  expected_output?: string;
  checks?: Check[];
  assertions?: string[];
}

const INSTRUCTIONS = `You write test cases for an Agent Skill. Each case is given to an agent twice, once with the skill and once without, to measure whether the skill helps.

A good case:
- is what a real user would type, in the skill's language, and never mentions the skill;
- holds all its data in the prompt: the agent has an empty folder, no network and nobody to ask;
- needs knowledge or a convention that only the skill gives, and does not give the answer away;
- has checks that every right answer passes, and that a wrong or empty answer fails.
Make the cases differ: a common request, a harder one, one where something goes wrong.

Checks: {"type":"contains","value":"…"}, {"type":"not-contains","value":"…"}, {"type":"regex","value":"…"}, {"type":"file-exists","path":"…"}. Use assertions, which are sentences for a judge, only for what a check cannot test.

Reply with a JSON array and nothing else:
[{"prompt":"…","expected_output":"…","checks":[{"type":"contains","value":"…"}],"assertions":[]}]`;

const replySchema = z.object({
  prompt: filledText,
  expected_output: filledText.optional().catch(undefined),
  checks: listOf(z.unknown()),
  assertions: listOf(filledText).catch([]),
});

function readDraft(entry: unknown, folder: string): DraftCase | undefined {
  const reply = replySchema.safeParse(entry).data;
  if (!reply) return undefined;
  // A `command` check would run on the author's machine, so none is taken from a model.
  const checks = reply.checks
    .flatMap((check) => checkSchema.safeParse(check).data ?? [])
    .filter(({ type }) => type !== 'command');
  const { prompt, expected_output, assertions } = reply;
  const draft = {
    prompt,
    expected_output,
    ...(checks.length > 0 && { checks }),
    ...(assertions.length > 0 && { assertions }),
  };
  const path = defaultCaseFile(folder);
  return readCaseFile(path, folder, { path, text: JSON.stringify([draft]) }).problems.length === 0 ? draft : undefined;
}

function scaffold(): DraftCase[] {
  const requests = [
    t('a common request, as a user would type it', '一个常见的请求，按用户的原话来写'),
    t('a harder request, which an agent gets wrong without the skill', '一个更难的请求，没有该技能时智能体会出错'),
  ];
  return requests.map((request) => ({
    prompt: gap(request),
    checks: [{ type: 'contains', value: gap(t('text that only a right answer holds', '只有正确回答才包含的文本')) }],
  }));
}

/** It reads the file when it is called, since the author may add a case while a question is open. */
function numbered(drafts: DraftCase[], folder: string): object[] {
  const cases = loadCases(folder);
  const last = cases.reduce((most, { id }) => Math.max(most, /^\d{1,9}$/.test(id) ? Number(id) : 0), cases.length);
  return drafts.map((draft, index) => ({ id: last + index + 1, ...draft }));
}

export function caseDraftKind(folder: string): DraftKind<DraftCase> {
  return {
    name: t('cases', '用例'),
    file: defaultCaseFile(folder),
    empty: { skill_name: basename(folder), evals: [] },
    existing: loadCases(folder).map(({ prompt }) => prompt),
    instructions: INSTRUCTIONS,
    read: (entry) => readDraft(entry, folder),
    promptOf: ({ prompt }) => prompt,
    scaffold: scaffold(),
    entries: (drafts) => numbered(drafts, folder),
  };
}
