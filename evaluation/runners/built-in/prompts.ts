import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { glob } from 'tinyglobby';
import { SHARED_SKILLS } from '../run-folder';
import type { RunRequest } from '../runner';
import { readSkill } from '../skill-text';

export interface OfferedSkill {
  name: string;
  description: string;
  body: string;
  /** As the agent sees it. */
  folder: string;
  /** Where it can be read from here. */
  source: string;
}

/** `tools`: the model loads the skill. `prompt`: it is loaded already. `prompt-only`: that, and there are no tools. */
export type Delivery = 'tools' | 'prompt' | 'prompt-only';

/** Bytes of the case's files, and again of the skill's, that go to a model which cannot read them by itself. */
const MOST_INLINED = 64 * 1024;

const ALONE = "You are an agent that does the user's task alone: nobody can answer a question.";
const IN_CONVERSATION =
  "You are an agent that does the user's task. To ask them something, end your message with the question.";
const withTools = (folder: string, canAsk: boolean): string =>
  `${canAsk ? IN_CONVERSATION : ALONE} Your folder is ${folder}. End with your answer.`;
const WITHOUT_TOOLS = 'You are a helpful assistant.';

const filesIn = async (folder: string, ignore: string[]): Promise<string[]> =>
  (await glob('**', { cwd: folder, dot: true, followSymbolicLinks: false, ignore })).sort();

async function inlined(folder: string, paths: string[]): Promise<string[]> {
  const parts: string[] = [];
  let room = MOST_INLINED;
  for (const path of paths) {
    const bytes = (await stat(join(folder, path))).size <= room ? await readFile(join(folder, path)) : undefined;
    const text = bytes && isUtf8(bytes) ? new TextDecoder().decode(bytes).trimEnd() : undefined;
    room -= Buffer.byteLength(text ?? '');
    parts.push(`<file path="${path}">\n${text ?? '(too large, or not text)'}\n</file>`);
  }
  return parts;
}

/** The skill under test, where this arm has it, and then the skills that it uses. */
export function offeredSkills({ skillName, skillFolder, usedSkills = [] }: RunRequest, seenAs: string): OfferedSkill[] {
  const offered = (source: string, name: string): OfferedSkill => {
    const { description, body } = readSkill(join(source, 'SKILL.md'));
    return { name, description, body, source, folder: `${seenAs}/${SHARED_SKILLS}/${name}` };
  };
  const used = usedSkills.map((source) => offered(source, basename(source)));
  return skillFolder ? [offered(skillFolder, skillName), ...used] : used;
}

function listing(skills: OfferedSkill[]): string[] {
  const rows = skills.map(({ name, description }) => `\n- ${name}: ${description}`).join('');
  return rows ? [`When a skill below fits the task, load it with the skill tool before anything else.${rows}`] : [];
}

function inPrompt({ name, body, folder }: OfferedSkill, delivery: Delivery): string {
  const where = delivery === 'prompt' ? ` Its files are in ${folder}.` : '';
  return `Follow this skill where it fits the task.${where}\n<skill name="${name}">\n${body}\n</skill>`;
}

/** What the model is first told. The arms differ in the skill and in nothing else. */
export async function openingOf(
  { folder, skillName, prompt, nextTurn }: RunRequest,
  skills: OfferedSkill[],
  delivery: Delivery,
  seenAs: string,
): Promise<{ system: string; prompt: string }> {
  const inputs = await filesIn(folder, [`${SHARED_SKILLS}/**`]);
  const loaded = skills.filter(
    ({ name }) => delivery === 'prompt-only' || (delivery === 'prompt' && name === skillName),
  );
  const offered = [
    ...loaded.map((skill) => inPrompt(skill, delivery)),
    ...listing(skills.filter((skill) => !loaded.includes(skill))),
  ];
  if (delivery !== 'prompt-only') {
    const held = inputs.length > 0 ? [`It holds: ${inputs.slice(0, 50).join(', ')}`] : [];
    return { system: [withTools(seenAs, nextTurn !== undefined), ...held, ...offered].join('\n\n'), prompt };
  }
  const resources: string[] = [];
  for (const { source } of skills) resources.push(...(await inlined(source, await filesIn(source, ['SKILL.md']))));
  return {
    system: [WITHOUT_TOOLS, ...offered, ...resources].join('\n\n'),
    prompt: [...(await inlined(folder, inputs)), prompt].join('\n\n'),
  };
}
