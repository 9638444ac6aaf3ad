// Runs inside the extension host, of code-server or of desktop VS Code, on a copy of examples/.
const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { delimiter, dirname, join } = require('node:path');
const { promisify } = require('node:util');
const Mocha = require('mocha');
const vscode = require('vscode');

const { commands, languages, Uri, window, workspace } = vscode;

const inWorkspace = (path) => join(workspace.workspaceFolders[0].uri.fsPath, path);
const ours = ({ uri }) => languages.getDiagnostics(uri).filter(({ source }) => source === 'skillgauge');
const finding = (document, rule) => ours(document).find(({ code }) => code.value === rule);

async function eventually(look) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const value = await look();
    if (value) return value;
    if (Date.now() > deadline) {
      const { document } = window.activeTextEditor ?? assert.fail(`Never true: ${look}`);
      const shown = languages.getDiagnostics(document.uri).map(({ source, message }) => `${source}: ${message}`);
      assert.fail([`Never true: ${look}`, document.getText(), ...shown].join('\n'));
    }
    await new Promise((resume) => setTimeout(resume, 100));
  }
}

function write(path, text) {
  mkdirSync(dirname(inWorkspace(path)), { recursive: true });
  writeFileSync(inWorkspace(path), text);
}

const open = async (path) => (await window.showTextDocument(Uri.file(inWorkspace(path)))).document;

function newSkill(name, body, lead = '') {
  const description = 'Lists the columns of invoices. Use when the user asks "which columns" or "invoice fields".';
  write(`${name}/SKILL.md`, `${lead}---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`);
  return open(`${name}/SKILL.md`);
}

function rangeOf(document, words) {
  const start = document.getText().indexOf(words);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + words.length));
}

const action = (document, range, title) =>
  eventually(async () =>
    (await commands.executeCommand('vscode.executeCodeActionProvider', document.uri, range)).find((each) =>
      title.test(each.title),
    ),
  );

async function rename(from, to) {
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(Uri.file(inWorkspace(from)), Uri.file(inWorkspace(to)));
  assert.ok(await workspace.applyEdit(edit));
}

