import { markdownFilesOf, SKILL_FILE } from '../../rubric/model/markdown-files';
import { scriptAt, scriptPaths } from '../../rubric/model/shipped-scripts';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Script } from '../../rubric/scripts/script';
import type { SkillFiles } from '../../workspace/content/skill-files';
import { clip } from '../../workspace/excerpt';
import { type StoredFile, storedFile } from '../files/changes';

const MOST_SCRIPTS = 20;
const LONGEST_INTERFACE = 1200;
/** The editing model must be able to write a whole file back in one reply. */
const LARGEST_FILE = 12_000;
const MOST_BYTES = 30_000;

export interface EditableFile {
  path: string;
  file: StoredFile;
}

function interfaceOf({ path, subcommands, flags, variables, programs, exits, argumentStyle }: Script): string {
  const line = (label: string, items: string[]): string[] =>
    items.length > 0 ? [`${label}: ${[...new Set(items)].join('; ')}`] : [];
  const named = (items: { name: string; help?: string }[]): string[] =>
    items.map(({ name, help }) => (help ? `${name} (${help})` : name));
  const failures = exits.map(({ code, message = '' }) => `exit ${code ?? '?'} ${message}`.trim());
  const lines = [
    path,
    ...line('Subcommands', named(subcommands)),
    ...line(argumentStyle === 'declared' ? 'Flags' : 'Flags, perhaps among others', named(flags)),
    ...line('Environment variables', named(variables)),
    ...line('Programs that it runs', named(programs)),
    ...line('Failures', failures),
  ];
  return clip(lines.join('\n'), LONGEST_INTERFACE);
}

/** What each script takes, needs and fails with. `shipped` keeps the cases' graders and ignored files out. */
export function scriptInterfaces({ skill: { files } }: ParsedSkill, shipped: SkillFiles): string[] {
  const paths = scriptPaths(files).filter((path) => shipped.has(path));
  return paths.slice(0, MOST_SCRIPTS).flatMap((path) => {
    const script = scriptAt(files, path);
    return script ? interfaceOf(script) : [];
  });
}

/** The scripts and references that the editing model is shown, and so may change. Those that `clues` name come first. */
export function editableFiles(parsed: ParsedSkill, shipped: SkillFiles, clues: string): EditableFile[] {
  const paths = [...markdownFilesOf(parsed).map(({ path }) => path), ...scriptPaths(parsed.skill.files)];
  let room = MOST_BYTES;
  return paths
    .filter((path) => path !== SKILL_FILE)
    .sort((a, b) => Number(clues.includes(b)) - Number(clues.includes(a)))
    .flatMap((path) => {
      const found = shipped.get(path);
      if (!found || found.content.length > Math.min(room, LARGEST_FILE)) return [];
      const file = storedFile(found);
      room -= found.content.length;
      return file.encoding === 'utf8' ? { path, file } : [];
    });
}
