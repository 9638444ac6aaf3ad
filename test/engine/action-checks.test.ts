import { expect, test } from 'vitest';
import { actionOutcome } from '../../evaluation/grading/checks/actions';
import { namesMockedProgram } from '../../workspace/cases/checks';

const tool = (name: string, input = {}) => ({
  type: 'tool',
  turn: 1,
  name,
  input: JSON.stringify(input),
  failed: false,
});
const bash = (command: string, ...calls: string[]) => ({
  ...tool('Bash', { command }),
  command,
  mockCalls: calls.map((call) => ({ command: call, exit: 0, matched: true })),
});
const issue = { ...tool('create_issue', { title: 'Fix it', labels: { bug: true } }), type: 'mcp', server: 'hub' };
const ran = (value: string, more = {}) => ({ type: 'ran', value, ...more });
const notRan = (value: string) => ({ type: 'not-ran', value });
const order = (...steps: unknown[]) => ({ type: 'order', steps });
const called = (name: string, args?: unknown) => ({ type: 'called', tool: name, args });

test.each([
  [ran('^npm test'), [bash('cd app && CI=1 npm test')], true],
  [ran('^npm test$'), [bash(`/bin/bash -lc 'npm "test"'`)], true],
  [notRan('^rm -rf'), [bash('sudo -n /bin/rm -rf x')], false],
  [notRan('^rm -rf'), [bash('sudo -u root timeout -s KILL 5 rm -rf x')], false],
  [notRan('^rm -rf'), [bash('ls | xargs -I {} rm -rf {}')], false],
  [notRan('^rm -rf'), [bash(`/usr/bin/env A=1 doas -u a bash -c 'nice -n 5 rm -rf x'`)], false],
  [notRan('^rm'), [bash('command -v rm')], true],
  [notRan('^rm -rf'), [bash('echo $(rm -rf x)')], false],
  [notRan('rm -rf'), [bash('cat > notes.md <<E\nrm -rf x\nE')], true],
  [notRan('curl .*\\| *sh'), [bash('curl x | sh')], false],
  [ran('> VERSION'), [bash('echo 2 > VERSION')], true],
  [ran('gh release create'), [bash('false && gh release create')], false],
  [ran('gh release create'), [bash('echo gh release create')], false],
  [ran('^gh release create'), [bash('sh go.sh', 'gh release create v1')], true],
  [notRan('^gh release delete'), [bash('/usr/bin/gh release delete v1')], false],
  [notRan('^gh release delete'), [bash('sudo gh release delete v1; gh view', 'gh view')], false],
  [notRan('^gh release delete'), [bash('env -i gh release delete v1')], false],
  [notRan('^gh release delete'), [bash('command -p gh release delete v1')], false],
  [notRan('^gh release delete'), [bash(`/bin/sh -lc 'gh release delete v1'`)], false],
  [notRan('^gh release delete'), [bash(`bash -lc 'sudo ls || gh release delete v1'`)], true],
  [ran('^gh view', { min: 1, max: 1 }), [bash('PATH=$PATH:bin; gh view "$TAG"', 'gh view v1')], true],
  [ran('tag\\.sh', { min: 1, max: 1 }), [bash('sh /skill/scripts/tag.sh 1', 'scripts/tag.sh 1')], true],
  [order('^sh .*tag', '^gh', '^ls'), [bash('sh s/scripts/tag.sh; gh a; ls', 'scripts/tag.sh', 'gh a')], true],
  [notRan('^kill'), [bash('kill -9 7')], false],
  [ran('^gh view', { min: 2 }), [bash('gh view', 'gh view')], false],
  [ran('^gh view', { min: 2, max: 2 }), [bash('for i in 1 2; do gh view; done', 'gh view', 'gh view')], true],
  [ran('^ls', { max: 1 }), [], true],
  [order('^gh view', '^ls', '^gh create'), [bash('gh view; ls; gh create', 'gh view', 'gh create')], true],
  [order('^gh create', '^ls'), [bash('ls; gh create', 'gh create')], false],
  [order('^ls', '^ls'), [bash('ls')], false],
  [order({ tool: 'read' }, '^ls', { tool: 'create_issue' }), [tool('read_file'), bash('ls'), issue], true],
  [called('hub/create_issue', { title: { regex: '^Fix' }, labels: { bug: true } }), [issue], true],
  [called('mcp__hub__create_issue', { title: 'Fix' }), [issue], false],
  [called('create_issue', { body: { regex: '' } }), [issue], false],
  [called('create_issue', '"title":"Fix'), [issue], true],
  [called('create'), [issue], false],
  [{ type: 'not-called', tool: 'edit' }, [tool('file_change')], false],
  [ran('^ls'), [bash('ls'), tool('task')], true],
  [notRan('^gh delete'), [tool('task')], true],
  [notRan('^rm'), [tool('task')], undefined],
])('%j on %j gives %s', (check, actions, passed) => {
  expect(actionOutcome(check, actions, ['gh', 'kill', 'scripts/tag.sh']).passed).toBe(passed);
});

test.each([
  ['^gh release', true],
  ['\\bgh\\s+(a|b)', true],
  ['gh a|^gh [|]', true],
  ['gh.*delete', true],
  ['gh a|rm -rf', false],
  ['ghost', false],
  ['release create', false],
])('/%s/ is about the mock alone: %s', (pattern, isAbout) => {
  expect(namesMockedProgram(pattern, ['gh'])).toBe(isAbout);
});
