import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test, and no program that one starts, may see the real home folder or a real key.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'skillgauge-home-')));
for (const name of Object.keys(process.env)) {
  if (/^(XDG|ANTHROPIC|OPENAI|CLAUDE|CODEX|GEMINI|GOOGLE|OPENCODE|OLLAMA|HERMES|GIT|GITHUB|GH)_/.test(name)) {
    delete process.env[name];
  }
}
delete process.env.SKILLGAUGE_API_KEY;
delete process.env.SKILLGAUGE_JUDGE_API_KEY;
delete process.env.SKILLGAUGE_BASE_URL;
delete process.env.SKILLGAUGE_JUDGE_BASE_URL;
delete process.env.SKILLGAUGE_HOME;
delete process.env.SKILLGAUGE_LANG;
// Node reads these certificates at every start, and no test leaves the machine.
delete process.env.NODE_EXTRA_CA_CERTS;
// Nor may one probe this machine's ports, or find its agents.
process.env.SKILLGAUGE_DISCOVER = '';
Object.assign(process.env, { HOME: home, USERPROFILE: home, LOCALAPPDATA: home, GIT_CONFIG_NOSYSTEM: '1' });
afterAll(() => rmSync(home, { recursive: true, force: true }));
