import { hostNames } from '../../hosts/consequence';
import type { Host } from '../../hosts/host';
import { HOSTS } from '../../hosts/profiles';
import { HOST_TOOLS, HOSTS_WITH_KNOWN_TOOLS, type HostTool } from '../../hosts/tools';
import { MAX_FINDINGS_OF_A_RULE } from '../../limits';
import { ancestry, overlapping } from '../../markdown/lookup';
import type { Report, Rule, RuleContext } from '../../rule';
import type { Span } from '../../span';
import { has } from '../../words/cues';
import { withBody } from '../example';

const TOOL_NAME = new RegExp(
  String.raw`(?<![\w./"'-])(?:${HOST_TOOLS.map(({ name }) => name).join('|')})\b(?!\.\w)`,
  'g',
);
const HAS_FALLBACK =
  /\b(?:(?:un)?available|equivalent|fall(?:s|ing)? ?back|otherwise|or similar|if you have)\b|不可用|可用[时则]|等效|否则|降级/i;
const IS_BANNED = /\b(?:never|not|don['’]t|without|instead of)\b[^.]{0,20}$|(?:不要|禁止|不得|无需).{0,8}$/i;
const NAMES_A_HOST = /\b(?:Claude Code|Codex|Gemini|OpenCode|Copilot|Cursor|VS Code)\b/;

export const hostTool: Rule = {
  id: 'host-tool',
  severity: 'warning',
  docs: {
    what: "The body tells the agent to use one host's tool, such as `AskUserQuestion` or `apply_patch`, and is meant for a host that lacks it. A tool with a fallback, or in text about a named host, is left alone. It is a note where the skill is also packaged for the tool's own host, or no host is known.",
    why: 'The agent cannot follow the step as written, so it skips it or improvises.',
    basis: 'host',
    bad: { ...withBody('The month comes from `AskUserQuestion`.'), hosts: ['codex'] },
    good: { ...withBody('The month comes from the user.'), hosts: ['codex'] },
  },
  check(context) {
    const { skill, frontmatter } = context;
    const mentions = [...skill.text.matchAll(TOOL_NAME)]
      .filter(({ index }) => index >= frontmatter.bodyStart)
      .slice(0, MAX_FINDINGS_OF_A_RULE);
    return HOST_TOOLS.flatMap((tool) => {
      const spans = mentions
        .filter(([name]) => name === tool.name)
        .map(({ index }) => ({ start: index, end: index + tool.name.length }));
      return report(tool, usesAmong(spans, context), context);
    });
  },
};

/** Whether the sentence that leads up to a tool's name has the agent look for it, and not use it. */
function isSearchedFor(before: string): boolean {
  const sentences = before.slice(-200).split(/[.。] /);
  return has('search', sentences.at(-1) ?? '');
}

/** The mentions in prose that ask for the tool. A fallback beside any one of them covers them all. */
function usesAmong(spans: Span[], { document: { text, passages } }: RuleContext): Span[] {
  const mentions = spans.flatMap((span) =>
    overlapping(passages, span).map((passage) => {
      const { start, end } = passage.row ?? passage;
      const titles = ancestry(passage.section).map(({ title }) => title);
      return { span, words: [text.slice(start, end), ...titles].join('\n'), before: text.slice(start, span.start) };
    }),
  );
  if (mentions.some(({ words }) => HAS_FALLBACK.test(words))) return [];
  return mentions
    .filter(({ words, before }) => !NAMES_A_HOST.test(words) && !IS_BANNED.test(before.slice(-40)))
    .filter(({ before }) => !isSearchedFor(before))
    .map(({ span }) => span);
}

function report({ name, owner, alsoIn }: HostTool, [first, ...related]: Span[], context: RuleContext): Report[] {
  if (!first) return [];
  const { skill, audience, t } = context;
  const { targets } = audience;
  const candidates: Host[] = targets.length > 0 ? targets : Object.values(HOSTS);
  const lacking = candidates.filter(
    ({ id }) => HOSTS_WITH_KNOWN_TOOLS.includes(id) && id !== owner && !alsoIn.includes(id),
  );
  if (lacking.length === 0) return [];
  const isShared = skill.path.includes('/.agents/skills/');
  const isCertain = audience.chosen || (targets.length > 0 ? !targets.includes(HOSTS[owner]) : isShared);
  const names = hostNames(lacking, t);
  const message = t(
    `\`${name}\` is a tool of ${HOSTS[owner].name}, so on ${names} the agent cannot follow this. Say what to do in words, or give a fallback.`,
    `\`${name}\` 是 ${HOSTS[owner].name} 的工具，在 ${names} 上智能体无法照做。请用文字说明要做什么，或给出替代做法。`,
  );
  return [{ ...first, message, related, severity: isCertain ? 'warning' : 'info' }];
}
