import {
  matchesDomainPattern,
  stripDomainPatternPort,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { quote } from '@anthropic-ai/sandbox-runtime/dist/utils/shell-quote.js';
import { findProgram } from '../../workspace/command-line';
import { probeShell, whyNoSandbox } from '../runners/shell/open';
import type { ShellSetup } from '../runners/shell/shell';
import { describeNeed, hasVariable, type Need } from './need';

const FINDS_MODULE = 'import sys, importlib.util as u; sys.exit(not u.find_spec(sys.argv[1].split(".")[0]))';
const FINDS_PACKAGE =
  'process.exit(+!require.resolve.paths("x").some((at) => fs.existsSync(path.join(at, process.argv[1]))))';

/** A command that succeeds where the need is met. It looks for a package, and never loads it. */
function testOf(need: Need): string {
  if (need.kind !== 'package') return quote(['command', '-v', need.name]);
  return need.registry === 'pypi'
    ? quote(['python3', '-c', FINDS_MODULE, need.module])
    : quote(['node', '-e', FINDS_PACKAGE, need.name]);
}

async function failingIn(shell: ShellSetup, needs: Need[]): Promise<Need[]> {
  if (needs.length === 0) return [];
  const tests = needs.map((need, index) => `${testOf(need)} >/dev/null 2>&1 || echo ${index}`);
  const failed = (await probeShell(shell, tests.join('\n'))).output.split('\n');
  return needs.filter((_, index) => failed.includes(String(index)));
}

/** The user has not confirmed the plan yet, so a project's interpreter is started in a sandbox or not at all. */
async function notInstalled(needs: Need[], shell: ShellSetup | undefined, folder: string): Promise<Need[]> {
  const [programs = [], packages = []] = ['program', 'package'].map((kind) =>
    needs.filter((need) => need.kind === kind),
  );
  if (shell && shell.kind !== 'own-rights') return failingIn(shell, [...programs, ...packages]);
  const canProbe = packages.length > 0 && !(await whyNoSandbox(folder));
  const sandbox: ShellSetup = { kind: 'sandboxed', folder, hosts: [], variables: [] };
  return [
    ...programs.filter(({ name }) => !findProgram(name)),
    ...(canProbe ? await failingIn(sandbox, packages) : []),
  ];
}

/**
 * What the skill cannot do without and its runs will not have, each with how to supply it. `shell` is the built-in
 * agent's, and `caseHosts` are those that the cases grant.
 */
export async function missingNeeds(
  needs: Need[],
  shell: ShellSetup | undefined,
  folder: string,
  caseHosts: string[],
): Promise<string[]> {
  const hosts = shell?.kind === 'sandboxed' ? [...shell.hosts, ...caseHosts].map(stripDomainPatternPort) : [];
  const isReached = (name: string): boolean =>
    !shell || shell.kind === 'own-rights' || hosts.some((host) => !name || matchesDomainPattern(name, host));
  const required = needs.filter(({ optional }) => !optional);
  const missing = [
    ...(await notInstalled(required, shell, folder)),
    ...required.filter(({ kind, name }) => kind === 'variable' && !hasVariable(name, shell)),
    ...required.filter(({ kind, name }) => kind === 'host' && !isReached(name)),
    ...required.filter(({ kind }) => kind === 'skill'),
  ];
  const lacksRelay = hosts.length > 0 && process.platform === 'linux' && !findProgram('socat');
  if (lacksRelay) missing.push({ kind: 'program', name: 'socat' });
  return [...new Set(missing.map((need) => describeNeed(need, shell)))];
}
