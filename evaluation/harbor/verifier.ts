/** Where the agent is asked to leave its answer, in Harbor's container. */
export const ANSWER_FILE = '/logs/agent/answer.txt';
export const WORK_FOLDER = '/app';

export const TEST_SCRIPT = `#!/bin/sh
exec node /tests/verify.mjs ${WORK_FOLDER} /logs
`;

/**
 * Makes a case's checks in the container, where Skillgauge is not installed. It writes no reward if it cannot finish,
 * which Harbor reports as an error of the trial and not as a failed task.
 */
export const VERIFIER = String.raw`import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, logs] = process.argv.slice(2);
const read = (path) => (existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : undefined);
const plain = (text) => text.normalize().replaceAll('\r\n', '\n');

function lastMessage() {
  const { steps = [] } = JSON.parse(read(join(logs, 'agent/trajectory.json')) ?? '{}');
  const { message = '' } = steps.findLast((step) => step.source === 'agent' && step.message?.length) ?? {};
  return typeof message === 'string' ? message : message.map(({ text }) => text ?? '').join('');
}

const answer = plain(read(join(logs, 'agent/answer.txt')) ?? lastMessage());
const { checks, timeoutMs } = JSON.parse(read(join(import.meta.dirname, 'checks.json')));

function outcomeOf({ type, value, ignoreCase, flags, path, run, programs }) {
  const file = path && join(folder, path);
  const isThere = !!file && existsSync(file) && (realpathSync(file) + '/').startsWith(realpathSync(folder) + '/');
  if (type.endsWith('exists')) return { passed: isThere === (type === 'file-exists'), evidence: '' };
  if (file && !(isThere && statSync(file).isFile())) return { passed: false, evidence: '' };
  if (type === 'command') {
    const env = { ...process.env, KEPT: join(import.meta.dirname, 'kept') };
    const options = { cwd: folder, env, input: answer, timeout: timeoutMs, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', run], options);
    const isMissing = (name) => stderr.includes(name + ': ') && spawnSync('/bin/sh', ['-c', 'command -v ' + name]).status;
    if (status === 127 && programs.some(isMissing)) throw new Error(stderr);
    return { passed: status === 0, evidence: (stdout + stderr).trim().slice(-1000) };
  }
  const whole = file ? plain(read(file)) : answer;
  const fold = (text) => (ignoreCase ? text.toLowerCase() : text);
  const isFound = type.endsWith('regex')
    ? [whole, whole.trimEnd()].some((text) => new RegExp(plain(value), flags).test(text))
    : fold(whole).includes(fold(plain(value)));
  return { passed: isFound !== type.includes('not-'), evidence: '' };
}

const grades = checks.map((check) => ({ by: 'check', text: check.text, weight: check.weight, required: check.required, ...outcomeOf(check) }));
writeFileSync(join(logs, 'verifier/grades.json'), JSON.stringify({ answer, grades }));
writeFileSync(join(logs, 'verifier/reward.txt'), grades.every(({ passed }) => passed) ? '1\n' : '0\n');
`;
