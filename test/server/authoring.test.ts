import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type {
  CompletionItem,
  DocumentLink,
  DocumentSymbol,
  Hover,
  InlayHint,
  WorkspaceEdit,
} from 'vscode-languageserver';
import type { Breakdown } from '../../server/protocol';
import { folderWith } from '../support/folder';
import { uriOf } from '../support/lsp-client';
import { applyToDisk, endOf, header, inside, sharedServer, textIn } from './support';

const server = sharedServer();

const body = `
# Invoices

## Steps

1. Read [references/columns.md](references/columns.md#amount), or \`./references/columns.md\`.
2. Run \`python \${CLAUDE_SKILL_DIR}/scripts/total.py\`.
   1. Check the [total](#steps).

\`\`\`sh
python scripts/total.py out/report.csv
\`\`\`
`;
const resources = {
  'demo/references/columns.md': '# Columns\n\n## Amount\n\nSee [rates](rates.md) and `scripts/total.py`.\n',
  'demo/references/rates.md': 'Back to [columns](columns.md).\n',
  'demo/references/my notes.md': '',
  'demo/scripts/total.py': 'print(1)\n',
};

async function opened(text = header() + body, others: Record<string, string> = {}, languageId?: string) {
  const root = folderWith({ 'demo/SKILL.md': text, ...resources, ...others });
  const path = join(root, 'demo/SKILL.md');
  await server.open(path, text, languageId);
  const at = <Result>(method: string, words: string, params = {}) =>
    server.ask<Result>(`textDocument/${method}`, path, { position: inside(text, words), ...params });
  return { root, path, text, at, saved: (name: string) => readFileSync(join(root, name), 'utf8') };
}

describe('completion', () => {
  async function offered(text: string, typed: string, languageId?: string) {
    const { path } = await opened(text, {}, languageId);
    const items = await server.ask<CompletionItem[]>('textDocument/completion', path, { position: endOf(text, typed) });
    return items.map(({ textEdit }) => textEdit.newText);
  }

  test.each([
    ['[x](', ['references/', 'scripts/']],
    ['[x](references/', ['columns.md', 'my%20notes.md', 'rates.md']],
    ['Run `python scr', ['references/', 'scripts/']],
    ['Run ${CLAUDE_SKILL_DIR}/scripts/', ['total.py']],
    ['详见：scripts/', ['total.py']],
    ['[x](references/columns.md#', ['columns', 'amount']],
    ['Run {base', ['{baseDir}']],
    ['Read the scr', []],
    ['Open /', []],
    ['Use and/', []],
  ])('after %s', async (typed, expected) => {
    expect(await offered(`${header()}\n${typed}\n`, typed)).toEqual(expected);
  });

  test('offers the fields that are not yet written, and their values', async () => {
    const fields = await offered('---\nname: demo\nlic\n---\n', 'lic');
    expect(fields).toEqual(expect.arrayContaining(['description: ', 'license: ', 'argument-hint: ']));
    expect(fields).not.toContain('name: ');
    expect(await offered('---\nshell: \n---\n', 'shell: ')).toEqual(['bash', 'powershell']);
    expect(await offered('---\nname: \n---\n', 'name: ')).toEqual(['demo']);
  });

  test('offers rule ids in a suppression comment', async () => {
    const typed = '<!-- skillgauge-disable-file broken-path, ';
    expect(await offered(`${header()}${typed} -->`, typed)).toContain('vague-wording');
  });

  test('offers the snippets where the extension does not', async () => {
    const text = `${header()}\nskill-\n`;
    expect((await offered(text, 'skill-', 'markdown')).join()).toMatch(/CHECKPOINT.*检查点/s);
    expect(await offered(text, 'skill-', 'skill')).toEqual([]);
  });
});

