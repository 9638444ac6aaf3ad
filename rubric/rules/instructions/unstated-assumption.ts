import type { Fix } from '../../finding';
import { writtenPassages } from '../../instructions/blanks';
import {
  type Command,
  commandsOf,
  downloadInWords,
  isOrdered,
  networkCallIn,
  optionalProgramIn,
  shellCommentIn,
} from '../../instructions/commands';
import { handlesFailure } from '../../instructions/failures/handling';
import { isWorkflow } from '../../instructions/kind/workflow';
import { forbids } from '../../instructions/speech';
import { isShown, isUnder } from '../../instructions/surroundings';
import { translator } from '../../language';
import { lineAt } from '../../lines';
import { overlapping } from '../../markdown/lookup';
import type { Report, Rule, RuleContext } from '../../rule';
import { replacing } from '../../text-edits';
import { has, isOnly } from '../../words/cues';
import { packageOf } from '../../words/programs';
import { withWorkflow } from './workflow-example';

const MAX_COMPATIBILITY = 500;

/** Says it in `compatibility`, the field that the specification has for what a skill needs. */
function declaring(need: string, { frontmatter, document, eol, t }: RuleContext): Fix[] {
  const title = t('Declare it in "compatibility"', '在 compatibility 中声明');
  const { header } = frontmatter;
  const field = frontmatter.field('compatibility');
  if (!header?.close || header.language) return [];
  if (!field) {
    const lastField = frontmatter.fields.at(-1);
    const margin = lastField ? document.text.slice(lineAt(document.text, lastField.start).start, lastField.start) : '';
    const at = header.content.end;
    return [replacing({ start: at, end: at }, `${margin}compatibility: ${need}${eol}`, title, false)];
  }
  if (typeof field.value !== 'string' || field.style === 'broken') return [];
  if (field.value.length + need.length + 2 > MAX_COMPATIBILITY) return [];
  const at = field.valueSpan.end - (field.style === 'quoted' ? 1 : 0);
  const stop = /[.。;；]\s*$/.test(field.value) ? '' : '.';
  return [replacing({ start: at, end: at }, `${stop} ${need}`, title, false)];
}

/** What the header says of the skill. Its name declares nothing. */
function frontmatterText({ frontmatter, document }: RuleContext): string {
  const fields = frontmatter.fields.filter(({ key }) => key !== 'name');
  return fields.map(({ valueSpan }) => document.text.slice(valueSpan.start, valueSpan.end)).join('\n');
}

function unstatedNetwork(commands: Command[], context: RuleContext): Report[] {
  const { document, t } = context;
  const command = commands.find((candidate) => networkCallIn(candidate) && isOrdered(candidate));
  const call = command ? networkCallIn(command) : downloadInWords(document);
  if (!call || has('network', frontmatterText(context))) return [];
  const named = (text: string): boolean =>
    text.includes(call.program) || text.includes(call.host) || has('request', text);
  const isSettled = writtenPassages(document).some(
    (passage) =>
      has('network', passage.prose) ||
      (named(passage.text) && (handlesFailure(passage) || isUnder('requirement', passage.section))) ||
      ((passage === call.place || passage.previous === call.place) && handlesFailure(passage)),
  );
  if (isSettled || command?.text.includes('||')) return [];
  const message = t(
    `This step needs to reach ${call.host}, and many agents run with no network. Declare the need, or say how to go on without it.`,
    `这一步需要访问 ${call.host}，而许多智能体运行时没有网络。请声明这一依赖，或写明没有网络时怎么办。`,
  );
  const need = translator(context.language)(`Needs network access to ${call.host}.`, `需要联网访问 ${call.host}。`);
  return [{ start: call.start, end: call.end, message, fixes: () => declaring(need, context) }];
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

const homeFolder =
  /(?<![\w.~/-]|(?:GET|POST|PUT|PATCH|DELETE) )(?:(?:\/mnt\/[a-z])?\/Users\/|\/home\/|[A-Z]:[\\/]{1,2}Users[\\/]{1,2})([A-Za-z\u4e00-\u9fff][\w.\u4e00-\u9fff-]{0,40})(?=[\\/](?!\.{3}|…))/g;

function personalPaths({ document, frontmatter, t }: RuleContext): Report[] {
  const byHome = new Map<string, { start: number; end: number }[]>();
  for (const { index: start, 0: home, 1: user = '' } of document.text.matchAll(homeFolder)) {
    const span = { start, end: start + home.length };
    if (start < frontmatter.bodyStart || isOnly('anyUser', user)) continue;
    const [sentence] = overlapping(document.sentences, span);
    const place = sentence?.passage ?? overlapping(document.codeBlocks, span)[0];
    const before =
      document.text
        .slice(Math.max(start - 200, sentence?.start ?? start - 200), start)
        .split(/[\r\n]/)
        .at(-1) ?? '';
    if (!place || isShown(place) || forbids(before.trim()) || has('instance', before)) continue;
    if (byHome.has(home)) byHome.get(home)?.push(span);
    else byHome.set(home, [span]);
  }
  return [...byHome].map(([home, spans]) => ({
    start: spans[0]?.start ?? 0,
    end: spans[0]?.end ?? 0,
    message: t(
      `\`${home}\` is one person's home folder, so this fails on any other machine. Start from \`~\`, or use a relative path.`,
      `\`${home}\` 是某个人的主目录，换一台机器就会失败。请从 \`~\` 写起，或改用相对路径。`,
    ),
    fixes: () => [
      {
        title: t('Start the path from ~', '改为从 ~ 开始的路径'),
        safe: false,
        edits: spans.map((span) => ({ ...span, text: '~' })),
      },
    ],
  }));
}

export const unstatedAssumption: Rule = {
  id: 'unstated-assumption',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: "A step that needs the network, a program that most machines lack (as info), or one person's home folder, where the skill neither declares the need nor has a way on without it.",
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
  check(context) {
    if (!isWorkflow(context)) return personalPaths(context);
    const commands = commandsOf(context.document);
    return [...unstatedNetwork(commands, context), ...unstatedPrograms(commands, context), ...personalPaths(context)];
  },
};
