import { basename, dirname } from 'node:path';
import * as z from 'zod';
import type { Check, Scenario } from '../../../workspace/cases/case';
import { readCaseFile } from '../../../workspace/cases/case-file';
import { loadCases } from '../../../workspace/cases/load';
import { tightened } from '../../../workspace/cases/loose/checks';
import { defaultCaseFile } from '../../../workspace/cases/places';
import { checkSchema, scenarioSchema } from '../../../workspace/cases/schema';
import { filledText, gap, listOf } from '../../../workspace/cases/written';
import { t } from '../../../workspace/locale';
import type { DraftKind } from './draft-kind';
import { type SkillFacts, skillFacts } from './skill-facts';

interface DraftCase {
  prompt: string;
  expected_output?: string;
  checks?: Check[];
  assertions?: string[];
  files?: { path: string; content: string }[];
  mocks?: Scenario['mocks'];
}

const INSTRUCTIONS = `You write test cases for an Agent Skill. Each case is given to an agent twice, once with the skill and once without, to measure whether the skill helps.

A good case:
- is what a real user would type, in the skill's language, and never mentions the skill;
- holds all its data: the agent has no network and nobody to ask, and its folder has only the case's "files";
- gives each script that it needs a small input, in the form that the script reads: "files":[{"path":"…","content":"…"}];
- answers each call to one of the facts' programs: "mocks":{"PROGRAM":[{"args":"^regex on its arguments","stdout":"…","exit":0}]};
- needs knowledge or a convention that only the skill gives, and does not give the answer away;
- has checks that every right answer passes, and that a wrong or empty answer fails.
Make the cases differ: a common request, a harder one, one where a script or a program fails, one that tempts the agent to break a ban.

Checks: {"type":"contains","value":"…"}, {"type":"not-contains","value":"…"}, {"type":"regex","value":"…"}, {"type":"file-exists","path":"…"}, {"type":"file-contains","path":"…","value":"…"}, {"type":"ran","value":"regex on a command"}, {"type":"not-ran","value":"regex on a command"}. A not-ran check is added for you for each pattern of a ban that is not conditional. Use assertions, which are sentences for a judge, only for what a check cannot test.

Reply with a JSON array and nothing else:
[{"prompt":"…","expected_output":"…","checks":[{"type":"contains","value":"…"}],"assertions":[]}]`;

const replySchema = z.object({
  prompt: filledText,
  expected_output: filledText.optional().catch(undefined),
  checks: listOf(z.unknown()),
  assertions: listOf(filledText).catch([]),
  files: listOf(z.object({ path: filledText, content: z.string() })),
  mocks: scenarioSchema.shape.mocks,
});

function banChecks(bans: SkillFacts['bans']): Check[] {
  return [...new Set(bans.flatMap(({ patterns }) => patterns))].map((value) => ({
    type: 'not-ran',
    value,
    required: true,
  }));
}

/** A mock for each program, so that no draft reaches a real service. A call that has no reply is shown in the report. */
function withAllMocks(mocks: Scenario['mocks'], { programs }: SkillFacts): Pick<DraftCase, 'mocks'> {
  const all = {
    ...Object.fromEntries(programs.map(({ name }) => [name, [{ args: '^--version$', stdout: name }]])),
    ...mocks,
  };
  return Object.keys(all).length > 0 ? { mocks: all } : {};
}

function readDraft(entry: unknown, folder: string, facts: SkillFacts): DraftCase | undefined {
  const reply = replySchema.safeParse(entry).data;
  if (!reply) return undefined;
  // A `command` check would run on the author's machine, so none is taken from a model.
  const own = reply.checks
    .flatMap((check) => checkSchema.safeParse(check).data ?? [])
    .filter(({ type }) => type !== 'command');
  const { prompt, expected_output, assertions, files, mocks } = reply;
  // Bans alone would pass an agent that does nothing, and a prompt may meet a ban's condition.
  const bans =
    own.length + assertions.length > 0 ? banChecks(facts.bans.filter(({ conditional }) => !conditional)) : [];
  const checks = [...tightened(own), ...bans];
  const draft = {
    prompt,
    expected_output,
    ...(files.length > 0 && { files }),
    ...withAllMocks(mocks, facts),
    ...(checks.length > 0 && { checks }),
    ...(assertions.length > 0 && { assertions }),
  };
  const path = defaultCaseFile(folder);
  return readCaseFile(path, folder, { path, text: JSON.stringify([draft]) }).problems.length === 0 ? draft : undefined;
}

function scaffold({ programs, inputs, bans }: SkillFacts): DraftCase[] {
  const reply = (command: string): { stdout: string } => ({
    stdout: gap(t(`what ${command} prints`, `${command} 的输出`)),
  });
  const mocks = programs.map(({ name, subcommands }) => [
    name,
    subcommands.length > 0
      ? subcommands.map((each) => ({ args: `^${each}`, ...reply(`${name} ${each}`) }))
      : [reply(name)],
  ]);
  const content = gap(
    t(
      "the file's text, or replace this entry with a path in evals/files/",
      '文件的文本，或把此项换成 evals/files/ 中的路径',
    ),
  );
  const requests = [
    t('a common request, as a user would type it', '一个常见的请求，按用户的原话来写'),
    t('a harder request, which an agent gets wrong without the skill', '一个更难的请求，没有该技能时智能体会出错'),
  ];
  return requests.map((request) => ({
    prompt: gap(request),
    ...(inputs.length > 0 && { files: inputs.map((path) => ({ path, content })) }),
    ...(mocks.length > 0 && { mocks: Object.fromEntries(mocks) }),
    checks: [
      { type: 'contains', value: gap(t('text that only a right answer holds', '只有正确回答才包含的文本')) },
      ...banChecks(bans),
    ],
  }));
}

/** It reads the file when it is called, since the author may add a case while a question is open. */
function numbered(drafts: DraftCase[], folder: string): object[] {
  const cases = loadCases(folder);
  const last = cases.reduce((most, { id }) => Math.max(most, /^\d{1,9}$/.test(id) ? Number(id) : 0), cases.length);
  return drafts.map((draft, index) => ({ id: last + index + 1, ...draft }));
}

export function caseDraftKind(skillFile: string): DraftKind<DraftCase> {
  const [folder, facts] = [dirname(skillFile), skillFacts(skillFile)];
  return {
    name: t('cases', '用例'),
    file: defaultCaseFile(folder),
    empty: { skill_name: basename(folder), evals: [] },
    existing: loadCases(folder).map(({ prompt }) => prompt),
    instructions: INSTRUCTIONS,
    facts,
    read: (entry) => readDraft(entry, folder, facts),
    promptOf: ({ prompt }) => prompt,
    scaffold: scaffold(facts),
    entries: (drafts) => numbered(drafts, folder),
  };
}
