import { basename } from 'node:path';
import type { Scenario } from '../../workspace/cases/case';
import { findProgram, SCRIPT } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import type { Run } from '../records/evaluation';
import type { TranscriptEntry } from '../runners/runner';
import type { ShellSetup } from '../runners/shell/shell';
import { describeNeed, hasVariable, isSupplied, type Need } from './need';

type Call = Extract<TranscriptEntry, { type: 'tool' }>;

/** A need that a call ran into. `isSkillNeed` is false where it was the agent's own idea. */
interface Unmet {
  need: Need;
  isSkillNeed: boolean;
}

const SHELL_TOOL = /bash|shell|command|exec/i;
/** A command that only shows text, in which an error is the task's data. */
const SHOWS_TEXT = /^(\{"\w+":")?(cat|head|tail|grep|rg|sed|awk|jq|ls|find|wc|sort|echo)\b(?!.*(&&|;|\\n))/;
const NO_PROGRAM = [
  /([\w.+-]+): (?:command )?not found/g,
  /command not found: ([\w.+-]+)/g,
  /([\w.+-]+): command not available/g,
  /env: ['‘]?([\w.+-]+)['’]?: No such file/g,
  /spawn(?:Sync)? ([\w.+-]+) ENOENT/g,
  /_execute_child[\s\S]*?No such file or directory: '([\w.+-]+)'/g,
];
const NO_PACKAGE = /No module named '?([\w.]+)|Cannot find (?:module|package) '([^']+)'/g;
const NO_NETWORK =
  /Could not resolve host|failure in name resolution|Name or service not known|nodename nor servname|Network is unreachable|getaddrinfo (?:EAI_AGAIN|ENOTFOUND)|unable to resolve host|blocked by network allowlist|(?:CONNECT tunnel|Tunnel connection) failed(?:, response|:) 403/i;
const HOST = /(?:resolve host: |EAI_AGAIN |ENOTFOUND |host=')([\w.-]+)/;
const ADDRESS = /https?:\/\/([\w.-]+)/;
const IS_ABSENT =
  /KeyError|unbound|not set|unset|missing|required|not found|not installed|\b(set|install)\b|未设置|请设置|缺少|未安装|请安装/i;

const GOES_ON = /skip|optional|warning|fall(ing)? ?back|跳过|可选|警告/i;

const captured = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, first, second]) => first ?? second ?? '');

/** Some scripts check for a dependency themselves, and report it in their own words. */
function complainsOf({ failed, output }: Call, name: string): boolean {
  const complaints = output.split('\n').filter((line) => IS_ABSENT.test(line) && !GOES_ON.test(line));
  return failed && complaints.some((line) => line.split(/[^\w-]+/).includes(name));
}

function isUnmetIn(call: Call, need: Need, programs: string[], shell: ShellSetup | undefined): boolean {
  switch (need.kind) {
    case 'program':
      return programs.includes(need.name) || (complainsOf(call, need.name) && !findProgram(need.name));
    case 'package':
      return (
        captured(call.output, NO_PACKAGE).some((name) => name === need.module || name === need.name) ||
        (complainsOf(call, need.name) && /\b(pip3?|npm) install|not installed|未安装/.test(call.output))
      );
    case 'variable':
      return !hasVariable(need.name, shell) && complainsOf(call, need.name);
    default:
      return false;
  }
}

function unmetIn(call: Call, needs: Need[], shell: ShellSetup | undefined): Unmet | undefined {
  const { name, input, output, failed } = call;
  if (/skill$/i.test(name)) {
    const need = failed && needs.find((each) => each.kind === 'skill' && input.includes(`"${each.name}"`));
    return need ? { need, isSkillNeed: true } : undefined;
  }
  if (!SHELL_TOOL.test(name) || (!failed && SHOWS_TEXT.test(input))) return undefined;
  const programs = NO_PROGRAM.flatMap((pattern) => captured(output, pattern));
  const need = needs.find((each) => isUnmetIn(call, each, programs, shell));
  if (need) return { need, isSkillNeed: true };
  if (NO_NETWORK.test(output)) {
    const host = HOST.exec(output)?.[1] ?? ADDRESS.exec(input)?.[1] ?? '';
    return {
      need: { kind: 'host', name: host },
      isSkillNeed: needs.some(({ kind, optional }) => kind === 'host' && !optional),
    };
  }
  // A program that the machine lacks too is the agent's mistake, unless the skill named it.
  const withheld = programs.find((program) => findProgram(program));
  return withheld ? { need: { kind: 'program', name: withheld }, isSkillNeed: false } : undefined;
}

const scriptsIn = ({ input }: Call): string[] =>
  input.split(/[\s"'\\;|&]+/).flatMap((word) => (SCRIPT.test(word) ? basename(word) : []));

/** A skill's need is overcome when the same script later succeeds, and the agent's own need when any command does. */
function isOvercome(call: Call, { isSkillNeed }: Unmet, worked: Call[]): boolean {
  const scripts = scriptsIn(call);
  if (scripts.length === 0) return !isSkillNeed && worked.length > 0;
  return worked.some((later) => scriptsIn(later).some((script) => scripts.includes(script)));
}

/** A failure that a mock acts out is part of the task, however much it reads like a missing network or program. */
function withoutMockReplies(call: Call, { mocks = {} }: Scenario): Call {
  const lines = Object.values(mocks).flatMap((replies) =>
    replies.flatMap(({ stdout = '', stderr = '' }) => `${stdout}\n${stderr}`.split('\n')),
  );
  const telling = lines.map((line) => line.trim()).filter((line) => line.includes(' '));
  return { ...call, output: telling.reduce((output, line) => output.replaceAll(line, ''), call.output) };
}

/** A run that failed after it hit something that the harness lacks says nothing of the skill, so it is unmeasured. */
export function unmeasuredIfUnmet(
  run: Run,
  needs: () => Need[],
  shell: ShellSetup | undefined,
  scenario: Scenario = {},
): Run {
  if (run.outcome !== 'failed') return run;
  const calls = run.transcript
    .filter((entry) => entry.type === 'tool')
    .map((call) => withoutMockReplies(call, scenario));
  const hits = calls.map((call) =>
    unmetIn(
      call,
      needs().filter((need) => !isSupplied(need, Object.keys({ ...scenario.mocks, ...scenario.env }))),
      shell,
    ),
  );
  const works = (call: Call, index: number): boolean =>
    SHELL_TOOL.test(call.name) && !call.failed && !hits[index] && !SHOWS_TEXT.test(call.input);
  const standing = hits.findLast((hit, at) => {
    const worked = calls.filter((call, index) => index > at && works(call, index));
    return hit && !isOvercome(calls[at] as Call, hit, worked);
  });
  if (!standing) return run;
  const lack = describeNeed(standing.need, shell);
  const message = t(`The run lacked ${lack}`, `该运行缺少${lack}`);
  return { ...run, outcome: 'errored', end: { kind: 'error', message, fatal: false }, grades: [] };
}
