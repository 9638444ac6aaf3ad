import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { SHARED_SKILLS } from '../run-folder';
import type { RunRequest } from '../runner';
import { WORK } from './sandbox';

export interface OfferedSkill {
  name: string;
  description: string;
  body: string;
  /** As the agent sees it. */
  folder: string;
}

/** `tools`: the model loads the skill. `prompt`: it is loaded already. `prompt-only`: that, and there are no tools. */
export type Delivery = 'tools' | 'prompt' | 'prompt-only';

/** Bytes of the case's files, and again of the skill's, that go to a model which cannot read them by itself. */
const MOST_INLINED = 64 * 1024;

const WITH_TOOLS = `You are an agent that does the user's task alone: nobody can answer a question. Your folder is ${WORK}. End with your answer.`;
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

function offer({ name, description, body, folder }: OfferedSkill, delivery: Delivery): string {
  if (delivery === 'tools') {
    return `When a skill below fits the task, load it with the skill tool before anything else.\n- ${name}: ${description}`;
  }
  const where = delivery === 'prompt' ? ` Its files are in ${folder}.` : '';
  return `Follow this skill where it fits the task.${where}\n<skill name="${name}">\n${body}\n</skill>`;
}

/** What the model is first told. The arms differ in the skill and in nothing else. */
export async function openingOf(
  { folder, skillFolder, prompt }: RunRequest,
  skill: OfferedSkill | undefined,
  delivery: Delivery,
): Promise<{ system: string; prompt: string }> {
  const inputs = await filesIn(folder, [`${SHARED_SKILLS}/**`]);
  const offered = skill ? [offer(skill, delivery)] : [];
  if (delivery !== 'prompt-only') {
    const listing = inputs.length > 0 ? [`It holds: ${inputs.slice(0, 50).join(', ')}`] : [];
    return { system: [WITH_TOOLS, ...listing, ...offered].join('\n\n'), prompt };
  }
  const resources = skillFolder ? await inlined(skillFolder, await filesIn(skillFolder, ['SKILL.md'])) : [];
  return {
    system: [WITHOUT_TOOLS, ...offered, ...resources].join('\n\n'),
    prompt: [...(await inlined(folder, inputs)), prompt].join('\n\n'),
  };
}
