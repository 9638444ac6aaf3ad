import { posix } from 'node:path';
import type { Fix } from '../../finding';
import { once } from '../../instructions/once';
import { nearest } from '../../nearest';
import { type Anchors, anchorsOfFile, anchorsOfText } from '../../resources/anchors';
import { cues } from '../../resources/cues';
import { expectationOf, mayBeOwn } from '../../resources/expectation';
import type { Located } from '../../resources/locate';
import { asLinkTarget, type PathMention, pathMentions } from '../../resources/mentions';
import { type Anchor, hasExtension } from '../../resources/path-tokens';
import { type Role, roleOf } from '../../resources/role';
import { nearestFile } from '../../resources/suggestion';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { withBody } from '../example';

const COLUMNS = { 'references/columns.md': '# Columns\n' };
/** What some system refuses in a file's name, or takes for a drive or the root. */
const UNPORTABLE = /^\/|[\p{Cc}:"|?]/u;
/** Far past any real skill, and it bounds the work on a generated one. */
const MOST_JUDGED = 400;

export const brokenPath: Rule = {
  id: 'broken-path',
  severity: 'error',
  loss: { dimension: 'resources', points: 1 },
  docs: {
    what: "The skill sends the agent to a file that it does not ship, in a link, in prose, in a command or after a variable such as `${CLAUDE_SKILL_DIR}` or `{baseDir}`; or the path has the wrong letter case or backslashes; or a link's heading is not there. Outputs, examples, placeholders and files of the user's project or of another skill are left alone.",
    why: 'The agent fails to open the file, and goes on without it or makes its contents up. It is a warning where the file might not be meant to ship with the skill.',
    basis: 'specification',
    bad: withBody('See `references/column.md` for the columns.', COLUMNS),
    good: withBody('See `references/columns.md` for the columns.', COLUMNS),
  },
  check(context) {
    const mentions = pathMentions(context);
    const absent = mentions
      .filter((mention) => !mention.found && mayBeOwn(mention, context.skill.files))
      .slice(0, MOST_JUDGED);
    const role = once((mention: PathMention): Role => roleOf(mention, context.skill.text));
    const paths = new Set(absent.map(({ path }) => path));
    // The sieve drops a bare name, which may yet be where the text says that the file is made.
    const made = new Set(
      mentions
        .filter(({ path }) => paths.has(path))
        .slice(0, MOST_JUDGED * 2)
        .filter((mention) => role(mention) === 'written')
        .map(({ path }) => path),
    );
    const missing = new Set<string>();
    const ofAbsent = absent.flatMap((mention): Report[] => {
      const expectation = made.has(mention.path) ? undefined : expectationOf(mention, role(mention), context);
      if (!expectation) return [];
      // One absent file costs once, however often it is named.
      const loss = { dimension: 'resources', points: missing.has(mention.path) ? 0 : 1 } as const;
      missing.add(mention.path);
      return [{ ...absentFile(mention, context), severity: expectation === 'certain' ? 'error' : 'warning', loss }];
    });
    let ownAnchors: Anchors | undefined;
    const anchors = (): Anchors => {
      ownAnchors ??= anchorsOfText(context.skill.text);
      return ownAnchors;
    };
    const ofFound = mentions.flatMap((mention) => {
      const { found, anchor } = mention;
      return (
        (found && (misspelt(mention, found, context) ?? (anchor && deadAnchor(mention, anchor, anchors, context)))) ??
        []
      );
    });
    return [...ofAbsent, ...ofFound];
  },
};

/** A path as it must be written in the place of a mention. */
function spelt(path: string, { form, written }: PathMention): string {
  const lead = written.startsWith('./') ? './' : '';
  return (
    lead + (form === 'link' ? asLinkTarget(path) : path) + (written.endsWith('/') && !hasExtension(path) ? '/' : '')
  );
}

function absentFile(mention: PathMention, { skill, eol, t }: RuleContext): Report {
  const { start, end, path, form } = mention;
  const isInside = !path.startsWith('../');
  const near = isInside ? nearestFile(path, skill.files) : undefined;
  const what = isInside
    ? t(
        `${shown(path)} is not in this skill, so the agent will fail to open it.`,
        `此技能中没有 ${shown(path)}，智能体将无法打开它。`,
      )
    : t(
        `There is no ${shown(path)} beside this skill, so the agent will fail to open it.`,
        `此技能之外找不到 ${shown(path)}，智能体将无法打开它。`,
      );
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
    return [
      ...(near ? [replacing(mention, spelt(near, mention), t(`Change to ${near}`, `改为 ${near}`), false)] : []),
      ...(isInside && hasExtension(path) && !UNPORTABLE.test(path) ? [create] : []),
    ];
  };
  return { start, end, message: what + wayOut, builtIn: form === 'link', fixes };
}

/** A path that works on the author's system and not on others. */
function misspelt(mention: PathMention, found: Located, { skill, t }: RuleContext): Report | undefined {
  const { start, end, written, form, block } = mention;
  const isForWindows =
    /\.(?:ps1|bat|cmd|exe)$/.test(written) || /^(?:powershell|pwsh|ps1|cmd|bat|batch)$/.test(block?.language ?? '');
  const hasBackslash = /\\[^_()*[\]]/.test(written) && !isForWindows && form !== 'block';
  if (found.exact && !hasBackslash) return undefined;
  const isBare = !written.includes('/') && !mention.variable && form !== 'link';
  const role = roleOf(mention, skill.text);
  const isOther = role === 'written' || (isBare && (cues.commonFile.test(written) || role === 'incidental'));
  if (isOther && !hasBackslash) return undefined;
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
    replacing(mention, spelt(found.path, mention), t(`Change to ${found.path}`, `改为 ${found.path}`), true),
  ];
  return { start, end, message, fixes, severity: found.exact ? 'warning' : 'error' };
}

function deadAnchor(
  mention: PathMention,
  anchor: Anchor,
  own: () => Anchors,
  { skill, t }: RuleContext,
): Report | undefined {
  if (mention.form === 'block' || cues.placeholder.test(anchor.name)) return undefined;
  const target = !mention.written || mention.path === 'SKILL.md' ? own() : anchorsOfFile(mention.path, skill.files);
  if (!target || target.has(anchor.name)) return undefined;
  const file = shown(mention.written ? mention.path : 'SKILL.md');
  const heading = shown(`#${anchor.name}`);
  const fixes = (): Fix[] => {
    const near = nearest(anchor.name.toLowerCase(), target.names, Math.ceil(anchor.name.length / 2));
    return near ? [replacing(anchor, near, t(`Change to #${near}`, `改为 #${near}`), false)] : [];
  };
  const message = t(
    `${file} has no heading ${heading}, so the agent will not find that part. Link to one that is there.`,
    `${file} 中没有标题 ${heading}，智能体找不到那一部分。请链接到已有的标题。`,
  );
  return { start: mention.start, end: anchor.end, severity: 'warning', message, fixes };
}
