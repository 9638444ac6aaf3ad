import type { TextEdit } from '../../finding';
import { declaring } from '../../frontmatter/compatibility';
import { folderNameOf } from '../../frontmatter/name';
import { blank, writtenPassages } from '../../instructions/blanks';
import {
  type Command,
  commandsOf,
  downloadInWords,
  isOrdered,
  networkCallIn,
  optionalProgramIn,
  shellCommentIn,
  wordsBefore,
} from '../../instructions/commands';
import { handlesFailure } from '../../instructions/failures/handling';
import { type HomePath, homePathExceptions, homePathsOf } from '../../instructions/home-paths';
import { templateEdit } from '../../instructions/insertion';
import { isWorkflow } from '../../instructions/kind/workflow';
import { isInProcedure } from '../../instructions/stakes';
import { isUnder } from '../../instructions/surroundings';
import { type Translate, translator } from '../../language';
import { startOf } from '../../resources/mentions';
import { fixedPrefixes } from '../../resources/unportable';
import type { Report, Rule, RuleContext } from '../../rule';
import { has } from '../../words/cues';
import { installCommands, packageOf } from '../../words/programs';
import { withWorkflow } from './workflow-example';

/** What the frontmatter says of the skill. Its name declares nothing. */
function frontmatterText({ frontmatter, document }: RuleContext): string {
  const fields = frontmatter.fields.filter(({ key }) => key !== 'name');
  return fields.map(({ valueSpan }) => document.text.slice(valueSpan.start, valueSpan.end)).join('\n');
}

const install = new RegExp(String.raw`(?<![\w-])${installCommands}`);

