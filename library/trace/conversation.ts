import { posix } from 'node:path';
import type { ProgramCall } from '../../evaluation/runners/actions';
import { secretsIn } from '../../evaluation/runners/secrets';
import { pathFrom, shellCallsIn } from '../../evaluation/runners/shell-calls';
import { comparable, triggered } from '../../evaluation/runners/trigger';
import { shellWord } from '../../workspace/shell-quoting';
import type { ToolTurn } from '../transcripts/turn';
import type { ShellStep, Step, StepMatcher } from './matcher';
import { asksForHelp, INSPECTS, SHELL_STATE } from './signature';
import { kindOfError, neverStarted, type Symptom, showsCrash, symptomIn } from './symptom';
import type { Target } from './targets';
import { type ToolUse, toolUseOf } from './tool-use';
import type { CureStep } from './trace';

/** A failure as one conversation had it. Its texts may hold secrets. */
export interface Failure extends Symptom {
  target: Target;
  name: string;
  command: string;
  cure?: CureStep[];
  /** The keys that the conversation had exported, which an error may repeat. */
  exported: string[];
}

interface OpenFailure {
  failure: Failure;
  /** The commands that led up to it in the same call. To repeat them cures nothing. */
  before: string[];
  since: CureStep[];
  lastCall: number;
}

/** A step that works only after more calls than this was not cured by them. */
const MOST_CALLS_TO_CURE = 15;
const MOST_CURE_STEPS = 3;
export const MOST_FAILURES = 500;
const MOST_KEYS = 20;
const LONGEST_TEXT = 2000;
const LONGEST_LINE = 200_000;
const MOST_CALLS_IN_LINE = 200;

/** How Claude Code, Codex and Gemini CLI put a skill that the user named into the conversation. */
const INJECTED =
  /^Base directory for this skill: .*[\\/]([^\\/\r\n]+)|<command-name>\/?(?:[\w-]+:)?([^<]+)<|<skill>\s*<name>(?:[\w-]+:)?([^<]+)<|<(?:activated_skill|skill_content) name="([^"]+)"/;
/** The skill's name as a plugin gives it: `plugin:skill`. */
const PLUGIN_PREFIX = /"[\w-]+:(?=[\w-]+")/g;
const ONLY_ASKS = /^(?:status|log|diff|show|list|view|freeze|info|search)$/;

/** A piece of a string keeps the whole of it in memory, and a copy does not. */
const kept = (text: string): string => Buffer.from(text.slice(0, LONGEST_TEXT)).toString();

function callsIn(line: string, start: string): ReturnType<typeof shellCallsIn> {
  try {
    const { calls, folder } = shellCallsIn(line.slice(0, LONGEST_LINE), start);
    return { calls: calls.slice(0, MOST_CALLS_IN_LINE), folder };
  } catch {
    // It is nested too deeply to be read.
    return { calls: [], folder: start };
  }
}

function changesThings({ signature, text }: ShellStep): boolean {
  const { program, flags, operands } = signature;
  if (INSPECTS.test(program))
    return flags.includes('-i') ? program === 'sed' : /\s>>?\s*(?!\/dev\/|&)[^\s>]/.test(text.split('\n', 1)[0] ?? '');
  // Code given on the command line is nearly always a probe.
  if (/^(?:python|node)$/.test(program)) return false;
  return !asksForHelp(signature) && !ONLY_ASKS.test(operands[0] ?? '') && !/^(?:set|exit|read)$/.test(program);
}

/** Follows one conversation, and keeps only what it did with the skill. */
export class ConversationTrace {
  isEmpty = true;
  isLoaded = false;
  readonly used = new Set<Target>();
  readonly failed = new Set<Target>();
  readonly files = new Set<string>();
  /** By line and kind of error. */
  readonly failures = new Map<string, Failure>();
  private uncured: OpenFailure[] = [];
  private exported: string[] = [];
  private calls = 0;
  private folder = '.';

  constructor(private readonly matcher: StepMatcher) {}

  prompted(text: string): void {
    this.isEmpty = false;
    const name = INJECTED.exec(text.trimStart())?.slice(1).find(Boolean);
    this.isLoaded ||= name !== undefined && this.matcher.paths.names.includes(name.trim());
  }

  called(call: ToolTurn): void {
    this.isEmpty = false;
    if (call.failed && neverStarted(call.output)) return;
    if (call.input.includes('export ')) this.learnKeys(toolUseOf(call));
    this.isLoaded ||= this.loads(call);
    // What the agent did before it had the skill was not the skill's doing.
    if (!this.isLoaded) return;
    this.calls += 1;
    this.uncured = this.uncured.filter(({ lastCall }) => this.calls <= lastCall);
    const use = toolUseOf(call);
    if (use.kind === 'shell') this.ran(use, call);
    else if (use.kind === 'read') for (const path of use.paths) this.opened(path, call);
    else if (use.kind === 'edit' && !call.failed) {
      this.count(this.matcher.usedByCode(use.text));
      if (use.path) this.tried({ kind: 'edited', file: kept(posix.basename(pathFrom('.', use.path))) });
    }
  }

