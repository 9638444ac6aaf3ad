import { existsSync, readFileSync } from 'node:fs';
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

test.each(['package.nls.json', 'package.nls.zh-cn.json'])(
  'the walkthrough of %s has its pages and commands',
  (path) => {
    const words = json(path);
    const commands = contributes.commands.map(({ command }) => command);
    for (const { media, description } of contributes.walkthroughs[0].steps) {
      expect(existsSync(words[media.markdown.slice(1, -1)])).toBe(true);
      expect(commands).toContain(/command:([\w.]+)/.exec(words[description.slice(1, -1)])?.[1]);
    }
  },
);
