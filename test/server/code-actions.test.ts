import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { CodeAction } from 'vscode-languageserver';
import { skillgauge } from '../support/cli';
import { folderWith } from '../support/folder';
import type { LanguageServer } from '../support/lsp-client';
import { actionsAt, applyToDisk, header, inside, sharedServer } from './support';

const procedure = `${header()}
## Steps

1. Read [the columns](references/colums.md) and set an appropriate width.
2. Run \`curl -o "\${OUT}" https://example.com/rates.csv\`.
3. Run \`python scripts/total.py\` and report the total.
   Keep the currency.
`;
const resources = { 'demo/references/columns.md': '# Columns\n', 'demo/scripts/total.py': '' };

async function opened(server: LanguageServer, text: string, others: Record<string, string> = resources) {
  const root = folderWith({ 'demo/SKILL.md': text, ...others });
  const path = join(root, 'demo/SKILL.md');
  await server.open(path);
  const saved = (name = 'SKILL.md') => readFileSync(join(root, 'demo', name), 'utf8');
  return {
    path,
    saved,
    async fixesFor(rule: string) {
      const diagnostic = (await server.diagnostics(path)).find(({ code }) => code === rule);
      const actions = await actionsAt(server, path, diagnostic.range.start, ['quickfix']);
      return actions.filter(({ diagnostics }) => diagnostics?.[0]?.code === rule);
    },
    async apply(action: CodeAction | undefined) {
      applyToDisk(action?.edit);
      await server.change(path, saved());
    },
    rules: async () => (await server.diagnostics(path)).map(({ code }) => code),
  };
}

const titled = (actions: CodeAction[], title: RegExp) => actions.find((action) => title.test(action.title));

