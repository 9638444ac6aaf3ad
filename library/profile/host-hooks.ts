import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import * as z from 'zod';
import { lineEndOf } from '../../rubric/lines';
import { parseJson, valueOrThrow } from '../../workspace/files/json-file';
import { exactText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';

export const HOOK_HOSTS = ['claude', 'codex', 'gemini'] as const;
export type HookHost = (typeof HOOK_HOSTS)[number];

/** Three seconds is the most that Codex allows at a session's end without a warning. */
const EVENTS = [
  { event: 'SessionStart', subcommand: 'session-start', seconds: 10 },
  { event: 'SessionEnd', subcommand: 'session-end', seconds: 3 },
] as const;
const OUR_COMMAND = /(?:skillgauge|[\\/]hook-program[\\/]cli\.js["']) hook session-(?:start|end)$/;

const groups = z.array(
  z.looseObject({ hooks: z.array(z.looseObject({ command: z.string().optional() })).default([]) }),
);
const settingsSchema = z.looseObject({
  hooks: z.looseObject({ SessionStart: groups.optional(), SessionEnd: groups.optional() }).optional(),
});
type HostSettings = z.infer<typeof settingsSchema>;

export function hookSettingsPath(host: HookHost): string {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = process.env;
  return {
    claude: join(CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
    codex: join(CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
    gemini: join(GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
  }[host];
}

/** A host's settings file, changed by edits to its text, so that its comments, order and layout stay. */
class SettingsFile {
  private readonly mark: string;
  private readonly original: string;
  private text: string;

  constructor(private readonly path: string) {
    const saved = existsSync(path) ? exactText(path) : '';
    this.mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.original = saved.trim() ? saved.slice(this.mark.length) : '{}\n';
    this.text = this.original;
  }

  get value(): HostSettings {
    return valueOrThrow(parseJson(this.text, settingsSchema), this.path, this.text);
  }

  set(at: JSONPath, value: unknown): void {
    const indent = /^[ \t]+/m.exec(this.text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEndOf(this.text) };
    this.text = applyEdits(this.text, modify(this.text, at, value, { formattingOptions }));
  }

  save(): void {
    if (this.text === this.original) return;
    writeWhole(this.path, this.mark + this.text);
  }
}

/** The path to one of our hooks, or to the outermost thing that holds nothing else. */
function ourHookIn({ hooks = {} }: HostSettings): JSONPath | undefined {
  for (const { event } of EVENTS) {
    const listed = hooks[event] ?? [];
    for (const [group, { hooks: commands }] of listed.entries()) {
      const index = commands.findIndex(({ command = '' }) => OUR_COMMAND.test(command));
      if (index < 0) continue;
      if (commands.length > 1) return ['hooks', event, group, 'hooks', index];
      if (listed.length > 1) return ['hooks', event, group];
      return Object.keys(hooks).length > 1 ? ['hooks', event] : ['hooks'];
    }
  }
  return undefined;
}

function withoutOurHooks(host: HookHost): SettingsFile {
  const file = new SettingsFile(hookSettingsPath(host));
  for (let at = ourHookIn(file.value); at; at = ourHookIn(file.value)) file.set(at, undefined);
  return file;
}

export function hasHooks(host: HookHost): boolean {
  return ourHookIn(new SettingsFile(hookSettingsPath(host)).value) !== undefined;
}

/** `program` is the command line that starts Skillgauge. Earlier hooks of ours give way to these. */
export function installHooks(host: HookHost, program: string): void {
  const file = withoutOurHooks(host);
  for (const { event, subcommand, seconds } of EVENTS) {
    const timeout = host === 'gemini' ? seconds * 1000 : seconds;
    file.set(['hooks', event, -1], { hooks: [{ type: 'command', command: `${program} hook ${subcommand}`, timeout }] });
  }
  file.save();
}

export function uninstallHooks(host: HookHost): void {
  withoutOurHooks(host).save();
}
