import { posix } from 'node:path';
import { pathFrom, type ShellCall } from '../../evaluation/runners/shell-calls';
import { scriptAt } from '../../rubric/model/shipped-scripts';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { isScriptMock } from '../../workspace/cases/case';
import { commonName, fit, INSPECTS, isOtherUse, SHELL_STATE, type Signature, signatureOf } from './signature';
import { SkillPaths } from './skill-paths';
import { nameOf, type Target, targetsOf } from './targets';

/** One thing that an agent did, set against the skill. */
export interface Step {
  /** As the agent wrote it. */
  text: string;
  /** The same for two tries at one thing. */
  name: string;
  /** The lines that it carries out. A failure is told at the first. */
  targets: Target[];
  /** The skill's files that it ran, opened or was given. */
  files: string[];
}

export interface ShellStep extends Step {
  call: ShellCall;
  signature: Signature;
}

/** They name a file without opening it. */
const LISTS = /^(?:ls|dir|find|tree|wc|stat|file|du|which|echo|printf|test|\[|chmod|cd|git)$/;
const IMPORT = /(?:\bfrom|\bimport|require\()\s*\\?["']?([\w./-]+)/g;
const PATH_IN_CODE = /(?<=["'])[^\s"'\\]{1,300}(?=\\?["'])/g;
const SHARED_START = 24;
const SHORTEST_START = 10;

/** Finds the lines of a skill that a call carries out. It goes by the command, so the log may be of an older text. */
export class StepMatcher {
  readonly targets: Target[];
  readonly paths: SkillPaths;

  constructor(private readonly parsed: ParsedSkill) {
    this.targets = targetsOf(parsed);
    this.paths = new SkillPaths(parsed);
  }

  private naming(files: string[]): Target[] {
    return files.length === 0 ? [] : this.targets.filter((target) => target.files.some((file) => files.includes(file)));
  }

  private scriptOf({ invocation: { target, launch }, folder }: ShellCall): string | undefined {
    if (!target) return undefined;
    const stem = target.value.replaceAll('.', '/');
    const written = launch === 'module' ? [`${stem}.py`, `${stem}/__main__.py`] : [target.value];
    // The folder that earlier calls left is a guess, since some hosts start each call afresh.
    const paths = written.flatMap((path) => [pathFrom(folder, path), pathFrom('.', path)]);
    return paths.map((path) => this.paths.fileAt(path)).find(Boolean);
  }

  ran(call: ShellCall): ShellStep {
    const script = this.scriptOf(call);
    const signature = signatureOf(call.invocation, script);
    const fits = this.targets.flatMap((target) =>
      target.commands.flatMap(({ signature: line, subcommands }) => {
        const score = fit(line, subcommands, signature);
        return score === undefined ? [] : { target, score, subcommands, line };
      }),
    );
    const top = Math.max(...fits.map(({ score }) => score));
    const best = fits.filter(
      ({ score, line, subcommands }) =>
        score === top && (fits.length === 1 || subcommands.length > 0 || !isOtherUse(line, signature)),
    );
    const given = LISTS.test(signature.program) ? [] : signature.operands;
    const files = [script ?? [], ...given.map((word) => this.paths.filesAt(pathFrom(call.folder, word)))].flat();
    const targets = [...best.map(({ target }) => target), ...this.naming(files)];
    const text = call.text.replace(/ 2>&1$/, '');
    return { text, name: nameOf(signature, best[0]?.subcommands ?? []), targets, files, call, signature };
  }

  /** Whether a mock of one of some programs or scripts sees a line being carried out. */
  isSeenBy(mocked: string[], { commands, files }: Target): boolean {
    const programs = [...commands.map(({ signature }) => signature.program), ...files];
    return mocked.some((name) => programs.includes(isScriptMock(name) ? posix.normalize(name) : commonName(name)));
  }

  opened(path: string, folder: string): Step {
    const files = this.paths.filesAt(pathFrom(folder, path));
    return { text: path, name: files[0] ?? path, targets: this.naming(files), files };
  }

  /** The skill's files that code of the agent's own imports or names. */
  usedByCode(code: string): Step {
    const isAboutSkill = this.paths.names.some((name) => code.includes(`/${name}`));
    const modules = isAboutSkill ? [...code.matchAll(IMPORT)].map(([, name = '']) => name.split('.').at(-1)) : [];
    const named = isAboutSkill ? (code.match(PATH_IN_CODE) ?? []) : [];
    const files = [
      ...this.paths.files.filter((file) => file.endsWith('.py') && modules.includes(posix.basename(file, '.py'))),
      ...named.flatMap((path) => this.paths.fileAt(path) ?? []),
    ];
    return { text: '', name: '', targets: this.naming(files), files };
  }

  /** Whether a text holds the start of a message with which the step's script gives up. */
  hasExitMessage({ signature: { program, isShipped } }: ShellStep, text: string): boolean {
    const exits = (isShipped && scriptAt(this.parsed.skill.files, program)?.exits) || [];
    const starts = exits.map(({ message = '' }) => message.replace(/….*/s, '').slice(0, SHARED_START));
    return starts.some((start) => start.length >= SHORTEST_START && text.includes(start));
  }

  /** Which of a command line's calls failed: the one that the output points to, or else the last that does work. */
  culprit(steps: ShellStep[], output: string, error: string): ShellStep | undefined {
    const working = steps.filter(({ signature: { program } }) => !INSPECTS.test(program) && !SHELL_STATE.test(program));
    const speaks = ({ call, signature }: ShellStep): boolean =>
      [call.invocation.program.value, posix.basename(signature.program)].some(
        (name) => error.startsWith(`${name}: `) || error.includes(`: ${name}: `),
      );
    const isNamedIn = (text: string) => (step: ShellStep) =>
      text.includes(posix.basename(step.signature.program, '.py'));
    return (
      steps.filter(speaks).find(isNamedIn(error.replace(/^\S+: /, ''))) ??
      steps.find(speaks) ??
      working.find((step) => this.hasExitMessage(step, error)) ??
      working.find(isNamedIn(error)) ??
      working.findLast(isNamedIn(output)) ??
      working.at(-1) ??
      steps.at(-1)
    );
  }
}
