import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folder';
import { header } from './support';

const hasNeovim = spawnSync('nvim', ['--version']).status === 0 || Boolean(process.env.CI);

/** Waits for the finding, applies its first quick-fix, waits for it to go, and saves. */
const author = `
local function shown() return vim.diagnostic.get(0)[1] end
assert(vim.wait(60000, shown), 'no finding came')
local finding = shown()
local at = { line = finding.lnum, character = finding.col }
local params = { textDocument = { uri = vim.uri_from_bufnr(0) }, range = { start = at, ['end'] = at }, context = { diagnostics = {} } }
local _, answer = next(vim.lsp.buf_request_sync(0, 'textDocument/codeAction', params, 60000))
vim.lsp.util.apply_workspace_edit(answer.result[1].edit, 'utf-16')
assert(vim.wait(60000, function() return not shown() end), 'the finding stayed')
vim.cmd('silent write')
io.stdout:write(finding.code)
`;

test.skipIf(!hasNeovim)("the manual's Neovim snippet shows a finding and applies its fix", async () => {
  const text = `${header()}\nRead [the columns](references/colums.md).\n`;
  const root = folderWith({
    'init.lua': /```lua\n(.*?)```/s.exec(readFileSync('docs/editor.md', 'utf8'))?.[1] ?? '',
    'author.lua': author,
    'demo/SKILL.md': text,
    'demo/references/columns.md': '# Columns\n',
  });
  mkdirSync(join(root, 'bin'));
  symlinkSync(cliPath, join(root, 'bin/skillgauge'));
  const args = ['--headless', '-n', '-u', 'init.lua', 'demo/SKILL.md', '+luafile author.lua', '+quitall!'];
  const env = { PATH: join(root, 'bin') + delimiter + process.env.PATH };
  const { stdout, stderr } = await execa('nvim', args, { cwd: root, env, stdin: 'ignore' });
  expect({ stdout, stderr }).toEqual({ stdout: 'broken-path', stderr: '' });
  expect(readFileSync(join(root, 'demo/SKILL.md'), 'utf8')).toBe(text.replace('colums', 'columns'));
});