/** An install that is a step of the work. */
function installIn(command: Command, { document }: RuleContext): ReturnType<typeof networkCallIn> {
  const match = install.exec(command.text);
  if (!match || !isInProcedure(command, document)) return undefined;
  // With no package named, it installs the project's own, which are often there already.
  const namesPackage = /^(?: -\S+)* [@\w"']/.test(command.text.slice(match.index + match[0].length));
  if (!namesPackage || has('condition', wordsBefore(command))) return undefined;
  const start = command.start + match.index;
  return { start, end: start + match[0].length, program: match[0], host: '', place: command.place };
}

/** Whether the description itself makes it plain that the skill goes online. */
function isOnlineSkill(host: string, { frontmatter }: RuleContext): boolean {
  const subject = `${frontmatter.text('name') ?? ''} ${frontmatter.text('description') ?? ''}`.toLowerCase();
  const service = host.split('.').at(-2) ?? '';
  return has('onlineSubject', subject) || (service.length > 3 && service !== 'example' && subject.includes(service));
}

function unstatedNetwork(commands: Command[], context: RuleContext): Report[] {
  const { document, t } = context;
  const callIn = (command: Command): ReturnType<typeof networkCallIn> =>
    networkCallIn(command) ?? installIn(command, context);
  const command = commands.find((candidate) => callIn(candidate) && isOrdered(candidate));
  const call = command ? callIn(command) : downloadInWords(document);
  if (!call || has('network', frontmatterText(context)) || isOnlineSkill(call.host, context)) return [];
  // A fetch among the requirements is itself the declaration.
  if (isUnder('requirement', call.place.section) && (!call.host || call.program === 'git clone')) return [];
  const named = (text: string): boolean =>
    text.includes(call.program) || (call.host !== '' && text.includes(call.host)) || has('request', text);
  const isSettled = writtenPassages(document).some(
    (passage) =>
      has('network', passage.prose) ||
      (named(passage.text) && (handlesFailure(passage) || isUnder('requirement', passage.section))) ||
      ((passage === call.place || passage.previous === call.place) && handlesFailure(passage)),
  );
  if (isSettled || command?.text.includes('||')) return [];
  const host = (say: Translate): string => call.host || say('a package registry', '软件包仓库');
  const write = translator(context.language);
  const message = t(
    `This step needs to reach ${host(t)}, and many agents run with no network. Declare the need, or say how to go on without it.`,
    `这一步需要访问 ${host(t)}，而许多智能体运行时没有网络。请声明这一依赖，或写明没有网络时怎么办。`,
  );
  const need = write(`Needs network access to ${host(write)}.`, `需要联网访问 ${host(write)}。`);
  // A clone is mostly how a tool is installed, once and by its user.
  const isFetch = call.host !== '' && call.program !== 'git clone';
  const severity = isFetch || call.place.item?.list.ordered ? 'warning' : 'info';
  return [{ start: call.start, end: call.end, message, severity, fixes: () => declaring(need, context) }];
}

function isDeclared(program: string, context: RuleContext): boolean {
  const { document } = context;
  const name = new RegExp(`\\b(?:${program}|${packageOf[program] ?? program})\\b`, 'i');
  const probe = new RegExp(
    String.raw`(?:install|which|command -v)\b.{0,100}${name.source}|\b${program} (?:--?version|auth)`,
  );
  if (name.test(frontmatterText(context)) || commandsOf(document).some(({ text }) => probe.test(text))) return true;
  const remarks = document.codeBlocks.flatMap(({ lines }) => lines.map(({ text }) => shellCommentIn(text)));
  if (remarks.some((remark) => name.test(remark) && has('requirement', remark))) return true;
  return writtenPassages(document).some((passage) => {
    if (!name.test(passage.text)) return false;
    const leadIn = passage.item?.list.leadIn?.prose ?? '';
    const isRequirement = has('requirement', `${leadIn} ${passage.prose}`) || isUnder('requirement', passage.section);
    return isRequirement || passage.kind === 'heading' || handlesFailure(passage);
  });
}

function unstatedPrograms(commands: Command[], context: RuleContext): Report[] {
  const { t } = context;
  const seen = new Set<string>();
  return commands.flatMap((command): Report[] => {
    const { program, start, end } = optionalProgramIn(command) ?? {};
    if (!program || start === undefined || end === undefined || seen.has(program) || !isOrdered(command)) return [];
    seen.add(program);
    if (isDeclared(program, context)) return [];
    const message = t(
      `This step needs \`${program}\`, which many machines lack. Declare it, or say how to go on without it.`,
      `这一步需要 \`${program}\`，而许多机器上没有它。请声明这一依赖，或写明没有它时怎么办。`,
    );
    const need = translator(context.language)(`Needs ${program}.`, `需要 ${program}。`);
    const loss = { dimension: 'workflow', points: 1 } as const;
    return [{ start, end, message, severity: 'info', loss, fixes: () => declaring(need, context) }];
  });
}

/** `~` would only hide the fault: the rest of the path is still where one person keeps things. */
function portableEdit({ start, end, rest }: HomePath, { skill, language }: RuleContext): TextEdit {
  const ownFolder = `/${folderNameOf(skill)}/`;
  const at = rest.replaceAll('\\', '/').lastIndexOf(ownFolder);
  if (at >= 0 && at + ownFolder.length < rest.length) return { start, end: end + at + ownFolder.length, text: '' };
  const folder = blank(translator(language)('the folder, as the user names it', '由用户指定的目录'), language);
  return templateEdit({ start, end: end + rest.search(/[\\/]+[^\\/]*$/) }, folder);
}

/** Blocks in these languages mostly show what some program reads or prints. */
const DATA = /^(?:jsonc?|text|txt|log|csv|xml)$/;

function personalPaths(context: RuleContext): Report[] {
  const { document, t } = context;
  // A way to the skill's own file is reported as `unportable-path`, which knows what to write instead.
  const paths = homePathsOf(document).filter(
    ({ start }) => !fixedPrefixes(context).some((named) => !named.file.namedAt && startOf(named) === start),
  );
  const firsts = paths.filter((path) => path === paths.find(({ home }) => home === path.home));
  return firsts.map(({ start, end, home }) => {
    const message = t(
      `\`${home}\` is one person's home folder, so this fails on any other machine. Give the path from the skill's or the project's folder, or have the user name it.`,
      `\`${home}\` 是某个人的主目录，换一台机器就会失败。请改用相对于技能或项目目录的路径，或让用户指定。`,
    );
    const edits = (): TextEdit[] =>
      paths.filter((path) => path.home === home).map((path) => portableEdit(path, context));
    const title = t('Take the home folder out of the path', '从路径中去掉主目录');
    const isSample = paths.every(
      (path) => path.home !== home || ('language' in path.place && DATA.test(path.place.language)),
    );
    const severity = isSample ? 'info' : 'warning';
    return { start, end, message, severity, fixes: () => [{ title, safe: false, edits: edits() }] };
  });
}

export const unstatedAssumption: Rule = {
  id: 'unstated-assumption',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: "A step that needs the network, a program that most machines lack (as info), or one person's home folder, where the skill neither declares the need nor has a way on without it. A step that installs packages needs the network. A skill whose description is about an online service has declared that.",
    why: "The skill works on its author's machine and fails in a sandbox, in CI or for a colleague, and the agent cannot tell why.",
    basis: 'judgement',
    bad: withWorkflow({
      steps: '1. Fetch the rates with `curl https://rates.example.com/latest`.\n2. Check the total.',
    }),
    good: withWorkflow({
      steps: '1. Fetch the rates with `curl https://rates.example.com/latest`.\n2. Check the total.',
      failures: 'If there is no network, ask the user for the rates.',
    }),
  },
  exceptions: homePathExceptions,
  check(context) {
    if (!isWorkflow(context)) return personalPaths(context);
    const commands = commandsOf(context.document);
    return [...unstatedNetwork(commands, context), ...unstatedPrograms(commands, context), ...personalPaths(context)];
  },
};
