import type { TranscriptEntry } from './runner';

const SKILL_TOOL = /^(activate_)?skill$/i;
const NAME_FIELD = /\bname: *["']?([^\s"']+)/g;

/** Windows paths, also as JSON writes them, with forward slashes and in one case. */
export function comparable(text: string): string {
  return text.replace(/\\+/g, '/').toLowerCase();
}

/** Whether an agent loaded a skill: by its tool for that, or by reading the file. */
export function triggered(transcript: TranscriptEntry[], skillName: string): boolean {
  const name = comparable(skillName);
  return transcript.some((entry) => {
    if (entry.type !== 'tool') return false;
    const input = comparable(entry.input);
    if (SKILL_TOOL.test(entry.name))
      return !entry.failed && (input.includes(`"${name}"`) || input.includes(`"/${name}"`));
    if (!entry.failed && input.includes(`/${name}/skill.md`)) return true;
    return input.includes('skill.md') && [...entry.output.matchAll(NAME_FIELD)].some(([, read]) => read === skillName);
  });
}
