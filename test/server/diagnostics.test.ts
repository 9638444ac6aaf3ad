import { cpSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import type { Diagnostic } from 'vscode-languageserver';
import { lintSkills } from '../../app/linting/lint-skills';
import { skillgauge } from '../support/cli';
import { folderWith, writeFiles } from '../support/folder';
import { startLanguageServer } from '../support/lsp-client';
import { header, patiently, sharedServer, textIn } from './support';

const linked = `${header()}\nRead [the columns](references/columns.md).\n`;
const flawed = readFileSync('examples/publish-docs/SKILL.md', 'utf8');
const codes = (diagnostics: Diagnostic[] | undefined) => diagnostics?.map(({ code }) => code);

function skillWith(text: string | Uint8Array, others: Record<string, string> = {}) {
  const root = folderWith({ 'demo/SKILL.md': text, ...others });
  return { root, path: join(root, 'demo/SKILL.md') };
}

describe('a client that pulls', () => {
  const server = sharedServer();

  test('gets the findings of `skillgauge lint`, however the file was saved', async () => {
    const forms = {
      plain: flawed,
      crlf: flawed.replaceAll('\n', '\r\n'),
      mark: `\uFEFF${flawed}`,
      emoji: flawed.replace('tidy', '🧹 tidy'),
      broken: flawed.replace('description: ', 'description: [a] '),
    };
    const root = folderWith();
    for (const [form, text] of Object.entries(forms)) {
      cpSync('examples/publish-docs', join(root, form, 'publish-docs'), { recursive: true });
      writeFiles(root, { [`${form}/publish-docs/SKILL.md`]: text });
    }
    const { skills } = JSON.parse((await skillgauge(['lint', '--format', 'json', '--no-cache'], { cwd: root })).stdout);
    expect(skills).toHaveLength(5);
    for (const { path, findings } of skills) {
      await server.open(join(root, path));
      const shown = (await server.diagnostics(join(root, path))).map(({ code, severity, message, range }) => ({
        rule: code,
        severity: ['', 'error', 'warning', 'info'][severity ?? 0],
        message,
        line: range.start.line + 1,
        column: range.start.character + 1,
        endLine: range.end.line + 1,
        endColumn: range.end.character + 1,
      }));
      expect(shown.length).toBeGreaterThan(3);
      expect(findings).toMatchObject(shown);
    }
  });

  test('checks the unsaved text, and links each finding to its entry in the manual', async () => {
    const { path } = skillWith(header());
    await server.open(path, header(), 'skill');
    await server.change(path, linked);
    const [diagnostic] = await server.diagnostics(path);
    expect(diagnostic).toMatchObject({ code: 'broken-path', source: 'skillgauge', data: { builtIn: true } });
    expect(textIn(linked, diagnostic.range)).toBe('references/columns.md');
    const link = new URL(diagnostic.codeDescription.href);
    expect(link.hash).toBe('#broken-path');
    expect(readFileSync(fileURLToPath(link), 'utf8')).toMatch(/^#+ broken-path$/m);
  });

  test('is asked to pull again when a resource appears', async () => {
    const { root, path } = skillWith(linked);
    await server.open(path);
    expect(codes(await server.diagnostics(path))).toEqual(['broken-path']);
    server.asked.length = 0;
    writeFiles(root, { 'demo/references/columns.md': '# Columns\n' });
    await expect.poll(() => server.asked, patiently).toContain('workspace/diagnostic/refresh');
    expect(await server.diagnostics(path)).toEqual([]);
    expect(server.pushed(path)).toBeUndefined();
  });

  test('follows skillgauge.json, and names a fault in it', async () => {
    const { root, path } = skillWith(linked);
    await server.open(path);
    const after = (settings: string) => {
      writeFiles(root, { 'skillgauge.json': settings });
      return server.diagnostics(path);
    };
    expect(await after('{ "rules": { "broken-path": "info" } }')).toMatchObject([{ severity: 3 }]);
    expect(await after('{ "ignore": ["demo"] }')).toEqual([]);
    expect(await server.ask('skillgauge/score', path)).toBeNull();
    expect(await after('{ "hosts": ["vim"] }')).toMatchObject([
      { code: 'invalid-settings', message: expect.stringContaining('skillgauge.json:1') },
      { code: 'broken-path' },
    ]);
  });

  test('leaves out what the baseline holds, and says when it is missing', async () => {
    const { root, path } = skillWith(linked, { 'skillgauge.json': '{ "baseline": "known.json" }' });
    await server.open(path);
    expect(await server.diagnostics(path)).toMatchObject([{ code: 'invalid-settings' }, { code: 'broken-path' }]);
    await lintSkills({ paths: [root], hosts: [], cache: false, updateBaseline: true });
    expect(await server.diagnostics(path)).toEqual([]);
    await server.open(path, `${linked.replace('---\n\n', '---\n\n\n')}\nSee [the rates](rates-2.md).\n`);
    expect(await server.diagnostics(path)).toMatchObject([{ message: expect.stringContaining('rates-2.md') }]);
  });

  test('says that a file is saved as UTF-16, although the editor shows it well', async () => {
    const { path } = skillWith(Buffer.from(`\uFEFF${header()}`, 'utf16le'));
    await server.open(path, `${header()}\nInvoices are billed in euros.\n`);
    expect(await server.diagnostics(path)).toMatchObject([{ severity: 1, message: expect.stringMatching(/UTF-8/) }]);
  });

  test('gives one finding past the size limit, and answers every other request', async () => {
    const { path } = skillWith(header() + '> * ['.repeat(300_000));
    await server.open(path);
    expect(await server.diagnostics(path)).toHaveLength(1);
    expect(await server.ask('textDocument/documentSymbol', path)).toEqual([]);
    expect(await server.ask('textDocument/hover', path, { position: { line: 1, character: 1 } })).toBeNull();
  });

  test.each([
    ['demo/evals/evals.json', '{ "evals": [{ "id": 1, "prompt": 7 }] }', 'invalid-case', '7'],
    ['skillgauge.json', '\uFEFF{ "hosts": ["vim"] }', 'invalid-settings', '"vim"'],
    ['lessons/a.md', '---\ndomain: git\n---\n[TODO: the fix]\n', 'lesson-', '[TODO: the fix]'],
  ])('checks %s', async (name, text, rule, words) => {
    const path = join(skillWith(header(), { [name]: '', '.git/HEAD': '' }).root, name);
    await server.open(path, text);
    const found = (await server.diagnostics(path)).find(({ range }) => textIn(text, range) === words);
    expect(found?.code).toContain(rule);
  });

  test.each(['README.md', 'demo/references/a.md', 'lessons/chapter-1.md', 'demo/data.json'])(
    'leaves %s alone',
    async (name) => {
      const path = join(skillWith(header(), { [name]: 'Handle [errors](gone.md) as needed.' }).root, name);
      await server.open(path);
      expect(await server.diagnostics(path)).toEqual([]);
    },
  );

  test('keeps a finding about another skill in place while typing, and drops it when that skill appears', async () => {
    const text = `${header()}\nRun [the checker](../checker/SKILL.md), then use the \`exporter\` skill.\n`;
    const { root, path } = skillWith(text, { 'checker/SKILL.md': header('checker') });
    const missing = async () => (await server.diagnostics(path)).filter(({ code }) => code === 'missing-skill');
    await server.open(path);
    expect(await missing()).toHaveLength(1);
    const longer = text.replace('Run', 'Now, first of all, run');
    await server.change(path, longer);
    expect((await missing()).map(({ range }) => textIn(longer, range))).toEqual([expect.stringContaining('exporter')]);
    writeFiles(root, { 'exporter/SKILL.md': header('exporter') });
    await expect.poll(missing, patiently).toEqual([]);
  });
});

describe('a client with no capabilities', () => {
  const server = sharedServer({ capabilities: {} });
  const pushed = (path: string) => expect.poll(() => codes(server.pushed(path)), patiently);

  test('is sent findings as resources come and go, also through a link to the skill', async () => {
    const { root } = skillWith(linked, { 'installed/.keep': '' });
    symlinkSync(join(root, 'demo'), join(root, 'installed/demo'), 'junction');
    const path = join(root, 'installed/demo/SKILL.md');
    await server.open(path);
    await pushed(path).toEqual(['broken-path']);
    writeFiles(root, { 'demo/references/columns.md': '# Columns\n' });
    await pushed(path).toEqual([]);
    renameSync(join(root, 'demo/references/columns.md'), join(root, 'demo/references/column.md'));
    await pushed(path).toContain('broken-path');
    await server.close(path);
    await pushed(path).toEqual([]);
    expect(server.asked).toEqual([]);
  });

  test("is told when a case's input file goes", async () => {
    const cases = { evals: [{ id: 1, prompt: 'Total.', files: ['evals/may.csv'], assertions: ['Has a total.'] }] };
    const { root } = skillWith(header(), { 'demo/evals/evals.json': JSON.stringify(cases), 'demo/evals/may.csv': '' });
    const path = join(root, 'demo/evals/evals.json');
    await server.open(path);
    await pushed(path).toEqual([]);
    rmSync(join(root, 'demo/evals/may.csv'));
    await pushed(path).toEqual(['invalid-case']);
  });

  test('may still pull, even for a file that it has not opened', async () => {
    expect(codes(await server.diagnostics(skillWith(linked).path))).toEqual(['broken-path']);
  });
});

test("the extension's server follows the client's language and settings, and exits cleanly", async () => {
  const server = await startLanguageServer({ locale: 'zh-cn', initializationOptions: { hosts: ['claude-ai'] } }, [
    'dist/server.js',
  ]);
  const { path } = skillWith(`${header().replace('name:', 'model: inherit\nname:')}\nInvoices are billed in euros.\n`);
  await server.open(path);
  expect(await server.diagnostics(path)).toMatchObject([
    { severity: 1, message: expect.stringMatching(/\p{Script=Han}/u) },
  ]);
  const settings = { skillgauge: { hosts: ['claude-code'] } };
  await server.connection.sendNotification('workspace/didChangeConfiguration', { settings });
  expect(await server.diagnostics(path)).toEqual([]);
  expect(await server.stop()).toBe(0);
});
