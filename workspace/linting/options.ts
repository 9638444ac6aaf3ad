import { dirname, relative } from 'node:path';
import type { HostId } from '../../rubric/hosts/ids';
import type { LintOptions } from '../../rubric/lint';
import { messageLanguage } from '../locale';
import { projectRoot } from '../project';
import type { Settings } from '../settings/settings';
import { withForwardSlashes } from '../snapshot';

/** What a project's settings ask of the rubric. Hosts that the user names take the place of its own. */
export function lintOptionsFor(
  { hosts, rules, extraPhrases }: Partial<Settings>,
  chosen: readonly HostId[] = [],
): LintOptions {
  return { language: messageLanguage(), hosts: chosen.length > 0 ? chosen : hosts, rules, extraPhrases };
}

/** Whether the settings' `ignore` names this file or a folder above it. */
export function isIgnored(file: string, { ignore = [] }: Partial<Settings>): boolean {
  if (ignore.length === 0) return false;
  const globs = ignore.map((glob) => glob.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '')).filter(Boolean);
  const path = withForwardSlashes(relative(projectRoot(dirname(file)), file));
  // Most projects ignore nothing, and need not load it.
  const picomatch: typeof import('picomatch') = require('picomatch');
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    // Extended globs can be made to backtrack without end.
    { dot: true, noextglob: true, nonegate: true },
  );
  return matches(path);
}