  /** A call that only a mock saw. One that the real program answered may have failed, so it proves no cure. */
  calledMock({ command, exit, error = '', matched, passedOn }: ProgramCall): void {
    const line = command.split(' ').map(shellWord).join(' ');
    if (passedOn || !matched) {
      for (const step of callsIn(line, '.').calls.map((call) => this.matcher.ran(call))) {
        this.count(step);
        if (passedOn && changesThings(step)) this.tried({ kind: 'ran', command: kept(step.text) });
      }
      return;
    }
    const output = exit === 0 ? '' : `Exit code ${exit}\n${error}`;
    this.called({ role: 'tool', name: 'bash', input: line, output, failed: exit !== 0 });
  }

  private learnKeys(use: ToolUse): void {
    if (use.kind === 'shell') this.exported = [...this.exported, ...secretsIn(kept(use.line))].slice(-MOST_KEYS);
  }

  private loads(call: ToolTurn): boolean {
    const input = call.input.replace(PLUGIN_PREFIX, '"');
    if (!/skill/i.test(call.name) && !comparable(input).includes('skill.md')) return false;
    const use = toolUseOf(call);
    // An author's agent also writes, lists and commits the file.
    const reads =
      use.kind === 'shell' ? /\b(?:cat|sed|head|less|nl|bat|type|Get-Content)\s/.test(use.line) : use.kind !== 'edit';
    return reads && this.matcher.paths.names.some((name) => triggered([{ ...call, type: 'tool', input }], name));
  }

  private opened(path: string, { failed, output }: ToolTurn): void {
    const step = this.matcher.opened(path, this.folder);
    this.count(step, failed);
    if (failed) this.fail(step, symptomIn(output));
    else this.succeed(step);
  }

  private ran({ line, folder: given }: Extract<ToolUse, { kind: 'shell' }>, { name, failed, output }: ToolTurn): void {
    const { calls, folder } = callsIn(line, given ? pathFrom('.', given) : this.folder);
    if (!given && !failed) this.folder = kept(folder);
    const steps = calls.map((call) => this.matcher.ran(call));
    if (steps.some(({ signature }) => /^(?:python|node)$/.test(signature.program)) || line.includes('<<'))
      this.count(this.matcher.usedByCode(line));
    const onlyInspects = steps.every(
      ({ signature: { program } }) => INSPECTS.test(program) || SHELL_STATE.test(program),
    );
    // Gemini CLI's stream output has no exit codes, and a pipe gives that of its last command.
    const hidesExit = name === 'run_shell_command' || /2>&1 *\| *(?:head|tail|tee)\b/.test(line);
    const gaveUp = hidesExit && steps.some((step) => this.matcher.hasExitMessage(step, symptomIn(output).error));
    const symptom =
      failed || gaveUp || (!onlyInspects && showsCrash(output, hidesExit)) ? symptomIn(output) : undefined;
    const culprit = symptom && this.matcher.culprit(steps, output, symptom.error);
    for (const step of steps) {
      if (culprit && step.call.needs.includes(culprit.call)) continue;
      this.count(step, step === culprit && !step.signature.isShipped && INSPECTS.test(step.signature.program));
      if (symptom && step === culprit)
        this.fail(
          step,
          symptom,
          step.call.needs.map(({ text }) => kept(text)),
        );
      else if (!asksForHelp(step.signature)) {
        this.succeed(step);
        if (changesThings(step)) this.tried({ kind: 'ran', command: kept(step.text) });
      }
    }
  }

  private count({ targets, files }: Step, isUnread = false): void {
    for (const target of targets) this.used.add(target);
    if (!isUnread) for (const file of files) this.files.add(file);
  }

  private fail({ targets, name, text }: Step, { exitCode, error }: Symptom, before: string[] = []): void {
    const [target] = targets;
    if (!target) return;
    // A script that fails is no failure of the files that it was given.
    for (const each of targets) if (each.kind === target.kind) this.failed.add(each);
    const key = kept(`${target.path}:${target.line} ${kindOfError(error)}`);
    if (!this.failures.has(key) && this.failures.size >= MOST_FAILURES) return;
    const first = { target, name, command: kept(text), exitCode, error: kept(error), exported: this.exported };
    const failure: Failure = this.failures.get(key) ?? first;
    this.failures.set(key, failure);
    if (failure.cure) return;
    // What was tried since the same failure last came did not cure it.
    const others = this.uncured.filter((each) => each.failure !== failure);
    this.uncured = [...others, { failure, before, since: [], lastCall: this.calls + MOST_CALLS_TO_CURE }];
  }

  private succeed({ name, text }: Step): void {
    for (const { failure, since } of this.uncured) {
      if (failure.name === name) failure.cure = [...since, { kind: 'ran', command: kept(text) }];
    }
    this.uncured = this.uncured.filter(({ failure }) => !failure.cure);
  }

  private tried(step: CureStep): void {
    const isOther = (each: CureStep): boolean => JSON.stringify(each) !== JSON.stringify(step);
    for (const open of this.uncured) {
      if (step.kind === 'ran' && open.before.includes(step.command)) continue;
      open.since = [...open.since.filter(isOther), step].slice(-MOST_CURE_STEPS);
    }
  }
}