const tests = {
  async 'marks the exact words, in the language `skill` and in `markdown`'() {
    const document = await open('publish-docs/SKILL.md');
    await eventually(() => finding(document, 'vague-wording'));
    const vague = ours(document).filter(({ code }) => code.value === 'vague-wording');
    assert.ok(vague.some(({ range }) => document.getText(range) === 'appropriate'));
    const asMarkdown = await languages.setTextDocumentLanguage(document, 'markdown');
    await eventually(() => finding(asMarkdown, 'missing-blacklist'));
  },

  async 'follows unsaved text, and a resource that comes and goes'() {
    const document = await newSkill('resources', 'Invoices have columns.');
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, document.positionAt(document.getText().length), 'Read `references/columns.md` first.\n');
    await workspace.applyEdit(edit);
    await eventually(() => finding(document, 'broken-path'));
    write('resources/references/columns.md', '# Columns\n');
    await eventually(() => !finding(document, 'broken-path'));
    rmSync(inWorkspace('resources/references/columns.md'));
    await eventually(() => finding(document, 'broken-path'));
    await document.save();
  },

  async 'does not repeat what VS Code reports, but still offers its fix'() {
    write('twice/references/columns.md', '# Columns\n');
    const document = await newSkill('twice', 'Read [the columns](references/colums.md) and set an appropriate width.');
    const range = rangeOf(document, 'references/colums.md');
    const onPath = () => languages.getDiagnostics(document.uri).filter((each) => each.range.intersection(range));
    await eventually(() => finding(document, 'vague-wording') && onPath().length === 1 && !onPath()[0].source);
    await workspace.applyEdit((await action(document, range, /references\/columns\.md/)).edit);
    assert.match(document.getText(), /\(references\/columns\.md\)/);
    await document.save();
  },

  async 'outlines the steps, and repeats neither the headings nor the links that VS Code offers'() {
    write('outline/references/columns.md', '# Columns\n');
    const document = await newSkill('outline', '## Steps\n\n1. Open the file.\n2. Close it.\n\nSee [it](references/).');
    const namesIn = (symbols = []) => symbols.flatMap(({ name, children }) => [name, ...namesIn(children)]);
    const outline = async () =>
      namesIn(await commands.executeCommand('vscode.executeDocumentSymbolProvider', document.uri));
    await eventually(async () => (await outline()).includes('## Steps') && (await outline()).includes('2. Close it.'));
    assert.deepEqual((await outline()).sort(), ['## Steps', '1. Open the file.', '2. Close it.']);
    const { end } = rangeOf(document, 'references/');
    const { items } = await commands.executeCommand('vscode.executeCompletionItemProvider', document.uri, end);
    assert.equal(items.filter(({ label }) => (label.label ?? label) === 'columns.md').length, 1);
  },

  async 'removes a byte-order mark, and loses no unsaved text'() {
    const document = await newSkill('marked', 'Invoices have columns.', '\uFEFF');
    await window.activeTextEditor.edit((edit) => edit.replace(rangeOf(document, 'have'), 'show'));
    const { command } = await action(document, new vscode.Range(0, 0, 0, 0), /byte-order mark/i);
    await commands.executeCommand(command.command, ...command.arguments);
    assert.match(readFileSync(document.fileName, 'utf8'), /^---.*Invoices show columns/s);
    await eventually(() => ours(document).length === 0 && document.encoding === 'utf8');
  },

  async 'updates the mentions of a file that is renamed, and one undo takes both back'() {
    const document = await open('ticket-triage/SKILL.md');
    const [from, to] = ['hard-cases', 'edge-cases'].map((name) => `references/${name}.md`);
    const isAt = (path) => document.getText().includes(path) && existsSync(inWorkspace(`ticket-triage/${path}`));
    const asInExplorer = () => rename(`ticket-triage/${from}`, `ticket-triage/${to}`);
    const asWithF2 = async () => {
      const { end } = rangeOf(document, 'references/hard');
      await workspace.applyEdit(
        await commands.executeCommand('vscode.executeDocumentRenameProvider', document.uri, end, to),
      );
    };
    for (const renameIt of [asWithF2, asInExplorer]) {
      await renameIt();
      await eventually(() => isAt(to));
      assert.doesNotMatch(document.getText(), /hard-cases/);
      await window.showTextDocument(document);
      await commands.executeCommand('undo');
      await eventually(() => isAt(from));
    }
  },

  async 'follows a rename that changes only letter case, and flags a mention in the other case'() {
    write('cased/references/columns.md', '# Columns\n');
    const document = await newSkill('cased', 'Read `references/columns.md` first.');
    await rename('cased/references/columns.md', 'cased/references/Columns.md');
    await eventually(() => document.getText().includes('references/Columns.md'));
    assert.deepEqual(readdirSync(inWorkspace('cased/references')), ['Columns.md']);
    await window.activeTextEditor.edit((edit) => edit.replace(rangeOf(document, 'Columns.md'), 'COLUMNS.md'));
    await eventually(() => ours(document).some(({ message }) => /COLUMNS.*Columns|Columns.*case/s.test(message)));
    await document.save();
  },

  async "renames a skill's folder with its name, and holds nothing open when it is deleted"() {
    write('old-name/references/columns.md', '# Columns\n');
    const old = await newSkill('old-name', 'Read `references/columns.md` and set an appropriate width.');
    await eventually(() => finding(old, 'vague-wording'));
    await rename('old-name', 'new-name');
    const document = await open('new-name/SKILL.md');
    await eventually(() => document.getText().includes('name: new-name') && finding(document, 'vague-wording'));
    await document.save();
    await workspace.fs.delete(Uri.file(inWorkspace('new-name')), { recursive: true });
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    assert.equal(existsSync(inWorkspace('new-name')), false);
    await eventually(() => ours(old).length + ours(document).length === 0);
  },

  async "evaluates on the editor's own Node, with an agent that is a shim on PATH"() {
    await newSkill('shimmed', 'Answer with the code.');
    write(
      'shimmed/evals/evals.json',
      JSON.stringify({ evals: [{ prompt: 'Go.', checks: [{ type: 'contains', value: 'RIGHT' }] }] }),
    );
    write('my bin/echo-agent.cmd', '@echo RIGHT\r\n');
    write('my bin/echo-agent', '#!/bin/sh\necho RIGHT\n');
    chmodSync(inWorkspace('my bin/echo-agent'), 0o755);
    const cli = join(vscode.extensions.getExtension('skillgauge.skillgauge').extensionPath, 'dist/cli.js');
    const args = [
      'eval',
      inWorkspace('shimmed'),
      '--command',
      'echo-agent',
      '--runs',
      '1',
      '--yes',
      '--format',
      'json',
    ];
    const PATH = inWorkspace('my bin') + delimiter + process.env.PATH;
    const env = { ...process.env, PATH, ELECTRON_RUN_AS_NODE: '1' };
    const { stdout } = await promisify(execFile)(process.execPath, [cli, ...args], { env });
    const result = JSON.parse(stdout);
    assert.deepEqual([result.with.passed, result.without.passed], [1, 1]);
  },

  async 'checks cases, and leaves other Markdown alone'() {
    write('README.md', 'Run `scripts/gone.sh` and adjust as needed.\n');
    const readme = await open('README.md');
    write('resources/evals/evals.json', '{ "evals": [{ "id": 1, "prompt": 7 }] }');
    const cases = await open('resources/evals/evals.json');
    await eventually(() => languages.getDiagnostics(cases.uri).length > 0);
    assert.deepEqual(ours(readme), []);
  },
};

exports.run = () => {
  const mocha = new Mocha({ timeout: 0, color: false });
  for (const [title, test] of Object.entries(tests)) mocha.suite.addTest(new Mocha.Test(title, test));
  const failures = [];
  return new Promise((pass, fail) => {
    mocha
      .run(() => (failures.length > 0 ? fail(new Error(failures.join('\n'))) : pass()))
      .on('fail', ({ title }, error) => failures.push(`${title}: ${error.message}`));
  });
};