describe('for a current editor', () => {
  const server = sharedServer();

  test("a template has tab stops, escapes the author's commands and is not indented by the line before it", async () => {
    const skill = await opened(server, procedure.trimEnd());
    const [template] = await skill.fixesFor('missing-failure-modes');
    const [{ edits }] = template.edit.documentChanges;
    const [{ range, snippet }] = edits;
    expect(template.isPreferred).toBe(true);
    expect(snippet.value).toMatch(/\$\{1:\[TODO: .*\$\{2:\[TODO: /s);
    expect(snippet.value).not.toMatch(/(?<!\\)\$\{OUT/);
    expect(range.start.character).toBe(0);
  });

  test('a template is filled from a published lesson', async () => {
    const lesson = `---
title: curl fails behind the proxy
domain: network
status: published
confidence: 0.9
---

## Problem

\`curl\` exits with code 56 behind the office proxy.

## Fix

Set \`HTTPS_PROXY\` and run \`curl\` again.

## Verification

\`curl -I https://example.com\` prints 200.
`;
    const skill = await opened(server, procedure, {
      ...resources,
      'skillgauge.json': '{}',
      'lessons/proxy.md': lesson,
    });
    expect(JSON.stringify(await skill.fixesFor('missing-failure-modes'))).toContain('HTTPS_PROXY');
  });

  test('a missing file is created', async () => {
    const skill = await opened(server, procedure);
    await skill.apply(titled(await skill.fixesFor('broken-path'), /^Create/));
    expect(() => skill.saved('references/colums.md')).not.toThrow();
    expect(await skill.rules()).not.toContain('broken-path');
  });

  test.each([/here$/, /in this skill$/])('a finding is ignored %s', async (title) => {
    const skill = await opened(server, procedure);
    await skill.apply(titled(await skill.fixesFor('vague-wording'), title));
    expect(await skill.rules()).not.toContain('vague-wording');
  });

  test('a section moves to references/, from its heading or on request', async () => {
    const text = `${header()}\n# Invoices\n\n## Currency codes\n\nEUR is the euro.\n\n## Rounding\n\nHalf up.\n`;
    const skill = await opened(server, text, {});
    const moves = async (words: string, only?: string[]) =>
      (await actionsAt(server, skill.path, inside(text, words), only)).filter(
        ({ kind }) => kind === 'refactor.extract',
      );
    expect(await moves('EUR is')).toEqual([]);
    expect(await moves('EUR is', ['refactor'])).toEqual(await moves('Currency codes'));
    await skill.apply((await moves('Currency codes'))[0]);
    expect(skill.saved('references/currency-codes.md')).toBe('## Currency codes\n\nEUR is the euro.\n');
    expect(skill.saved()).toContain('(references/currency-codes.md)');
    expect(skill.saved()).not.toContain('EUR is');
  });

  test.each(['', '\uFEFF'])('fix-all gives what `--fix` gives (mark: %j)', async (mark) => {
    const text =
      mark + procedure.replace('by month.', 'by month: all.').replace('colums', 'Columns').replaceAll('\n', '\r\n');
    const [inEditor, inTerminal] = [await opened(server, text), await opened(server, text)];
    const actions = await actionsAt(server, inEditor.path, { line: 0, character: 0 }, ['source.fixAll']);
    expect(actions.map(({ kind }) => kind)).toEqual(['source.fixAll.skillgauge']);
    await inEditor.apply(actions[0]);
    await skillgauge(['lint', '--fix', inTerminal.path]);
    expect(inEditor.saved()).toContain('(references/columns.md)');
    expect(inEditor.saved()).toBe(inTerminal.saved());
  });

  test('a hidden byte-order mark shifts no fix, and is removed by a command', async () => {
    const skill = await opened(server, `\uFEFF${procedure}`);
    const [{ edit }] = await skill.fixesFor('broken-path');
    expect(edit.documentChanges[0].edits).toMatchObject([{ range: { start: { line: 7, character: 22 } } }]);
    const before = await skill.rules();
    const { command } = (await actionsAt(server, skill.path, { line: 0, character: 0 })).find((each) => each.command);
    await server.connection.sendRequest('workspace/executeCommand', command);
    expect(skill.saved()).toBe(procedure);
    expect(await skill.rules()).toEqual(before.slice(1));
  });
});

describe('for a client with no capabilities', () => {
  const server = sharedServer({ capabilities: {} });

  test('a template is plain text that keeps the line ends', async () => {
    const skill = await opened(server, procedure.replaceAll('\n', '\r\n'));
    await skill.apply((await skill.fixesFor('missing-failure-modes'))[0]);
    expect(skill.saved()).toMatch(/\|.*total\.py.*\[TODO: /);
    expect(skill.saved()).not.toMatch(/\$\{\d|[^\r]\n/);
    expect(await skill.rules()).toContain('unfilled-template');
  });

  test('a byte-order mark that the client shows is gone once its edit is applied, saved or not', async () => {
    const path = join(folderWith({ 'demo/SKILL.md': `\uFEFF${header()}Some notes.` }), 'demo/SKILL.md');
    await server.open(path, readFileSync(path, 'utf8'));
    const [{ edit }] = await actionsAt(server, path, { line: 0, character: 0 });
    const [{ range, newText }] = Object.values(edit.changes).flat();
    await server.change(path, { range, text: newText });
    expect(await server.diagnostics(path)).toEqual([]);
  });

  test('of findings in one place, the one that is asked about has its fix first', async () => {
    const { path } = await opened(server, procedure);
    const missing = (await server.diagnostics(path)).filter(({ code }) => String(code).startsWith('missing-'));
    expect(missing).toHaveLength(2);
    for (const diagnostic of missing) {
      const request = { range: diagnostic.range, context: { diagnostics: [diagnostic] } };
      const [first] = await server.ask<CodeAction[]>('textDocument/codeAction', path, request);
      expect(first?.diagnostics).toEqual([diagnostic]);
    }
  });

  test('a path is corrected, and no file operation is offered', async () => {
    const skill = await opened(server, procedure);
    const fixes = await skill.fixesFor('broken-path');
    expect(fixes.filter(({ edit }) => !edit?.changes)).toEqual([]);
    expect(titled(fixes, /^Create/)).toBeUndefined();
    await skill.apply(fixes[0]);
    expect(skill.saved()).toBe(procedure.replace('colums', 'columns'));
  });
});
