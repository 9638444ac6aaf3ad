import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { person } from './person';

const theirs = { hooks: [{ type: 'command', command: 'echo hi' }] };
const settings = `\uFEFF${JSON.stringify({ model: 'x', hooks: { SessionStart: [theirs] } }, null, '\t')}\n`
  .replace('\t"model"', '\t// Mine.\n\t"model"')
  .replaceAll('\n', '\r\n');

test.each([
  ['claude', '.claude/settings.json', 3],
  ['codex', '.codex/hooks.json', 3],
  ['gemini', '.gemini/settings.json', 3000],
])('the hooks go into %s once, work, and come out with no trace', async (host, path, timeout) => {
  const { home, run } = person({ [path]: settings, '.skillgauge/profile/WHO_AM_I.md': 'I like tea.' });
  const saved = () => readFileSync(join(home, path), 'utf8');
  await run(['hook', 'install', host]);
  await run(['hook', 'install', host]);
  const { model, hooks } = parse(saved().slice(1));
  expect({ model, hooks }).toMatchObject({
    model: 'x',
    hooks: { SessionStart: [theirs, {}], SessionEnd: [{ hooks: [{ timeout }] }] },
  });
  const started = await execa(hooks.SessionStart[1].hooks[0].command, {
    shell: true,
    input: '{}',
    env: { HOME: home, USERPROFILE: home },
  });
  expect(started.stdout).toContain('I like tea.');
  await run(['hook', 'uninstall', host]);
  expect(saved()).toBe(settings);
  expect(existsSync(join(home, '.skillgauge/hook-program'))).toBe(false);
});

test('settings that do not parse are named and left as they are', async () => {
  const { home, run } = person({ '.claude/settings.json': '{\n"model": }' });
  expect(await run(['hook', 'install', 'claude'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('settings.json:2:'),
  });
  expect(readFileSync(join(home, '.claude/settings.json'), 'utf8')).toBe('{\n"model": }');
});
