import type { Host, LoadFault } from '../rubric/hosts/host';
import { HOSTS } from '../rubric/hosts/profiles';
import { translator } from '../rubric/language';
import type { Example, Rule } from '../rubric/rule';
import { DESCRIPTION, exampleNotes, NAME, visibleLines } from '../rubric/rules/example';
import { libraryRules } from '../rubric/rules/library-rules';
import { guards, rules } from '../rubric/rules/registry';
import { dimensionName } from '../rubric/score';

type Entry = Omit<Rule, 'check'>;

const BASIS = {
  specification: 'the specification',
  host: "a host's behaviour",
  study: 'a published study',
  judgement: 'judgement',
};
const USUAL_FRONTMATTER = `---\n${NAME}\n${DESCRIPTION}\n---\n\n`;

const INTRODUCTION = `<!-- Written by \`npm run docs\` from rubric/rules/. -->

# Rules

An **error** means that the skill will not load or will break; a **warning** or **info** is advice. Each entry gives
the usual level, what a finding costs where that is fixed, and what the rule rests on. A fault of loading is an
error only where a [host that the skill is checked for](hosts.md) fails on it. A template, fixture or page
inside another skill's folder, such as \`assets/starter/SKILL.md\` or \`references/skill.md\`, gets only \`info\` findings.

## Turning a rule off

For a project, set its level (\`error\`, \`warning\`, \`info\` or \`off\`) in \`skillgauge.json\`:

\`\`\`json
{ "rules": { "long-body": "warning", "unmentioned-file": "off" } }
\`\`\`

In one skill, use a comment; a quick-fix inserts it. With no rule named, it covers all. In the frontmatter, write it as
\`# skillgauge-…\` on a line of its own. A finding that is turned off costs no points.

| Comment | Covers |
|---|---|
| \`<!-- skillgauge-disable-line broken-path -- made at install -->\` | Its own line. A reason may follow \` -- \`. |
| \`<!-- skillgauge-disable-next-line broken-path, vague-wording -->\` | The next line, code block or field. |
| \`<!-- skillgauge-disable broken-path -->\` | All up to \`<!-- skillgauge-enable -->\`. |
| \`<!-- skillgauge-disable-file long-body -->\` | The whole file. |

## All rules`;

const LIBRARY_INTRODUCTION = `## Rules about several skills

[\`skillgauge library\`](library.md#findings) and the Skills view report these. The first two also show as you type, and in \`skillgauge lint\`.`;

const row = (...cells: string[]): string => `| ${cells.join(' | ')} |`;
const table = (header: string[], rows: string[][]): string =>
  [row(...header), `|${'---|'.repeat(header.length)}`, ...rows.map((cells) => row(...cells))].join('\n');
const code = (items: readonly string[]): string => items.map((item) => `\`${item}\``).join(', ');

function fenced(text: string): string {
  const fence = text.includes('```') ? '````' : '```';
  return [`${fence}markdown`, ...visibleLines(text), fence].join('\n');
}

function example(label: string, sample: Example, showsFrontmatter: boolean): string {
  const body = showsFrontmatter ? sample.text : sample.text.replace(USUAL_FRONTMATTER, '');
  return `${[label, ...exampleNotes(sample)].join(', ')}:\n\n${fenced(body)}`;
}

function costOf({ loss }: Entry): string {
  return loss ? ` Points lost: ${loss.points}, in ${dimensionName(loss.dimension, translator('en'))}.` : '';
}

function entry(rule: Entry): string {
  const { what, why, basis, bad, good } = rule.docs;
  const showsFrontmatter = !bad.text.startsWith(USUAL_FRONTMATTER) || bad.fileName !== undefined;
  return [
    `### ${rule.id}`,
    what,
    why,
    `Level: ${rule.severity}.${costOf(rule)} Rests on ${BASIS[basis]}.`,
    example('Reported', bad, showsFrontmatter),
    example('Fine', good, showsFrontmatter),
  ].join('\n\n');
}

export function rulesPage(): string {
  const all: Entry[] = [...guards, ...rules];
  const index = table(
    ['Rule', 'Level', 'Rests on'],
    all.map(({ id, severity, docs }) => [`[${id}](#${id})`, severity, BASIS[docs.basis]]),
  );
  const ofLibrary = libraryRules.map(({ id, severity, what, why }) =>
    [`### ${id}`, what, why, `Level: ${severity}.`].join('\n\n'),
  );
  return `${[INTRODUCTION, index, ...all.map(entry), LIBRARY_INTRODUCTION, ...ofLibrary].join('\n\n')}\n`;
}

const FAULTS: Record<LoadFault, string> = {
  'file-name': 'File named `skill.md`',
  'byte-order-mark': 'Byte-order mark',
  'carriage-returns': 'Lines end in CR alone',
  'no-frontmatter': 'No frontmatter, anything above it, or never closed',
  'indented-fence': 'Space before the first `---`',
  'indented-closing-fence': 'Space before the closing `---`',
  'long-closing-fence': 'Closed with `----`',
  'fence-language': 'Opened with `---yaml` or `---js`',
  'early-dashes': '`---` in a quoted value, or above the description',
  'invalid-yaml': 'Other invalid YAML, such as unmatched quotes',
  'unquoted-colon': '`: ` in an unquoted value of one line',
  'nested-colon': 'The same, inside a map',
  'final-colon': 'Unquoted value ends in `:`',
  'leading-symbol': 'Value such as `[file] [format]` or `@name`',
  'leading-star': 'Value starts with `*`, `%` or `>`',
  'tab-indent': 'Indented with a tab',
  'unindented-wrap': 'Quotes or brackets go on in a line that is not indented',
  'control-character': 'Control character in the frontmatter',
  'duplicate-key': '`name`, `description` or `metadata` twice',
  'duplicate-optional-key': 'Another key twice',
  'unknown-field': "A field beyond the specification's six",
  'no-name': 'No name',
  'name-not-text': 'Name read as a number',
  'name-characters': 'Capitals, spaces or symbols in the name',
  'name-not-ascii': 'Name in another script',
  'long-name': 'Name over 64 characters',
  'name-differs': "Name differs from the folder's",
  'no-description': 'No description',
  'description-not-text': 'Description read as a list or map',
  'long-description': 'Description over 1,024 characters',
  'angle-brackets': '`<` or `>` in the description',
  'long-compatibility': '`compatibility` over 500 characters',
  'metadata-not-map': '`metadata` is not a map',
};

export function hostTables(): string {
  const hosts = Object.values(HOSTS);
  const ids = (keep: (host: Host) => boolean | undefined): string =>
    hosts
      .filter(keep)
      .map(({ id }) => id)
      .join(', ');
  const profiles = table(
    ['Id', 'Host', 'Project folders', 'Under the home folder', 'Cuts a description at', 'Its own fields'],
    hosts.map((host) => [
      code([host.id]),
      host.name,
      code(host.projectFolders),
      code(host.userFolders),
      String(host.listing?.descriptionCharacters ?? ''),
      code(host.fields),
    ]),
  );
  const faults = table(
    ['Fault', 'Dropped or refused by', 'Listed without its description by'],
    Object.entries(FAULTS).map(([fault, words]) => [
      words,
      ids(({ drops }) => drops.includes(fault as LoadFault)),
      ids(({ blindTo }) => blindTo?.includes(fault as LoadFault)),
    ]),
  );
  return `\n## Profiles\n\n${profiles}\n\n## What each host fails on\n\n${faults}\n\n`;
}