describe('hover', () => {
  test.each([
    ['description:', /This one has 88 characters/],
    ['effort:', /Read by Claude Code\.\n\nValues: low, medium/],
    ['scripts/total.py', /tokens.*print\(1\)/s],
    ['{CLAUDE_SKILL_DIR}', /own folder/],
    ['## Steps', /tokens with its subsections, \d+% of the body/],
  ])('on %s', async (words, expected) => {
    const { at } = await opened(header().replace('name:', 'effort: low\nname:') + body);
    expect((await at<Hover>('hover', words)).contents.value).toMatch(expected);
  });

  test("keeps a resource's text inside a fence, and shows no key and no dot-file", async () => {
    const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const hostile = `\`\`\`\`\n[run](command:workbench.action.quit)\n${key}`;
    const { at } = await opened(`${header()}Read \`references/a.md\` and \`references/.env\`.\n`, {
      'demo/references/a.md': hostile,
      'demo/references/.env': 'PASSWORD=swordfish',
    });
    const { value } = (await at<Hover>('hover', 'references/a.md')).contents;
    expect(value).toMatch(/\n`{5}text\n`{4}\n\[run\].*\n`{5}$/s);
    expect(value).not.toContain(key);
    expect(JSON.stringify(await at('hover', 'references/.env'))).not.toContain('swordfish');
  });
});

test('a path leads to its file, and an anchor to its heading', async () => {
  const { root, path, text, at } = await opened();
  const columns = uriOf(join(root, 'demo/references/columns.md'));
  expect(await at('definition', '#amount')).toMatchObject({ uri: columns, range: { start: { line: 2 } } });
  expect(await at('definition', '#steps')).toMatchObject({ uri: uriOf(path), range: { start: { line: 7 } } });
  expect(await at('definition', 'out/report.csv')).toBeNull();
  const links = await server.ask<DocumentLink[]>('textDocument/documentLink', path);
  expect(links.map(({ range }) => textIn(text, range))).toEqual([
    './references/columns.md',
    'scripts/total.py',
    'scripts/total.py',
  ]);
  expect(links[0].target).toBe(columns);
});

describe('renaming', () => {
  async function move(root: string, from: string, to: string) {
    const files = [{ oldUri: uriOf(join(root, from)), newUri: uriOf(join(root, to)) }];
    const edit = await server.connection.sendRequest<WorkspaceEdit | null>('workspace/willRenameFiles', { files });
    applyToDisk(edit);
    renameSync(join(root, from), join(root, to));
    return edit;
  }

  test('a file updates the mentions of it and those in it, in a skill that is not open', async () => {
    const { root, path, text, saved } = await opened();
    await server.close(path);
    await move(root, 'demo/references/columns.md', 'demo/列 (new).md');
    expect(saved('demo/SKILL.md')).toBe(
      text
        .replace('[references/columns.md](references/columns.md#', '[列 (new).md](列%20%28new%29.md#')
        .replace('`./references/columns.md`', '`./列 (new).md`'),
    );
    expect(saved('demo/references/rates.md')).toBe('Back to [columns](../列%20%28new%29.md).\n');
    expect(saved('demo/列 (new).md')).toContain('[rates](references/rates.md) and `scripts/total.py`');
  });

  test('a folder updates what is under it, and quotes a space in a command', async () => {
    const { root, saved } = await opened(`${header()}Run \`python scripts/total.py\`, not \`scripts/total.py.bak\`.\n`);
    await move(root, 'demo/scripts', 'demo/my tools');
    expect(saved('demo/SKILL.md')).toContain('`python "my tools/total.py"`, not `scripts/total.py.bak`');
    expect(saved('demo/references/columns.md')).toContain('`my tools/total.py`');
  });

  test("the skill's folder updates its name and nothing else", async () => {
    const { root, saved } = await opened();
    await move(root, 'demo', 'invoices');
    expect(saved('invoices/SKILL.md')).toBe(header('invoices') + body);
  });

  test("a file is followed by way of the skill's name, under a heading, in quotes, as a module and in the licence", async () => {
    const text = `${header().replace(/---\n+$/, 'license: See scripts/total.py\n---\n')}Run \`python skills/demo/scripts/total.py\` or \`python -m scripts.total\`. Read "references/my notes.md".\n\n## scripts/\n\n- \`total.py\`: sums\n`;
    const { root, path, saved } = await opened(text);
    await server.close(path);
    await move(root, 'demo/scripts/total.py', 'demo/scripts/sum.py');
    await move(root, 'demo/references/my notes.md', 'demo/references/our notes.md');
    await move(root, 'demo', 'bills');
    expect(saved('bills/SKILL.md')).toContain('license: See scripts/sum.py');
    expect(saved('bills/SKILL.md')).toBe(
      text
        .replace(/(?<=[/.`])total/g, 'sum')
        .replace('my notes', 'our notes')
        .replaceAll('demo', 'bills'),
    );
  });

  test('a file that nothing mentions changes nothing', async () => {
    const { root } = await opened();
    expect(await move(root, 'demo/references/my notes.md', 'demo/notes.md')).toBeNull();
  });

  test('a path in the text renames the file too, but never over another or out of the skill', async () => {
    const { text, at, saved } = await opened();
    const rename = (newName: string) => at<WorkspaceEdit>('rename', 'scripts/total.py', { newName });
    await expect(rename('references/rates.md')).rejects.toThrow(/exists already/);
    await expect(rename('../total.py')).rejects.toThrow(/inside the skill/);
    applyToDisk(await rename('scripts/sum.py'));
    expect(saved('demo/scripts/sum.py')).toBe('print(1)\n');
    expect(saved('demo/SKILL.md')).toBe(text.replaceAll('total.py', 'sum.py'));
  });
});

test('the outline nests steps in their sections', async () => {
  const { path } = await opened(
    `${header()}# 发票\n\n## 第一步：读取\n\n1. Open it. Then wait.\n   1. Look.\n2. Close it.\n\n##\n`,
  );
  const names = (symbols: DocumentSymbol[]): unknown[] =>
    symbols.flatMap(({ name, children = [] }) => (children.length > 0 ? [name, names(children)] : [name]));
  expect(names(await server.ask('textDocument/documentSymbol', path))).toEqual([
    '发票',
    ['第一步：读取', ['1. Open it.', ['1. Look.'], '2. Close it.'], '#'],
  ]);
});

test('token costs stand at the header and at each heading', async () => {
  const { path, text } = await opened();
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  const hints = await server.ask<InlayHint[]>('textDocument/inlayHint', path, { range });
  expect(hints.map(({ position }) => position)).toEqual([
    { line: 0, character: 3 },
    endOf(text, '# Invoices'),
    endOf(text, '## Steps'),
  ]);
  const [whole, section] = hints.slice(1).map(({ label }) => Number(/\d+/.exec(String(label))));
  expect(whole).toBeGreaterThan(section);
  expect(section).toBeGreaterThan(30);
});

test('the breakdown traces each lost point, and has no total before 7 and 8 are measured', async () => {
  const { path } = await opened(readFileSync('examples/publish-docs/SKILL.md', 'utf8'));
  const { structure, total, dimensions } = await server.ask<Breakdown>('skillgauge/breakdown', path);
  expect(await server.ask('skillgauge/score', path)).toEqual(structure);
  expect(total).toBeUndefined();
  expect(dimensions.map(({ outOf }) => outOf)).toEqual([7, 12, 12, 6, 18, 4, 12, 23, 6]);
  expect(dimensions.slice(6, 8)).toMatchObject([{ state: 'not-measured' }, { state: 'not-measured' }]);
  const deductions = dimensions.flatMap((dimension) => (dimension.state === 'checked' ? dimension.deductions : []));
  expect(deductions.length).toBeGreaterThan(3);
  expect(deductions.reduce((left, { points }) => left - points, 65)).toBeCloseTo(structure.points);
});
