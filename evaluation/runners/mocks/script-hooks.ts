import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { languageByName, languageByShebang } from '../../../rubric/scripts/read-script';
import type { ScriptLanguage } from '../../../rubric/scripts/script';
import { shellQuoted } from '../../../workspace/shell-quoting';

/** The shim that a mocked script asks first, with its own path and then its arguments. */
export const SCRIPT_SHIM = 'skill-script';
/** The shim's exit code where the script itself is to run. With any other, or with no shim, the script ends there. */
export const GO_ON = 251;

interface Hook {
  /** What must stay at the top of the file. */
  head: RegExp;
  line(path: string): string;
}

const PYTHON_COMMENTS = String.raw`(?:[ \t]*(?:#.*)?\r?\n)*`;
const DOCSTRING = String.raw`(?:[ru]?(?:"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*').*\n)?`;
const FUTURE_IMPORTS = String.raw`(?:${PYTHON_COMMENTS}from __future__ import (?:\([^)]*\))?.*\n)*`;

const nodeHook: Hook = {
  head: /^(?:#!.*\n)?(?:\s*(?:\/\/.*|\/\*[\s\S]*?\*\/)?\s*(['"])use strict\1;?)?/,
  line: (path) =>
    `;if (process.getBuiltinModule('fs').realpathSync(process.argv[1]).endsWith(${JSON.stringify(basename(path))})) { const { status } = process.getBuiltinModule('child_process').spawnSync('${SCRIPT_SHIM}', [${JSON.stringify(path)}, ...process.argv.slice(2)], { stdio: 'inherit', shell: process.platform === 'win32' }); if (status !== ${GO_ON}) process.exit(status ?? 1); }`,
};

const HOOKS: Record<ScriptLanguage, Hook> = {
  shell: {
    head: /^(?:#!.*\n)?/,
    line: (path) =>
      `_status=0; ${SCRIPT_SHIM} ${shellQuoted(path)} "$@" || _status=$?; [ "$_status" = ${GO_ON} ] || exit "$_status"`,
  },
  python: {
    head: new RegExp(`^${PYTHON_COMMENTS}${DOCSTRING}${FUTURE_IMPORTS}`),
    line: (path) =>
      `if __name__ == "__main__": import shutil as _h, subprocess as _p, sys as _s; _c = _p.call([_h.which("${SCRIPT_SHIM}"), ${JSON.stringify(path)}, *_s.argv[1:]]); _c == ${GO_ON} or _s.exit(_c)`,
  },
  javascript: nodeHook,
  typescript: nodeHook,
};

/** A script's text with a first statement that asks its mock. It acts by whatever path or interpreter it is started. */
export function withHook(path: string, text: string): string | undefined {
  const source = text.replace(/^\uFEFF/, '');
  const language = languageByName(path) ?? languageByShebang(source);
  if (!language) return undefined;
  const { head, line } = HOOKS[language];
  const at = head.exec(source)?.[0].length ?? 0;
  return `${source.slice(0, at)}${line(path)}\n${source.slice(at)}`;
}

/** Hooks the mocked scripts in a run's copy of a skill. One in another language is removed, so that it cannot run. */
export async function hookScripts(skillFolder: string, paths: string[]): Promise<void> {
  for (const path of paths) {
    const file = join(skillFolder, path);
    const mode = (await stat(file).catch(() => undefined))?.mode;
    if (mode === undefined) continue;
    const hooked = withHook(path, await readFile(file, 'utf8'));
    // The copy of a read-only script cannot be written over.
    await rm(file);
    if (hooked) await writeFile(file, hooked, { mode });
  }
}
