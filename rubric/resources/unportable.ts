import { type Exception, isExcepted } from '../exceptions';
import { folderNameOf } from '../frontmatter/name';
import { lineAt } from '../lines';
import { type CommandStep, type ScriptStep, scriptStepsOf } from '../model/steps';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import type { SkillFiles } from '../snapshot';
import { cues } from './cues';
import { isRepositoryRoot, joined, type Located, locate } from './locate';
import { type PathMention, pathMentions } from './mentions';
import { filesToCheck, instructsAgent, isRun, type NamedPath, namedPathsIn, wordsAround } from './named-path';
import { foldersUp, isNested, locateAbove, manifestFolder } from './repository';

const TOTAL = { 'scripts/total.py': '' };
const HOME = /^(?:~|\$\{?HOME\}?|%USERPROFILE%)[/\\]/;
/** A variable or a blank, which is filled in on each machine. */
const UNKNOWN_PLACE = /[$<{%]|^skill_|path[/_-]to|\/path\/|\byour|xxx/i;
const HOST_FOLDER = /(?:^|\/)\.[\w-]+\/skills\//;
const SHARED_FOLDER =
  /^_?(?:references?|scripts|assets|templates|shared|common|resources|prompts|guides|workflows|rules)\//;
/** Other paths that a collection of skills has, and a user's project mostly does not. */
const COLLECTION_PATH = /skills\/|^docs\/.*\.md$|^tools\//;
const PROJECT_MANIFEST =
  /^(?:package\.json|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|CMakeLists\.txt|Gemfile|.*\.slnx?)$/;
/** How far a `cd` in an earlier block is taken to reach, in characters. Past that, a new task has mostly begun. */
const CD_REACH = 1500;

/** Such a skill is for work on the repository that holds it, and is never installed anywhere else. */
const servesItsRepository = perSkill((parsed): boolean => {
  const { files, path } = parsed.skill;
  const root = foldersUp(files).at(-1) ?? '.';
  if (HOST_FOLDER.test(path)) return true;
  if (!files.list(root)?.some((entry) => PROJECT_MANIFEST.test(entry))) return false;
  const guide = files.read(joined(root, 'AGENTS.md')) ?? '';
  if (guide.includes(`${folderNameOf(parsed.skill)}/SKILL.md`)) return true;
  return pathMentions(parsed).some(({ path: named, variable }) => {
    const fromRoot = named.replace(/^(?:\.\.\/)+/, '');
    const isSource = fromRoot.includes('/') && !SHARED_FOLDER.test(fromRoot) && !/skills\/|\.md$|^\./.test(fromRoot);
    return !variable && isSource && !locate(files, fromRoot) && !!locate(files, joined(root, fromRoot));
  });
});

/** A path that reaches the skill's own file by way of one place where the skill may lie. */
function hasFixedPrefix({ variable, found }: PathMention): boolean {
  return !!found && !!variable && !UNKNOWN_PLACE.test(variable.replace(HOME, ''));
}

export const prefixExceptions: Exception<NamedPath>[] = [
  {
    name: 'a path that is only spoken of',
    example: 'It may lie in a folder such as `.claude/skills/example/scripts/total.py`.',
    files: TOTAL,
    test: ({ role, found }) =>
      role === 'incidental' || role === 'optional' || role === 'written' || found?.path === 'SKILL.md',
  },
  {
    name: 'a sample of code or settings, or a passing mention in another file',
    example: '```yaml\nrun: python tools/skills/example/scripts/total.py\n```',
    files: TOTAL,
    test: ({ block, file, role }) => (block ? !cues.shell.test(block.language) : !!file.namedAt && role === 'named'),
  },
  {
    name: 'a folder that no command works in',
    example: 'Install with `git clone URL ~/.claude/skills/example`.',
    test: (named) => {
      if (named.found?.kind !== 'folder') return false;
      const before = named.file.text.slice(lineAt(named.file.text, named.start).start, named.start).slice(-300);
      return !/(?:\bcd |\w=)["']?[^\s"']*$/.test(before);
    },
  },
  {
    name: 'one of several places that are tried',
    example: 'Run `~/.claude/skills/example/scripts/total.py` or `~/.codex/skills/example/scripts/total.py`.',
    files: TOTAL,
    test: (named) => {
      const { start, end } =
        named.block ?? named.passage?.row?.table ?? named.passage?.item?.list ?? named.passage ?? named;
      const around = named.file.text.slice(Math.max(start, named.start - 1000), Math.min(end, named.end + 1000));
      return (
        new Set(around.match(/(?:~\/|HOME\}?\/)?\.[\w-]+\/(?:skills|plugins)\/|CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)/g))
          .size > 1
      );
    },
  },
  {
    name: 'a skill for the repository that holds it',
    example: 'Edit `src/tax.ts`, then run `python skills/example/scripts/total.py`.',
    files: { ...TOTAL, '../../.git': '', '../../package.json': '', '../../src/tax.ts': '' },
    test: ({ variable = '', parsed }) => {
      const { path, files } = parsed.skill;
      const isPersonal =
        HOME.test(variable) &&
        HOST_FOLDER.test(`/${variable.replace(HOME, '')}`) &&
        !isRepositoryRoot(files, '../../..');
      const place = isPersonal ? variable.replace(HOME, '') : variable.replace(/^\.\//, '');
      return path.includes(`/${place}/`) && servesItsRepository(parsed);
    },
  },
];

export const fixedPrefixes = perSkill((parsed): NamedPath[] => {
  const own = `/${folderNameOf(parsed.skill)}/`;
  return filesToCheck(parsed, ({ text }) => text.includes(own))
    .flatMap((file) => namedPathsIn(parsed, file, hasFixedPrefix))
    .filter((named) => !isExcepted(prefixExceptions, named));
});

/** A file outside the skill's folder that the skill needs. */
export interface OutsideFile extends NamedPath {
  target: Located;
}

function outsideTarget({ found, path, variable, form }: PathMention, files: SkillFiles): Located | undefined {
  if (form === 'field' || variable?.includes('PLUGIN_ROOT')) return undefined;
  const target =
    found ??
    (!variable && (SHARED_FOLDER.test(path) || COLLECTION_PATH.test(path)) ? locateAbove(files, path) : undefined);
  return target?.kind === 'file' && target.path.startsWith('../') ? target : undefined;
}

function isInOtherSkill({ path }: Located, files: SkillFiles): boolean {
  const parts = path.split('/');
  return parts.some((part, at) => part !== '..' && files.list(parts.slice(0, at + 1).join('/'))?.includes('SKILL.md'));
}

export const outsideExceptions: Exception<OutsideFile>[] = [
  {
    name: 'a file that the agent is not sent to',
    example: 'If `../../shared/rates.md` exists, read it.',
    files: { '../../shared/rates.md': '' },
    test: ({ role, form, target, path }) =>
      !(
        role === 'used' ||
        role === 'looked-up' ||
        role === 'listed' ||
        (role === 'named' && (form === 'link' || SHARED_FOLDER.test(path.replace(/^(?:\.\.\/)+/, ''))))
      ) || cues.commonFile.test(target.path.split('/').at(-1) ?? ''),
  },
  {
    name: 'a command for those who install or maintain the skill',
    example: '## Installation\n\nRun `./scripts/convert.sh`.',
    files: { '../../scripts/convert.sh': '' },
    test: ({ block, passage, found, path }) => {
      const { section } = block ?? passage ?? {};
      const titles = `${section?.title} ${section?.parent?.isTitle ? '' : section?.parent?.title}`;
      const isInClone = block?.lines.some(({ text }) => text.includes('git clone '));
      return !found && (cues.forMaintainers.test(titles) || /skill[^/]*$/.test(path) || !!isInClone);
    },
  },
  {
    name: 'a file of a skill that is installed beside it',
    example: 'Read `../ledger/references/rates.md`.',
    files: { '../ledger/SKILL.md': '', '../ledger/references/rates.md': '' },
    test: (named) => {
      const { found, target, parsed } = named;
      return isNested(parsed.skill.files) || (isInOtherSkill(target, parsed.skill.files) && (!!found || !isRun(named)));
    },
  },
  {
    name: 'a file of the plugin, which is installed whole',
    example: 'Read `../../shared/rates.md`.',
    files: { '../../.claude-plugin/plugin.json': '', '../../shared/rates.md': '' },
    test: ({ found, parsed }) => {
      const root = manifestFolder(parsed.skill.files);
      return !!found && !!root && !found.path.startsWith(joined(root, '..'));
    },
  },
  {
    name: "the text says that it counts from the plugin's folder",
    example: 'Read `shared/rates.md`, in the plugin root.',
    files: { '../../.claude-plugin/plugin.json': '', '../../shared/rates.md': '' },
    test: (named) =>
      !!manifestFolder(named.parsed.skill.files) && !named.block && cues.pluginFolder.test(named.file.text),
  },
  {
    name: 'a file of the repository that the skill works in',
    example: 'Edit `src/tax.ts`, then run `scripts/release.sh`.',
    files: { '../../.git': '', '../../package.json': '', '../../src/tax.ts': '', '../../scripts/release.sh': '' },
    test: (named) => servesItsRepository(named.parsed) || cues.otherProject.test(wordsAround(named)),
  },
];

export function outsideFiles(parsed: ParsedSkill): OutsideFile[] {
  const { files } = parsed.skill;
  return filesToCheck(parsed, () => false)
    .flatMap((file) => namedPathsIn(parsed, file, (mention) => !!outsideTarget(mention, files)))
    .flatMap((named) => {
      const target = outsideTarget(named, files);
      return target ? [{ ...named, target }] : [];
    })
    .filter((outside) => !isExcepted(outsideExceptions, outside));
}

/** A shipped script that is run by a relative path after a `cd` has left the skill's folder. */
export type StrandedScript = ScriptStep & { movedBy: CommandStep };

const inBlocks = (...blocks: string[]): string => blocks.map((lines) => `\`\`\`sh\n${lines}\n\`\`\``).join('\n\n');

export const cdExceptions: Exception<StrandedScript & { skillName: string }>[] = [
  {
    name: "a cd that may lead to the skill's folder",
    example: inBlocks('cd path/to/the-skill\npython scripts/total.py'),
    files: TOTAL,
    test: ({ movedBy, skillName }) => {
      const to = movedBy.args.map(({ value }) => value).join(' ');
      return (
        (to.startsWith('<') && to.includes(skillName)) ||
        /skill|dirname|plugin|技能|^\.\.?(?:\/\.\.)*\/?$|OLDPWD/i.test(to)
      );
    },
  },
  {
    name: 'a cd for the commands of an earlier task',
    example: inBlocks('cd site && ls', 'python scripts/total.py'),
    files: TOTAL,
    test: ({ movedBy, line, start, file }) =>
      movedBy.line.place !== line.place &&
      (movedBy.line.text.trim().length > movedBy.end - movedBy.start ||
        start - movedBy.end > (file.namedAt ? 0 : CD_REACH)),
  },
  {
    name: 'a later command that stands by itself',
    example: inBlocks('cd site', 'python scripts/total.py /path/to/site'),
    files: TOTAL,
    test: ({ movedBy, line, targetArgs }) =>
      movedBy.line.place !== line.place &&
      ((!('lines' in line.place) && line.place.item?.list.ordered === false) ||
        targetArgs.some(({ value }) => /^[/~]/.test(value))),
  },
  {
    name: 'the script has been copied there',
    example: inBlocks('cp -r scripts site/\ncd site\npython scripts/total.py'),
    files: TOTAL,
    test: ({ file, start }) =>
      /\b(?:cp|rsync|ln|[Cc]opy) .*scripts|(?:复制|拷贝).*scripts/.test(
        file.text.slice(Math.max(0, start - 2 * CD_REACH), start),
      ),
  },
];

export function strandedScripts(parsed: ParsedSkill): StrandedScript[] {
  return scriptStepsOf(parsed)
    .filter((step): step is StrandedScript => {
      const { folder, movedBy, target, script, ordered, launch } = step;
      if (!movedBy || !ordered || launch === 'module' || joined('.', target.value) !== script) return false;
      return (
        folder.kind === 'elsewhere' ||
        (folder.kind === 'skill' &&
          movedBy.line.place === step.line.place &&
          !locate(parsed.skill.files, joined(folder.path, script)))
      );
    })
    .filter(
      (step) =>
        instructsAgent(step.file) && !isExcepted(cdExceptions, { ...step, skillName: folderNameOf(parsed.skill) }),
    );
}
