import { posix } from 'node:path';
import type { Fix, TextEdit } from '../../finding';
import { isInProcedure } from '../../instructions/stakes';
import type { MarkdownFile } from '../../model/markdown-files';
import { fixIn, groupedBy, placeIn, reportedAt } from '../../model/places';
import { scriptStepsOf } from '../../model/steps';
import { plural } from '../../plural';
import { locate } from '../../resources/locate';
import { asLinkTarget, startOf } from '../../resources/mentions';
import { isRun, type NamedPath } from '../../resources/named-path';
import { pluginRoot } from '../../resources/repository';
import {
  cdExceptions,
  fixedPrefixes,
  type OutsideFile,
  outsideExceptions,
  outsideFiles,
  prefixExceptions,
  type StrandedScript,
  strandedScripts,
} from '../../resources/unportable';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { Span } from '../../span';
import { withBody } from '../example';

const SCRIPT = { 'scripts/total.py': '' };
const TEXT_FILE = /\.(?:md|txt|json|ya?ml|csv)$/;

const whole = (named: NamedPath): Span => ({ start: startOf(named), end: named.end });

/** Hosts fill in their variable in SKILL.md alone. Anywhere else, the agent fills in a placeholder. */
function skillFolderIn(file: MarkdownFile, { audience }: RuleContext): string {
  const [only, other] = file.namedAt ? [] : audience.targets;
  return (!other && only?.folderVariable) || '<skill-dir>';
}

/** An agent that reads `NAME/references/x.md` in passing can tell which file is meant. A shell cannot. */
function isOnlyCited(named: NamedPath): boolean {
  const { variable = '', form, role, file } = named;
  if (
    form === 'link' ||
    (isRun(named) && /\.(?:py|sh|[cm]?[jt]s)$/.test(named.path)) ||
    (named.block && role === 'used' && variable.includes('/'))
  )
    return false;
  if (file.namedAt && /^\w[^:]*$/.test(variable)) return true;
  return !/[/\\]/.test(variable) || (variable.startsWith('skills/') && (role === 'named' || role === 'listed'));
}

