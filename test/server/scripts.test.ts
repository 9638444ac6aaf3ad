import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder';
import { uriOf } from '../support/lsp-client';
import { actionsAt, endOf, header, inside, patiently, sharedServer, textIn } from './support';

const server = sharedServer();
const script = `import argparse, sys
parser = argparse.ArgumentParser()
parser.add_argument("-c", "--currency", help="An ISO code")
parser.add_argument("--round")
print("column amount is missing")
sys.exit(3)
`;
const text = `${header()}Run \`python scripts/total.py --currency EUR --ro\`, then read forms.md.\n`;
const page = '\uFEFF# Forms\r\n\r\nRun `python scripts/total.py --curency EUR`.\r\n';

async function opened() {
  const folder = join(
    folderWith({ 'demo/SKILL.md': text, 'demo/scripts/total.py': script, 'demo/forms.md': page }),
    'demo',
  );
  await server.open(join(folder, 'SKILL.md'));
  return { skill: join(folder, 'SKILL.md'), forms: join(folder, 'forms.md'), total: join(folder, 'scripts/total.py') };
}

const mismatches = async (path) => (await server.diagnostics(path)).filter(({ code }) => code === 'script-mismatch');

test("a command has the script's flags and exits as its hover, completion and definition", async () => {
  const { skill, total } = await opened();
  const hover = await server.ask('textDocument/hover', skill, { position: inside(text, 'total.py') });
  expect(hover.contents.value).toMatch(/^```text\n.*-c, --currency +An ISO code.*3 +column amount is missing\n```$/s);
  const items = await server.ask('textDocument/completion', skill, { position: endOf(text, '--ro') });
  expect(items.map(({ label, textEdit }) => [label, textIn(text, textEdit.range)])).toEqual([
    ['-c', '--ro'],
    ['--round', '--ro'],
  ]);
  const definition = await server.ask('textDocument/definition', skill, { position: inside(text, '--currency') });
  expect([definition.uri, textIn(script, definition.range)]).toEqual([uriOf(total), '"--currency"']);
});

test('a fault in another file is shown and fixed there, and follows its unsaved text', async () => {
  const { skill, forms } = await opened();
  const shown = page.slice(1);
  const [
    {
      range,
      relatedInformation: [{ location }],
    },
  ] = await mismatches(skill);
  expect([textIn(text, range), location.uri, textIn(shown, location.range)]).toEqual([
    'forms.md',
    uriOf(forms),
    '--curency',
  ]);
  await server.open(forms);
  expect((await mismatches(forms)).map((found) => textIn(shown, found.range))).toEqual(['--curency']);
  const [{ edit }] = await actionsAt(server, forms, inside(shown, '--curency'));
  expect(edit.documentChanges).toEqual([
    { textDocument: { uri: uriOf(forms), version: 1 }, edits: [{ range: location.range, newText: '--currency' }] },
  ]);
  await server.change(forms, shown.replace('curency', 'currency'));
  expect([await mismatches(forms), await mismatches(skill)]).toEqual([[], []]);
});

test('saving a script refreshes the findings', async () => {
  const { skill, total } = await opened();
  expect(await mismatches(skill)).toHaveLength(1);
  server.asked.length = 0;
  writeFileSync(total, script.replace('--round', '--whole'));
  await expect.poll(() => server.asked, patiently).toContain('workspace/diagnostic/refresh');
  expect(await mismatches(skill)).toHaveLength(2);
});

test("a script's line ends are fixed on the disk, and its mode is kept", async () => {
  const body = `${header()}Run \`bash pack.sh\`.\n`;
  const folder = join(folderWith({ 'demo/SKILL.md': body, 'demo/pack.sh': 'ls\r\npwd\r\n' }), 'demo');
  const [skill, pack] = [join(folder, 'SKILL.md'), join(folder, 'pack.sh')];
  chmodSync(pack, 0o755);
  const { mode } = statSync(pack);
  await server.open(skill);
  const [{ command }] = await actionsAt(server, skill, inside(body, 'pack.sh'));
  await server.connection.sendRequest('workspace/executeCommand', command);
  expect([readFileSync(pack, 'utf8'), statSync(pack).mode]).toEqual(['ls\npwd\n', mode]);
});
