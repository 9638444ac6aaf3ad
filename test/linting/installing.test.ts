import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith, writeFiles } from '../support/folder';
import { gitIn } from '../support/repository';

/** An agent that knows the answers only where it finds the skill. */
const agent = `const has = require('fs').existsSync('.agents/skills/ticket-triage/SKILL.md');
const ticket = require('fs').readFileSync(0, 'utf8');
const queue = /sign|password|lock/i.test(ticket) ? 'KEYRING, reply within 4' : /charge|refund|invoice/i.test(ticket) ? 'LEDGER, reply within 24' : 'ENGINE, reply within 8';
console.log(has ? 'Queue: ' + queue + ' hours' : 'Support');`;

function project() {
  const cwd = folderWith({ 'agent.cjs': agent, 'skillgauge.json': '{ "runner": { "command": "node ./agent.cjs" } }' });
  for (const name of ['ticket-triage', 'publish-docs'])
    cpSync(`examples/${name}`, join(cwd, 'my skills', name), { recursive: true });
  return cwd;
}

test('the packed command and remark plugin work outside the checkout, with no other package', async () => {
  const cwd = project();
  const copy = folderWith();
  // npm builds whatever it packs, and the other tests are using this build.
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  cpSync('dist', join(copy, 'dist'), { recursive: true });
  writeFiles(copy, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  const { stdout: tarball } = await execa('npm', ['pack', '--silent', copy], { cwd });
  await execa('npm', ['install', '--offline', '--no-audit', '--prefix', cwd, `./${tarball}`], { cwd });
  const run = (...args: string[]) => execa(join(cwd, 'node_modules/.bin/skillgauge'), args, { cwd, reject: false });
  expect(await run('lint')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('broken-path') });
  expect(JSON.parse((await run('eval', 'my skills/ticket-triage', '--yes', '--format', 'json')).stdout).verdict).toBe(
    'helps',
  );

  const path = 'my skills/publish-docs/SKILL.md';
  writeFiles(cwd, {
    'skillgauge.json': '{ "rules": { "vague-wording": "info" } }',
    'check.mjs': `import { readFileSync } from 'node:fs';
      import { remark } from '${pathToFileURL(resolve('node_modules/remark/index.js'))}';
      import plugin from 'skillgauge/remark';
      const path = ${JSON.stringify(path)};
      const value = readFileSync(path, 'utf8');
      const files = [{ path, value }, { path, value: value + 'See [it](unsaved.md).\\n'.repeat(500) }, { path: 'README.md', value }];
      const processed = await Promise.all(files.map((file) => remark().use(plugin).process(file)));
      console.log(JSON.stringify(processed.map((file) => file.messages)));`,
  });
  const [saved, unsaved, other] = JSON.parse((await execa('node', ['check.mjs'], { cwd })).stdout);
  const [{ findings }] = JSON.parse((await run('lint', path, '--format', 'json')).stdout).skills;
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'vague-wording', severity: 'info' }));
  expect(saved).toMatchObject(
    findings.map(({ rule, message, severity, line, column, endLine, endColumn }) => ({
      source: 'skillgauge',
      ruleId: rule,
      reason: message,
      place: { start: { line, column }, end: { line: endLine, column: endColumn } },
      ...(severity === 'info' ? {} : { fatal: severity === 'error' }),
    })),
  );
  expect(unsaved).toContainEqual(expect.objectContaining({ reason: expect.stringContaining('unsaved.md') }));
  expect(other).toEqual([]);
});

test.skipIf(process.platform === 'win32')("the GitHub Action's steps annotate and summarise", async () => {
  const cwd = project();
  const [, lint, evaluate] = parse(readFileSync('action.yml', 'utf8')).runs.steps;
  const github = { GITHUB_ACTION_PATH: resolve(), GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  const step = ({ run }: { run: string }, env: object) =>
    execa('bash', ['-eo', 'pipefail', '-c', run], { cwd, reject: false, env: { ...github, ...env } });
  expect(await step(lint, { PATHS: 'my skills\n', HOSTS: 'codex,opencode', FAIL_ON: 'error' })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('::error file=my skills/publish-docs/SKILL.md,line='),
  });
  await execa('node', [resolve('dist/cli.js'), 'lint', '--baseline', 'my baseline.json', '--update-baseline'], { cwd });
  expect(await step(lint, { PATHS: '.', FAIL_ON: 'info', BASELINE: 'my baseline.json' })).toMatchObject({
    exitCode: 0,
  });
  // Vitest has a BASE_URL of its own.
  const inputs = { SKILLS: 'my skills/ticket-triage', BASE_URL: '', FAIL_ON: 'inconclusive' };
  const { exitCode, stderr } = await step(evaluate, inputs);
  expect(exitCode, stderr).toBe(0);
  expect(readFileSync(github.GITHUB_STEP_SUMMARY, 'utf8')).toMatch(/helps/i);

  gitIn(cwd, 'init');
  gitIn(cwd, 'add', '.');
  gitIn(cwd, 'commit', '--message=Start');
  writeFiles(cwd, {
    'my skills/ticket-triage/note.md': 'New.',
    'skillgauge.json': '{ "runner": { "command": "echo Support" }, "evaluation": { "runs": 1 } }',
  });
  const ofPullRequest = { SKILLS: 'my skills', AGAINST: 'HEAD', CHANGED: 'HEAD', MODELS: 'a b\nc\n', MAX_COST: '2' };
  const gated = await step(evaluate, { ...inputs, ...ofPullRequest, FAIL_ON: 'hurts' });
  expect(gated).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('$2.00') });
  expect(readFileSync(github.GITHUB_STEP_SUMMARY, 'utf8')).toMatch(
    /Skills against HEAD.*ticket-triage \| command · a b .*ticket-triage \| command · c /s,
  );
});