function fixedPrefix(group: [NamedPath, ...NamedPath[]], context: RuleContext): Report {
  const { t } = context;
  const [first] = group;
  const { file, variable = '' } = first;
  const portable = (named: NamedPath): string => {
    const { written, form } = named;
    // A variable's value is used later, perhaps from another folder.
    const isAssigned = /=["']?$/.test(file.text.slice(Math.max(0, startOf(named) - 2), startOf(named)));
    if (!written || isAssigned) return posix.join(skillFolderIn(file, context), written);
    return form === 'link' ? posix.join(posix.relative(posix.dirname(file.path), '.'), written) : written;
  };
  const place = /(?:^|[/\\])\.[\w-]+[/\\]|^\/mnt\/skills\//.test(variable)
    ? t('works only where the skill is installed at that one place', '只在技能恰好安装于该位置时有效')
    : t("works only in the author's checkout", '只在作者自己的检出目录中有效');
  const inFile = group.filter((named) => named.file === file);
  return {
    ...reportedAt(
      file,
      whole(first),
      group.slice(1).map((named) => placeIn(named.file, whole(named))),
    ),
    severity: group.every(isOnlyCited) ? 'info' : 'warning',
    message: t(
      `${shown(variable)} ${place}, so elsewhere the agent will not find the file. Start from the skill's folder: ${shown(portable(first))}.`,
      `${shown(variable)} ${place}，在别处智能体将找不到文件。请从技能文件夹写起：${shown(portable(first))}。`,
    ),
    fixes: () => [
      fixIn(
        file,
        t("Start from the skill's folder", '改为从技能文件夹写起'),
        inFile.map((named) => ({ ...whole(named), text: portable(named) })),
      ),
    ],
  };
}

/** A loose `docs/` is as likely the user's own, and outside the steps a script that is only cited is background. */
function isNeeded(named: OutsideFile): boolean {
  const { form, found, path, role, file } = named;
  if (form === 'link' || isRun(named)) return true;
  if (!/\.(?:py|sh|[cm]?[jt]s)$/.test(path)) return !!found || !path.startsWith('docs/');
  return role === 'used' || isInProcedure(named, file.document());
}

function changing(group: OutsideFile[], pathFor: (named: OutsideFile) => string): TextEdit[] {
  return group.map((named) => {
    const { start, end, form } = named;
    return { start, end, text: form === 'link' ? asLinkTarget(pathFor(named)) : pathFor(named) };
  });
}

const copyOf = ({ path }: OutsideFile): string =>
  path.startsWith('references/') ? path : `references/${posix.basename(path)}`;

/** Copies the text files among them, where that overwrites nothing. */
function copyingIn(group: OutsideFile[], { skill: { files }, t }: RuleContext): Fix[] {
  const textOf = (named: OutsideFile): string | undefined =>
    TEXT_FILE.test(named.path) && !locate(files, copyOf(named)) ? files.read(named.target.path) : undefined;
  const copied = group.filter((named) => textOf(named) !== undefined);
  const made = groupedBy(copied, copyOf).map(
    ([named]) => ({ kind: 'create', path: copyOf(named), text: textOf(named) ?? '' }) as const,
  );
  const [first] = copied;
  if (!first) return [];
  const title =
    made.length > 1
      ? t(`Copy ${made.length} files to references/`, `把 ${made.length} 个文件复制到 references/`)
      : t(`Copy it to ${copyOf(first)}`, `复制到 ${copyOf(first)}`);
  return [{ ...fixIn(first.file, title, changing(copied, copyOf)), files: made }];
}

/** The files of one folder outside the skill. */
function leftBehind(group: [OutsideFile, ...OutsideFile[]], context: RuleContext): Report {
  const { skill, t } = context;
  const first = group.find(isNeeded) ?? group[0];
  const { file, path } = first;
  const others = group.filter((other) => other !== first).map((other) => placeIn(file, other));
  const at = { ...reportedAt(file, first, others), severity: isNeeded(first) ? 'warning' : 'info' } as const;
  const count = new Set(group.map(({ target }) => target.path)).size - 1;
  const more =
    count > 0 ? t(` The same goes for ${plural(count, 'more file')}.`, `另有 ${count} 个文件也是如此。`) : '';
  const root = pluginRoot(skill.files);
  const inPlugin = ({ target }: OutsideFile): string =>
    root && target.path.startsWith(`${root}/`) ? target.path.slice(root.length + 1) : '..';
  if (!inPlugin(first).startsWith('..')) {
    const fromPlugin = (named: OutsideFile): string => `\${CLAUDE_PLUGIN_ROOT}/${inPlugin(named)}`;
    const portable = fromPlugin(first);
    const message = t(
      `${shown(path)} counts from a folder above the skill, so the agent will not find it once the plugin is installed. Write ${shown(portable)}.`,
      `${shown(path)} 是从技能的上级文件夹写起的，插件安装后智能体将找不到它。请写成 ${shown(portable)}。`,
    );
    const title = t(`Change to ${portable}`, `改为 ${portable}`);
    return { ...at, message: message + more, fixes: () => [fixIn(file, title, changing(group, fromPlugin))] };
  }
  const message = t(
    `${shown(path)} lies outside the skill's folder, so an install of this skill alone lacks it. Move or copy it into the skill.`,
    `${shown(path)} 在技能文件夹之外，单独安装此技能时不会带上它。请把它移入或复制到技能中。`,
  );
  return { ...at, message: message + more, fixes: () => copyingIn(group, context) };
}

function afterCd(group: [StrandedScript, ...StrandedScript[]], context: RuleContext): Report {
  const { t } = context;
  const [{ file, target, script, movedBy }, ...rest] = group;
  // Outside a procedure, a later section mostly starts afresh, unless the skill's own script made the folder.
  const isMade = scriptStepsOf(context).some(
    ({ line, start }) => line.place === movedBy.line.place && start < movedBy.start,
  );
  const follows = (step: StrandedScript): boolean =>
    step.line.place.section === step.movedBy.line.place.section || isInProcedure(step, file.document());
  const folder = skillFolderIn(file, context);
  const [move, portable] = [shown(file.text.slice(movedBy.start, movedBy.end)), shown(`${folder}/${script}`)];
  return {
    ...reportedAt(file, target, [...rest.map((step) => placeIn(file, step.target)), placeIn(file, movedBy)]),
    severity: isMade || group.some(follows) ? 'warning' : 'info',
    message: t(
      `After ${move}, ${shown(target.value)} no longer leads to the skill's script, so the command will fail. Write ${portable}.`,
      `执行 ${move} 之后，${shown(target.value)} 不再指向技能的脚本，命令会失败。请写成 ${portable}。`,
    ),
    fixes: () => [
      fixIn(
        file,
        t("Start from the skill's folder", '改为从技能文件夹写起'),
        group.map((step) => ({ start: step.target.start, end: step.target.end, text: `"${folder}/${step.script}"` })),
      ),
    ],
  };
}

export const unportablePath: Rule = {
  id: 'unportable-path',
  severity: 'warning',
  loss: { dimension: 'resources', points: 0.5 },
  docs: {
    what: "A path that works only in the author's checkout, at one install place or before a `cd`, or a file outside the skill's folder that an install of the skill alone leaves behind, with one finding for each folder. A skill that serves the repository it lies in, a file of its plugin and a list of places to try are left alone. A path through the skill's name or a script outside it that is only cited is an `info`, as is a `cd` in an earlier section that is no step and runs no script of the skill.",
    why: 'The skill works for its author and fails for everyone who installs it.',
    basis: 'specification',
    bad: withBody('Run `python ~/.claude/skills/example/scripts/total.py`.', SCRIPT),
    good: withBody('Run `python scripts/total.py`.', SCRIPT),
  },
  exceptions: [...prefixExceptions, ...outsideExceptions, ...cdExceptions],
  check(context) {
    return [
      ...groupedBy(fixedPrefixes(context), ({ variable = '' }) => variable.replace(/^\.\//, '')).map((group) =>
        fixedPrefix(group, context),
      ),
      ...groupedBy(outsideFiles(context), ({ target }) => posix.dirname(target.path)).map((group) =>
        leftBehind(group, context),
      ),
      ...groupedBy(strandedScripts(context), ({ file }) => file.path).map((group) => afterCd(group, context)),
    ];
  },
};
