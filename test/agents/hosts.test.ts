import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { LoadFault } from '../../rubric/hosts/host';
import { HOSTS } from '../../rubric/hosts/profiles';
import { lint } from '../../rubric/lint';
import { snapshotOf } from '../../workspace/snapshot';
import { writeFiles } from '../support/folder';
import { hasAgents, isolatedMachine, MADE_UP_KEY } from '../support/isolation';
import { callTool, type Script, scriptedModel } from '../support/scripted-model';

const withFields = (lines: string) => `---\n${lines}\n---\n\nBody.\n`;
const described = (value: string) => withFields(`name: NAME\ndescription: ${value}`);
const named = (name: string) => withFields(`name: ${name}\ndescription: MARK`);
const SOUND = described('MARK');

/** A skill for each fault. MARK stands in its description, and shows whether that reached the model. */
const SAMPLES: Record<LoadFault | 'sound' | 'crlf', string> = {
  sound: SOUND,
  crlf: SOUND.replaceAll('\n', '\r\n'),
  'file-name': SOUND,
  'byte-order-mark': `\uFEFF${SOUND}`,
  'carriage-returns': SOUND.replaceAll('\n', '\r'),
  'no-frontmatter': `\n${SOUND}`,
  'indented-fence': ` ${SOUND}`,
  'indented-closing-fence': SOUND.replace('\n---', '\n  ---'),
  'long-closing-fence': SOUND.replace('\n---', '\n----'),
  'fence-language': SOUND.replace('---', '---yaml'),
  'early-dashes': described('"MARK --- more"'),
  'invalid-yaml': described('"MARK" and more'),
  'unquoted-colon': described('MARK when: asked'),
  'nested-colon': described('MARK\nmetadata:\n  note: when: asked'),
  'final-colon': described('MARK when:'),
  'leading-symbol': described('MARK\nargument-hint: [file] [format]'),
  'leading-star': described('*MARK* more'),
  'tab-indent': described('MARK\nmetadata:\n\tnote: text'),
  'unindented-wrap': described('"MARK\nmore"'),
  'control-character': described('MARK \x1b more'),
  'duplicate-key': described('MARK\ndescription: MARK again'),
  'duplicate-optional-key': described('MARK\nlicense: MIT\nlicense: ISC'),
  'unknown-field': described('MARK\ncategory: finance'),
  'no-name': withFields('description: MARK'),
  'name-not-text': named('2048'),
  'name-characters': named('Invoice Totals'),
  'name-not-ascii': named('发票'),
  'long-name': named('a'.repeat(65)),
  'name-differs': named('another-name'),
  'no-description': withFields('name: NAME'),
  'description-not-text': described('[MARK]'),
  'long-description': described(`MARK${'7'.repeat(2000)}`),
  'angle-brackets': described('MARK <file>'),
  'long-compatibility': described(`MARK\ncompatibility: ${'x'.repeat(501)}`),
  'metadata-not-map': described('MARK\nmetadata: finance'),
};

const folderOf = (sample: string) => `sample-${sample}-skill`;
const markOf = (sample: string) => `mark${sample.replaceAll('-', '')}z`;
const RUN = `const [program, ...rest] = process.argv.slice(1);
  process.exitCode = require('child_process').spawnSync(program, rest, { stdio: 'inherit' }).status ?? 1`;
const CLAUDE = ['-p', '--model', 'sonnet', '--settings', '{"disableBundledSkills":true}'];

async function projectFor(agent, script: Script = ['Done.']) {
  const model = await scriptedModel(script);
  const machine = await isolatedMachine({ model, agent });
  const cwd = join(machine.root, 'project');
  writeFiles(cwd, { 'README.md': '' });
  const env = {
    PWD: cwd,
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_API_KEY: MADE_UP_KEY,
  };
  /** What the program printed, and what it sent to the model. */
  const run = async (args: string[]) => {
    const { stdout, stderr, exitCode } = await machine.node(['-e', RUN, '--', agent, ...args], { cwd, env });
    expect(exitCode, stderr).toBe(0);
    return stdout + model.requests.map(({ raw }) => raw).join('\n');
  };
  return { cwd, run };
}

