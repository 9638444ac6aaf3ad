import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../rubric/hosts/ids';
import { lint } from '../../rubric/lint';
import snippets from '../../snippets/skill.json';
import { header } from './support';

const json = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const { contributes } = json('package.json');

test('the grammar marks checkpoints, variables and blanks', async () => {
  // The tool finds the injection, and where it goes, in package.json.
  const args = ['--grammar', 'test/server/grammar/host.tmLanguage.json', 'test/server/grammar/injection.txt'];
  const { stdout, exitCode } = await execa('vscode-tmgrammar-test', args, { preferLocal: true, reject: false });
  expect(stdout).toContain('run successfuly');
  expect(exitCode).toBe(0);
});

test.each(Object.values(snippets))('the snippet $prefix is reported until it is filled in', ({ prefix, body }) => {
  const inserted = body
    .join('\n')
    .replace(/\$\{TM_DIRECTORY.*/, 'demo')
    .replace(/\$\{\d:(.*?)\}|\$0/g, '$1');
  const isHeader = prefix.startsWith('skill-header');
  const text = isHeader ? inserted : header() + inserted;
  const files = { list: () => undefined, read: () => undefined };
  expect(lint({ path: '/demo/SKILL.md', text, files }).findings.map(({ rule }) => rule)).toContain('unfilled-template');
});

test('the setting for hosts offers every host', () => {
  expect(contributes.configuration.properties['skillgauge.hosts'].items.enum).toEqual(HOST_IDS);
});

test("the walkthrough's steps wait for events that VS Code sends", () => {
  const events = contributes.walkthroughs[0].steps.flatMap(({ completionEvents }) => completionEvents);
  for (const event of events) expect(event).toMatch(/^on(Command|Context|View|Link|SettingChanged):/);
});

test.each(['package.nls.json', 'package.nls.zh-cn.json'])('%s has the words of the manifest, and no others', (path) => {
  const keys = readFileSync('package.json', 'utf8').match(/(?<="%)[\w.]+(?=%")/g);
  expect(new Set(Object.keys(json(path)))).toEqual(new Set(keys));
});

test.each(['package.nls.json', 'package.nls.zh-cn.json'])(
  'the walkthrough of %s has its pages and commands',
  (path) => {
    const words = json(path);
    const commands = contributes.commands.map(({ command }) => command);
    for (const { media, description } of contributes.walkthroughs[0].steps) {
      // VS Code keeps a fenced block's colours when the theme changes, which leaves dark text on a dark page.
      expect(readFileSync(words[media.markdown.slice(1, -1)], 'utf8')).not.toContain('```');
      expect(commands).toContain(/command:([\w.]+)/.exec(words[description.slice(1, -1)])?.[1]);
    }
  },
);
