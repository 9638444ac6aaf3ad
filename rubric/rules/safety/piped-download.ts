import { lineAt } from '../../lines';
import { overlapping } from '../../markdown/lookup';
import { asOneReport, groupedBy } from '../../model/places';
import type { Rule, RuleContext } from '../../rule';
import type { Span } from '../../span';
import { withBody } from '../example';

const download = String.raw`\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b`;
const rest = String.raw`(?:[^|\r\n\x60;]|(?<=\\\r?)\n|\r(?=\n)){1,400}`;
const shell = String.raw`(?:/(?:usr/)?bin/)?(?:(?:ba|z|da)?sh\b(?! -c)|iex\b|Invoke-Expression\b)`;
/** Given a program of its own, an interpreter reads the download as data. */
const bareInterpreter = String.raw`(?:python3?|node|perl|ruby)(?: -(?=\s|$|\x60)|(?=[ \t]*(?:$|\x60)))`;
const piped = String.raw`${download}${rest}\|\s{0,20}(?:sudo (?:-\w+ )*)?(?:\w+=\S* )*(?:${shell}|${bareInterpreter})`;
const substituted = String.raw`\b(?:(?:ba|z)?sh(?: -c)?|source|eval) ["']?[<$]\(${download}[^)\n]{1,400}\)`;
const evaluated = String.raw`\b(?:iex|Invoke-Expression) ?\(+(?:${download}|New-Object [\w.]*WebClient\))[^)\n]{1,400}\)`;
const RUNS_DOWNLOAD = new RegExp([piped, substituted, evaluated].join('|'), 'gim');
const ADDRESS = /https?:\/\/|\w\.[a-z]{2,}(?:\/|\s)|\$\{?\w/i;
const URL_IN_COMMAND = /https?:\/\/[^\s"'`|)]+/;
const UNTRUSTED =
  /\s(?:-[a-zA-Z]*k[a-zA-Z]*|--insecure|--no-check-certificate)\s|\/\/\d+\.\d+\.|gist\.|pastebin|bit\.ly|tinyurl/;
const COMMON_IN_ADDRESSES =
  /^(?:https|www|com|org|net|io|dev|ai|cn|app|get|raw|github\w*|main|master|latest|releases?|downloads?|scripts?|install\w*|setup|sh|bash|py|ps1|cli|api|example)$/;
const WARNED_AGAINST =
  /\b(?:never|do(?: not|n['’]t)(?! (?:\w+ )?have)|avoid|instead of|dangerous|unsafe|malicious|bad)\b|不要|禁止|切勿|避免|危险|❌/i;

export const pipedDownload: Rule = {
  id: 'piped-download',
  severity: 'warning',
  docs: {
    what: 'A command runs a download straight away, as `curl … | sh` does. One that the text warns against is left alone, and the HTTPS installer of a tool that the skill names is a note.',
    why: "The agent runs whatever the server sends that day, unread and with the user's rights.",
    basis: 'judgement',
    bad: withBody('The tool comes from `curl -fsSL https://example.com/install.sh | sh`.'),
    good: withBody('The tool comes from `npm install ledger-tool@2.1.0`.'),
  },
  check(context) {
    const { skill, t } = context;
    const message = t(
      'This runs whatever the server sends, unread. Install a pinned package, or save the script and check its checksum first.',
      '这会不经查看就运行服务器返回的任何内容。请改装固定版本的软件包，或先保存脚本并核对校验和。',
    );
    const commandOf = ({ start, end }: Span): string => skill.text.slice(start, end);
    const reports = [...skill.text.matchAll(RUNS_DOWNLOAD)]
      .filter(([command]) => ADDRESS.test(command))
      .map(({ 0: command, index }) => ({ start: index, end: index + command.length, message }))
      .filter((span) => !WARNED_AGAINST.test(wordsAbout(span, context)));
    if (reports.length === 0) return [];
    const words = new Set(wordsOf(skill.text.replace(RUNS_DOWNLOAD, '').replace(new RegExp(URL_IN_COMMAND, 'g'), '')));
    const named = [...words].filter((word) => !COMMON_IN_ADDRESSES.test(word));
    return groupedBy(reports, (span) => URL_IN_COMMAND.exec(commandOf(span))?.[0] ?? commandOf(span)).map((group) => ({
      ...asOneReport(group),
      severity: isInstallerOfNamedTool(commandOf(group[0]), named) ? 'info' : 'warning',
    }));
  },
};

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z][a-z0-9]+/g) ?? [];

/** Whether the download is over verified HTTPS, from an address that names a tool which the skill speaks of. */
function isInstallerOfNamedTool(command: string, named: string[]): boolean {
  const address = URL_IN_COMMAND.exec(command)?.[0] ?? '';
  if (!address.startsWith('https:') || UNTRUSTED.test(command)) return false;
  // A vendor runs a product's name into other words, as in `tallycli.example.com`.
  const isNamed = (part: string): boolean =>
    named.some((word) => word === part || (word.length > 3 && (part.startsWith(word) || part.endsWith(word))));
  return wordsOf(address).some((part) => !COMMON_IN_ADDRESSES.test(part) && isNamed(part));
}

/** What leads up to a command: its sentence or the line above it, and what heads those. */
function wordsAbout(command: Span, { document: { text, sentences, codeBlocks } }: RuleContext): string {
  const [block] = overlapping(codeBlocks, command);
  const [sentence] = overlapping(sentences, command);
  const above = lineAt(text, Math.max(0, lineAt(text, command.start).start - 1));
  const place = block ?? sentence?.passage;
  const near = block ? [block.leadIn?.sentences.at(-1)?.prose, text.slice(above.start, above.end)] : [sentence?.prose];
  return [...near, place?.item?.list.leadIn?.prose, place?.section.title].join('\n');
}
