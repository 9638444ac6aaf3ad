import { posix } from 'node:path';
import { type Fix, highestSeverity, type TextEdit } from '../../finding';
import type { MarkdownFile } from '../../model/markdown-files';
import { fixIn, groupedBy, placeIn, reportedAt } from '../../model/places';
import { nearest } from '../../nearest';
import { perSkill } from '../../parsed-skill';
import { plural } from '../../plural';
import { fileExceptions, mentionExceptions } from '../../resources/absences';
import { anchorsOfFile, anchorsOfText } from '../../resources/anchors';
import { cues } from '../../resources/cues';
import { type MissingFile, missingFilesOf } from '../../resources/expectation';
import { absentPart } from '../../resources/locate';
import { asLinkTarget, asModule, type PathMention, pathMentions } from '../../resources/mentions';
import { type Anchor, hasExtension } from '../../resources/path-tokens';
import { roleOf, wordingExceptions } from '../../resources/role';
import { deadPointers, pointerExceptions, type SectionPointer } from '../../resources/section-pointers';
import { fileMeant } from '../../resources/suggestion';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { withoutSuppressed } from '../../suppression';
import { replacing } from '../../text-edits';
import { withBody } from '../example';

const COLUMNS = { 'references/columns.md': '# Columns\n' };
/** What some system refuses in a file's name, or takes for a drive or the root. */
const UNPORTABLE = /^\/|[\p{Cc}:"|?]/u;

export const brokenPath: Rule = {
  id: 'broken-path',
  severity: 'error',
  loss: { dimension: 'resources', points: 1 },
  docs: {
    what: "The skill sends the agent to a file that it does not ship, in a link, in prose, in a command, in a tree of its files, in `license` or after a variable such as `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`; or the path has the wrong letter case or backslashes; or a heading that it points to is not there. Commands and pointers in the skill's other Markdown files count too, and one file gives one finding. Outputs, examples, placeholders, optional and git-ignored files, and files of the user's project or of another skill are left alone.",
    why: "The agent fails to open the file, and goes on without it or makes its contents up. It is an error where the file can only be the skill's, a warning where it likely is, and an `info` where the path may be a sample, or a heading starts with the words of the anchor.",
    basis: 'specification',
    bad: withBody('See `references/column.md` for the columns.', COLUMNS),
    good: withBody('See `references/columns.md` for the columns.', COLUMNS),
  },
  exceptions: [...wordingExceptions, ...fileExceptions, ...mentionExceptions, ...pointerExceptions],
  check(context) {
    const mentions = pathMentions(context);
    const misspellings = unsuppressed(
      mentions.filter((mention) => isMisspelt(mention, context)),
      context,
    );
    return [
      ...groupedBy(unsuppressed(missingFilesOf(context), context), (missing) => causeOf(missing, context)).map(
        (group) => absentFile(group, context),
      ),
      ...groupedBy(misspellings, ({ path }) => path).map((group) => misspelt(group, context)),
      ...mentions.flatMap(
        (mention) => (mention.found?.exact && mention.anchor && deadAnchor(mention, mention.anchor, context)) || [],
      ),
      ...groupedBy(deadPointers(context), ({ name }) => name).map((group) => deadPointer(group, context)),
    ];
  },
};

/** A comment silences its own place, and not the others that would share its finding. */
function unsuppressed<T extends Span & { file?: MarkdownFile }>(places: T[], context: RuleContext): T[] {
  const shownAt = places.map((place) => ({ ...spanOf(place.file?.namedAt ?? place), rule: brokenPath.id, place }));
  return places.length > 0 ? withoutSuppressed(shownAt, context).map(({ place }) => place) : [];
}

const spanOf = ({ start, end }: Span): Span => ({ start, end });

/** Makes a mention name a path of the skill, in the way that it is written. */
function editTo(path: string, mention: PathMention): TextEdit {
  const { form, written, base, isModule } = mention;
  const relative = path.startsWith(`${base}/`) ? path.slice(base.length + 1) : path;
  if (isModule) return { ...spanOf(mention), text: asModule(relative) };
  const lead = written.startsWith('./') ? './' : '';
  const slash = written.endsWith('/') && !hasExtension(path) ? '/' : '';
  return { ...spanOf(mention), text: lead + (form === 'link' ? asLinkTarget(relative) : relative) + slash };
}

/** The files of one absent or renamed folder are one fault, and so are the paths that a move of the skill has broken. */
function causeOf(missing: MissingFile, { skill }: RuleContext): string {
  const { path } = missing;
  const meant = fileMeant(missing);
  if (meant && path.startsWith('../')) return '..';
  const hasMoved = meant && posix.basename(meant) === posix.basename(path);
  return hasMoved ? `${posix.dirname(path)} ${posix.dirname(meant)}` : (absentPart(path, skill.files) ?? path);
}

function absentFile(group: [MissingFile, ...MissingFile[]], { eol, t }: RuleContext): Report {
  const [first, ...rest] = group;
  const { path, file, variable, written } = first;
  const isInside = !path.startsWith('../');
  const near = fileMeant(first);
  const others = new Set(group.map((each) => each.path)).size - 1;
  const more = t(` The same goes for ${plural(others, 'more path')}.`, `另有 ${others} 个路径也是如此。`);
  const name = shown(isInside ? path : written);
  const [en, zh] = variable?.includes('PLUGIN_ROOT')
    ? ['in this plugin', '此插件中']
    : isInside
      ? ['in this skill', '此技能中']
      : ['beside this skill', '此技能之外'];
  const what = t(`${name} is not ${en}, so the agent will fail to open it.`, `${zh}没有 ${name}，智能体将无法打开它。`);
  const wayOut = near
    ? t(` Did you mean ${shown(near)}?`, `是否指 ${shown(near)}？`)
    : t(' Add the file or correct the path.', '请添加该文件或修正路径。');
  const fixes = (): Fix[] => {
    const text = path.endsWith('.md') ? `# ${posix.parse(path).name}${eol}` : '';
    const create: Fix = {
      title: t(`Create ${path}`, `创建 ${path}`),
      safe: false,
      edits: [],
      files: [{ kind: 'create', path, text }],
    };
    const edits = group.flatMap((other) => {
      const meant = other.file === file && fileMeant(other);
      return meant ? editTo(meant, other) : [];
    });
    return [
      ...(near ? [fixIn(file, t(`Change to ${near}`, `改为 ${near}`), edits)] : []),
      ...(isInside && hasExtension(path) && !UNPORTABLE.test(path) ? [create] : []),
    ];
  };
  return {
    ...reportedAt(
      file,
      first,
      rest.map((other) => placeIn(other.file, other)),
    ),
    message: what + wayOut + (others > 0 ? more : ''),
    severity: highestSeverity(group),
    builtIn: group.every(({ form }) => form === 'link'),
    fixes,
  };
}

/** A path that works on the author's system and not on others. */
function isMisspelt(mention: PathMention, { skill }: RuleContext): boolean {
  const { written, form, block, found, variable, base } = mention;
  if (!found) return false;
  const isForWindows = /\.(?:ps1|bat|cmd|exe)$/.test(written) || /^[A-Z]:|^%/.test(variable ?? '');
  if (/\\[^_()*[\]]/.test(written) && !isForWindows && !block) return true;
  if (found.exact) return false;
  const isBare = !written.includes('/') && !variable && form !== 'link';
  const role = roleOf(mention, skill.text);
  const isOtherFile =
    cues.commonFile.test(written) || base !== '.' || !['looked-up', 'used', 'listed', 'named'].includes(role);
  return role !== 'written' && !(isBare && isOtherFile);
}

function misspelt(group: [PathMention, ...PathMention[]], { skill, t }: RuleContext): Report {
  const [first, ...rest] = group;
  const { written, found = { path: written, exact: true } } = first;
  const message = found.exact
    ? t(
        `${shown(written)} has backslashes, which work only on Windows. Write ${shown(found.path)}.`,
        `${shown(written)} 使用了反斜杠，只在 Windows 上有效。请写成 ${shown(found.path)}。`,
      )
    : t(
        `${shown(written)} has the wrong letter case, so the agent will fail to open it on Linux. Write ${shown(found.path)}.`,
        `${shown(written)} 的大小写不对，在 Linux 上智能体将无法打开它。请写成 ${shown(found.path)}。`,
      );
  const fixes = (): Fix[] => [
    {
      title: t(`Change to ${found.path}`, `改为 ${found.path}`),
      safe: true,
      edits: group.map((each) => editTo(found.path, each)),
    },
  ];
  const isCertain = !found.exact && group.some((each) => roleOf(each, skill.text) !== 'incidental');
  return { ...spanOf(first), related: rest.map(spanOf), message, fixes, severity: isCertain ? 'error' : 'warning' };
}

function deadPointer([first, ...rest]: [SectionPointer, ...SectionPointer[]], { document, t }: RuleContext): Report {
  const titles = document.sections.map(({ title }) => title);
  const fixes = (): Fix[] => {
    const near = nearest(first.name, titles, Math.floor(first.name.length / 2));
    return near ? [replacing(first, near, t(`Change to ${near}`, `改为 ${near}`), false)] : [];
  };
  const message = t(
    `There is no section ${shown(first.name)}, so the agent will not find that part. Add it, or name one that is there.`,
    `没有名为 ${shown(first.name)} 的章节，智能体找不到那一部分。请补上它，或改为已有的章节。`,
  );
  return { ...spanOf(first), related: rest.map(spanOf), severity: 'warning', message, fixes };
}

const ownAnchors = perSkill(({ skill }) => anchorsOfText(skill.text));

function deadAnchor(mention: PathMention, anchor: Anchor, context: RuleContext): Report | undefined {
  const { skill, t } = context;
  if (mention.form === 'block' || cues.placeholder.test(anchor.name)) return undefined;
  const target =
    !mention.written || mention.path === 'SKILL.md' ? ownAnchors(context) : anchorsOfFile(mention.path, skill.files);
  if (!target || target.has(anchor.name)) return undefined;
  const file = shown(mention.written ? mention.path : 'SKILL.md');
  const heading = shown(`#${anchor.name}`);
  const fixes = (): Fix[] => {
    const near = nearest(anchor.name.toLowerCase(), target.names, Math.floor(anchor.name.length / 2));
    return near ? [replacing(anchor, near, t(`Change to #${near}`, `改为 #${near}`), false)] : [];
  };
  const message = t(
    `${file} has no heading ${heading}, so the agent will not find that part. Link to one that is there.`,
    `${file} 中没有标题 ${heading}，智能体找不到那一部分。请链接到已有的标题。`,
  );
  return {
    start: mention.start,
    end: anchor.end,
    severity: target.starts(anchor.name) ? 'info' : 'warning',
    message,
    fixes,
  };
}
