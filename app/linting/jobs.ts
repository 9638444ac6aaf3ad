import { dirname, join, resolve } from 'node:path';
import type { HostId } from '../../rubric/hosts/ids';
import type { LintJob } from '../../workspace/linting/lint-file';
import { isIgnored, lintOptionsFor } from '../../workspace/linting/options';
import { rootFinder, SETTINGS_FILE } from '../../workspace/project';
import type { Settings } from '../../workspace/settings/settings';
import { kindOf } from '../../workspace/skills';

/** Building the settings' schema is a sixth of the time of linting one skill, and most projects have no settings. */
async function settingsAt(root: string): Promise<Partial<Settings>> {
  if (!kindOf(join(root, SETTINGS_FILE))) return {};
  return (await import('../../workspace/settings/settings')).loadSettings(root);
}

/** A job for each file that its project does not ignore, with that project's settings. */
export async function jobsFor(files: string[], hosts: HostId[], cache: boolean): Promise<LintJob[]> {
  const byRoot = new Map<string, Partial<Settings>>();
  const rootOf = rootFinder();
  const jobs: LintJob[] = [];
  for (const file of files) {
    const root = rootOf(dirname(file));
    const settings = byRoot.get(root) ?? (await settingsAt(root));
    byRoot.set(root, settings);
    const baseline = settings.baseline && resolve(root, settings.baseline);
    if (!isIgnored(file, settings)) jobs.push({ file, options: lintOptionsFor(settings, hosts), cache, baseline });
  }
  return jobs;
}
