import { posix } from 'node:path';
import { positionsIn } from '../../rubric/lines';
import { bansOf } from '../../rubric/model/bans';
import { type MarkdownFile, SKILL_FILE } from '../../rubric/model/markdown-files';
import { scriptAt, scriptPaths } from '../../rubric/model/shipped-scripts';
import { commandText } from '../../rubric/model/step-failures';
import { type CommandStep, commandStepsOf, resourceStepsOf } from '../../rubric/model/steps';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Span } from '../../rubric/span';
import { INSPECTS, isDistinctive, type Signature, signatureOf, subcommandsOf } from './signature';
import type { TracedLine } from './trace';

/** A line of a skill whose use a log can show. */
export interface Target extends Omit<TracedLine, 'observed' | 'used' | 'failed'> {
  /** The commands on the line. */
  commands: { signature: Signature; subcommands: string[] }[];
  /** The skill's files that the line names, where it has no command. */
  files: string[];
  /** A word of inline code may name a function, and a file in a ban is best unused, so each counts only once it is used. */
  isDoubtful?: boolean;
}

const SHELL_LANGUAGE = /sh|console|terminal|ps1|cmd|bat/;
/** A block with no language may hold a tree, a sample of output or prose. */
const COMMAND_SHAPE = /\s--?[a-z]|^\S+ (?:install|run) |^(?:python|node|bash|git|npx)\S* /;

/** Data, or a function's call. */
const OTHER_CODE = /^\s*(?:"[^"]*":|[\w.]+\()/;

const isLoneWord = ({ script, args, line }: CommandStep): boolean =>
  !script && args.length === 0 && !('lines' in line.place);

const isInBan = ({ file, start }: { file: MarkdownFile } & Span, parsed: ParsedSkill): boolean =>
  file.path === SKILL_FILE && bansOf(parsed).some((ban) => ban.start <= start && start < ban.end);

function isToBeRun(step: CommandStep, parsed: ParsedSkill): boolean {
  const { script, launch, args, ordered, line } = step;
  if (OTHER_CODE.test(line.text)) return false;
  if (!ordered && isInBan(step, parsed)) return false;
  if (script) return ordered || launch !== 'direct' || args.length > 0;
  if (!('lines' in line.place)) return ordered;
  return SHELL_LANGUAGE.test(line.place.language) || COMMAND_SHAPE.test(commandText(step));
}

function commandOf(step: CommandStep, { skill }: ParsedSkill): Target['commands'][number] {
  // Where the text leaves out a script's extension, agents add it.
  const isMeant = (path: string): boolean => path.replace(/\.\w+$/, '') === step.target?.value;
  const script = step.script ?? (step.launch === 'interpreter' ? scriptPaths(skill.files).find(isMeant) : undefined);
  const signature = signatureOf(step, script);
  if (!script) return { signature, subcommands: subcommandsOf(signature, commandText(step)) };
  const declared = scriptAt(skill.files, script)?.subcommands.map(({ name }) => name) ?? [];
  return { signature, subcommands: signature.operands.filter((word) => declared.includes(word)).slice(0, 1) };
}

/** The commands and resources of a skill's Markdown files: one target a line, in the order of the text. */
export function targetsOf(parsed: ParsedSkill): Target[] {
  const targets = new Map<string, Target>();
  const positions = new Map<string, ReturnType<typeof positionsIn>>();
  const targetAt = (
    { path, text: whole }: MarkdownFile,
    { start }: Span,
    kind: Target['kind'],
    text: string,
  ): Target => {
    const positionAt = positions.get(path) ?? positionsIn(whole);
    positions.set(path, positionAt);
    const { line } = positionAt(start);
    const place = path === SKILL_FILE ? { line } : { path, line };
    const target = targets.get(`${path}:${line}`) ?? { ...place, kind, text, commands: [], files: [] };
    targets.set(`${path}:${line}`, target);
    return target;
  };
  const mentions = resourceStepsOf(parsed).filter(
    ({ found, form }) => found?.kind === 'file' && form !== 'field' && !/^(?:\.\.\/|skill\.md$)/i.test(found.path),
  );
  const steps = commandStepsOf(parsed).filter((each) => isToBeRun(each, parsed));
  const spelledOut = new Set(steps.filter((step) => !isLoneWord(step)).map(({ program }) => program.value));
  for (const step of steps) {
    if (isLoneWord(step) && spelledOut.has(step.program.value)) continue;
    const command = commandOf(step, parsed);
    const { program } = command.signature;
    // `cat references/a.md` is as well done with a tool that reads files.
    const isRead =
      INSPECTS.test(program) &&
      mentions.some((at) => at.file === step.file && step.start <= at.start && at.start < step.end);
    if (isRead || !isDistinctive(command.signature)) continue;
    const target = targetAt(step.file, step, 'command', step.line.text.trim().replace(/\s+/g, ' '));
    const { commands } = target;
    target.isDoubtful = isLoneWord(step) && target.isDoubtful !== false;
    // What a command is piped through is no step of its own.
    if (commands.length === 0 || !INSPECTS.test(program)) commands.push(command);
  }
  for (const mention of mentions) {
    const path = mention.found?.path ?? mention.path;
    const target = targetAt(mention.file, mention, 'resource', path);
    if (target.kind === 'command' || target.files.includes(path)) continue;
    target.isDoubtful = isInBan(mention, parsed) && target.isDoubtful !== false;
    target.files.push(path);
    target.text = target.files.join(', ');
  }
  return [...targets.values()].sort((a, b) => (a.path ?? '').localeCompare(b.path ?? '') || a.line - b.line);
}

/** As its author would call it: `total.py`, `git push`. */
export function nameOf({ program }: Signature, subcommands: string[]): string {
  return [posix.basename(program), ...subcommands].join(' ');
}