describe.skipIf(!hasAgents)('the profiles say what the real programs do', () => {
  test.each([
    ['claude-code', 'claude', [...CLAUDE, 'Hello']],
    ['codex', 'codex', ['debug', 'prompt-input', '--disable', 'omit_skill_descriptions', 'Hello']],
    ['opencode', 'opencode', ['debug', 'skill']],
    ['gemini-cli', 'gemini', ['skills', 'list']],
  ])('%s', async (id, agent, args) => {
    const { drops, blindTo = [], projectFolders, listing } = HOSTS[id];
    const { cwd, run } = await projectFor(agent);
    const samples = Object.keys(SAMPLES);
    const pathOf = (sample) =>
      join(projectFolders[0], folderOf(sample), sample === 'file-name' ? 'skill.md' : 'SKILL.md');
    for (const sample of samples) {
      writeFiles(cwd, {
        [pathOf(sample)]: SAMPLES[sample].replace('NAME', folderOf(sample)).replaceAll('MARK', markOf(sample)),
      });
    }

    const shown = await run(args);
    const failed = samples.filter((sample) => !shown.includes(markOf(sample)));
    const bare = failed.filter((sample) => shown.includes(folderOf(sample)));
    expect(failed.toSorted()).toEqual([...drops, ...blindTo].toSorted());
    expect(bare.toSorted()).toEqual(blindTo.toSorted());

    const isError = (sample) =>
      lint(snapshotOf(join(cwd, pathOf(sample))), { hosts: [id] }).findings.some(
        ({ severity }) => severity === 'error',
      );
    expect(samples.filter(isError)).toEqual(failed);

    const [long] = new RegExp(`${markOf('long-description')}7+`).exec(shown) ?? [''];
    // A cut description ends in an ellipsis of up to three characters.
    const cut = (listing?.descriptionCharacters ?? markOf('long-description').length + 2000) - long.length;
    expect([0, 1, 2, 3]).toContain(cut);
  });

  test('Claude Code rewrites the body, and ends frontmatter at dashes in a value', async () => {
    const { cwd, run } = await projectFor('claude');
    const body = [
      '```sh',
      "awk '$1 > 2' | awk -F: '{print $1}'",
      '```',
      'Fee $1/day, \\$1/day, US$1 or $1.50 in ${CLAUDE_SKILL_DIR} or {baseDir}.',
      '```markdown',
      'Sum !`echo ran-on-load`.',
      '```',
    ];
    writeFiles(cwd, {
      '.claude/skills/demo/SKILL.md':
        withFields('name: demo\ndescription: Demo.\nallowed-tools: Bash(echo:*)') + body.join('\n'),
      '.claude/skills/cut/SKILL.md': withFields('name: cut\ndescription: kept-half --- lost-half'),
    });
    const sent = await run([...CLAUDE, '/demo first second']);
    for (const words of [
      "awk 'second > 2' | awk -F: '{print $1}'",
      `Fee second/day, $1/day, US$1 or $1.50 in ${cwd}/.claude/skills/demo or {baseDir}.`,
      'Sum ran-on-load.',
      'kept-half',
    ]) {
      expect(sent).toContain(words);
    }
    expect(sent).not.toContain('lost-half');
  });

  test("Claude Code ignores a mistyped tool pattern, and the skills below a plugin's skills/SKILL.md", async () => {
    const scripts = ['sound', 'colons', 'open'];
    const calls = scripts.map((name) => callTool('Bash', { command: `node ${name}.js` }));
    const { cwd, run } = await projectFor('claude', [...calls, 'Done.']);
    const patterns = 'Bash(node sound.js:*) Bash(node:colons.js:*) Bash(node open.js:*';
    writeFiles(cwd, {
      ...Object.fromEntries(scripts.map((name) => [`${name}.js`, `console.log('ran-' + '${name}')`])),
      '.claude/skills/demo/SKILL.md': withFields(`name: demo\ndescription: Demo.\nallowed-tools: ${patterns}`),
      'books/.claude-plugin/plugin.json': '{ "name": "books" }',
      'books/skills/SKILL.md': withFields('name: top\ndescription: listed-top'),
      'books/skills/below/SKILL.md': withFields('name: below\ndescription: listed-below'),
    });
    const sent = await run([...CLAUDE, '--plugin-dir', 'books', '--permission-mode', 'default', '/demo']);
    expect(new Set(sent.match(/\b(?:ran-(?:sound|colons|open)|listed-(?:top|below))/g))).toEqual(
      new Set(['ran-sound', 'listed-top']),
    );
  });
});
