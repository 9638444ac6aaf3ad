import { type Command, InvalidArgumentError } from 'commander';
import { lintSkills } from '../../app/linting/lint-skills';
import { HOST_IDS, type HostId } from '../../rubric/hosts/ids';
import { plural } from '../../rubric/plural';
import { t } from '../../workspace/locale';
import { kindOf } from '../../workspace/skills';
import { splitChanged } from '../changed';
import { printAside } from '../terminal-text';
import { addOutputOptions, type OutputFlags, outputFindings } from './findings-output';
import { shownPath } from './formats/reported';

interface Flags extends OutputFlags {
  host?: string[];
  fix?: boolean;
  cache: boolean;
  changed?: string | true;
  baseline?: string | false;
  updateBaseline?: boolean;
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

function baselineNote(count: number, updated: boolean | undefined): string {
  return updated
    ? t(`Recorded ${plural(count, 'finding')} in the baseline.`, `已把 ${count} 个问题记入基线。`)
    : t(
        `${plural(count, 'finding is', 'findings are')} in the baseline, and not shown. --no-baseline shows all.`,
        `有 ${count} 个问题已在基线中，未予显示。--no-baseline 可显示全部。`,
      );
}

async function run(named: string[], flags: Flags): Promise<void> {
  const { host = [], fix, cache, baseline, updateBaseline } = flags;
  const { ref, path = [] } = await splitChanged(flags.changed);
  const given = [...named, ...host.filter((value) => !hostsNamed(value))].concat(path);
  const paths = given.length > 0 ? given : ['.'];
  let allWritten = true;
  const { reports, baselined } = await lintSkills({
    paths,
    hosts: host.flatMap((value) => hostsNamed(value) ?? []),
    cache,
    changedSince: ref,
    baseline,
    updateBaseline,
    async beforeLinting(jobs) {
      if (fix) allWritten = (await import('./fix-file')).fixFiles(jobs, paths);
    },
  });
  const skills = [...reports]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, report]) => ({ path: shownPath(file, paths), ...report }));
  await outputFindings('skills', skills, flags);
  if (baselined || updateBaseline) printAside(baselineNote(baselined ?? 0, updateBaseline));
  if (!allWritten) process.exitCode = 2;
}

export function define(command: Command): void {
  addOutputOptions(command)
    .argument('[paths...]', "a skill's folder, any of its files, or a tree of skills (default: here)")
    .option('--host <names...>', `check for these hosts: ${HOST_IDS.join(', ')}`, hostOrPath)
    .option('--fix', 'apply the fixes that need no judgement')
    .option('--changed [ref]', 'only the skills that differ from a git revision (default: HEAD)')
    .option('--baseline <file>', 'report only the findings that this file does not hold')
    .option('--no-baseline', 'report every finding, whatever baseline the settings name')
    .option('--update-baseline', "record these skills' findings in the baseline")
    .option('--no-cache', 'neither read nor write the cache')
    .action(run);
}
