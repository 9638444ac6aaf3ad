import { type Command, InvalidArgumentError } from 'commander';
import { jobsFor } from '../../app/linting/jobs';
import { lintAll } from '../../app/linting/lint-all';
import { HOST_IDS, type HostId } from '../../rubric/hosts/ids';
import { unreadableReport } from '../../workspace/linting/lint-file';
import { findSkills, kindOf, noSkillIn } from '../../workspace/skills';
import { addOutputOptions, type OutputFlags, outputFindings } from './findings-output';
import { shownPath } from './formats/reported';

interface Flags extends OutputFlags {
  host?: string[];
  fix?: boolean;
  cache: boolean;
}

/** Hosts by id, or by a name as people say it: `Claude Code`, `claude.ai`, `gemini`. */
function hostsNamed(names: string): HostId[] | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  const aliases: Record<string, HostId> = { claude: 'claude-code', gemini: 'gemini-cli', vscode: 'copilot' };
  const hosts = names
    .split(',')
    .map((name) => HOST_IDS.find((id) => letters(id) === letters(name)) ?? aliases[letters(name)]);
  return hosts.every((host) => host !== undefined) ? hosts : undefined;
}

function hostOrPath(value: string, earlier: string[] = []): string[] {
  // `--host` takes many values, so in `--host codex skills/` the path arrives here too.
  if (hostsNamed(value) || (earlier.length > 0 && kindOf(value))) return [...earlier, value];
  throw new InvalidArgumentError(`It is neither a path nor one of ${HOST_IDS.join(', ')}.`);
}

async function run(named: string[], { host = [], fix, cache, ...output }: Flags): Promise<void> {
  const given = [...named, ...host.filter((value) => !hostsNamed(value))];
  const paths = given.length > 0 ? given : ['.'];
  const { files, unreadable } = findSkills(paths);
  if (files.length + unreadable.length === 0) throw noSkillIn(paths);
  const hosts = host.flatMap((value) => hostsNamed(value) ?? []);
  const jobs = await jobsFor(files, hosts, cache);
  const allWritten = !fix || (await import('./fix-file')).fixFiles(jobs, paths);
  const reports = await lintAll(jobs, { composition: true });
  for (const { path, cause } of unreadable) reports.set(path, unreadableReport(cause));
  const skills = [...reports]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, report]) => ({ path: shownPath(file, paths), ...report }));
  await outputFindings('skills', skills, output);
  if (!allWritten) process.exitCode = 2;
}

export function define(command: Command): void {
  addOutputOptions(command)
    .argument('[paths...]', "a SKILL.md, a skill's folder or a tree of them (default: here)")
    .option('--host <names...>', `check for these hosts: ${HOST_IDS.join(', ')}`, hostOrPath)
    .option('--fix', 'apply the fixes that need no judgement')
    .option('--no-cache', 'neither read nor write the cache')
    .action(run);
}
