import type { Fix } from '../../finding';
import type { Field } from '../../frontmatter/frontmatter';
import { isPlainlyAbsent } from '../../frontmatter/misspelling';
import { folderNameOf, isValidName, MAX_NAME, nameAsYaml } from '../../frontmatter/name';
import { loadProblem } from '../../hosts/consequence';
import type { LoadFault } from '../../hosts/host';
import { HOSTS } from '../../hosts/profiles';
import { nearest } from '../../nearest';
import type { Report, Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { DESCRIPTION, SOUND, withFrontmatter } from '../example';

export const frontmatterName: Rule = {
  id: 'frontmatter-name',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: "The name is missing, is longer than 64 characters, has anything but lower-case letters, digits and single hyphens between them, differs from the folder's, or is reserved by a host that the skill is meant for.",
    why: "Some hosts refuse such a skill, and others call it by its folder, so that it has two names. It is an error only where a host that the skill is meant for refuses it or, with no host known, where an agent does, or the name is both malformed and unlike the folder's. A deliberate name that the skill's host loads, one in letters outside a to z, or one that holds or is part of a folder's, is a note, and one that only adds a prefix, such as `plugin:name`, is then left alone.",
    basis: 'specification',
    bad: withFrontmatter('name: Invoice Totals', DESCRIPTION),
    good: SOUND,
  },
  check(context) {
    const { frontmatter, t } = context;
    const field = frontmatter.field('name');
    if (!frontmatter.block || (!field && !isPlainlyAbsent('name', frontmatter))) return [];
    if (field?.style === 'broken' || field?.change) return [];
    const name = frontmatter.text('name')?.trim();
    const fixes = (): Fix[] => nameFixes(field, name ?? '', context);
    if (!field || !name) {
      const problem = nameProblem(
        'no-name',
        context,
        t('The frontmatter gives no `name`', '头部没有给出 `name`'),
        t("Add the folder's name.", '请填上文件夹的名称。'),
      );
      return [{ ...(field?.keySpan ?? frontmatter.block.open), ...problem, builtIn: true, fixes }];
    }
    const faults = faultsOf(name, context).map(([fault, what, wayOut]) => nameProblem(fault, context, what, wayOut));
    const problem = faults.find(({ severity }) => severity === 'error') ?? reserved(name, context) ?? faults[0];
    const builtIn = !/^[a-z0-9-]+$/.test(name) || name !== folderNameOf(context.skill);
    return problem ? [{ ...field.valueSpan, ...problem, builtIn, fixes }] : [];
  },
};

const MAX_FOLDERS_UP = 5;

const hasWords = (slug: string, words: string): boolean => `-${slug}-`.includes(`-${words}-`);

const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');

/** Judges a fault by the hosts that the skill is meant for, since authors shape names to suit them. */
function nameProblem(
  fault: LoadFault,
  context: RuleContext,
  what: string,
  wayOut: string,
): Pick<Report, 'severity' | 'message' | 'loss' | 'optIn'> {
  const { skill, frontmatter, audience } = context;
  const problem = loadProblem(fault, context, what, wayOut);
  if (audience.targets.some(({ drops }) => drops.includes(fault))) return problem;
  const [name, folder] = [slugOf(frontmatter.text('name') ?? ''), slugOf(folderNameOf(skill))];
  const hasHost = audience.targets.length > 0;
  const hasPrefix = name.endsWith(`-${folder}`);
  // As with `totals` and `totals-skill`, or a copy in `totals-workspace/old`.
  const folders = slugOf(skill.path.split('/').slice(-MAX_FOLDERS_UP, -1).join('/'));
  const isRelated = name !== folder && (hasWords(folders, name) || hasWords(name, folder));
  const isTypo = name !== folder && nearest(name, [folder], 2) !== undefined;
  const isRestyled = !name || name === folder;
  // An author who names things in another script means to.
  const isNotAscii = /\P{ASCII}/u.test(name + folder);
  const isDeliberate =
    hasPrefix ||
    ((isRelated || isNotAscii) && !audience.chosen) ||
    (hasHost && (isRestyled || (!audience.chosen && !isTypo)));
  const stopsAnAgent = audience.loaders.some(({ kind, drops }) => kind === 'agent' && drops.includes(fault));
  if (isDeliberate && (hasHost || !stopsAnAgent))
    return { ...problem, severity: 'info', loss: { dimension: 'frontmatter', points: 0 }, optIn: hasHost && hasPrefix };
  const isLoaded = hasHost || (!stopsAnAgent && (isRestyled || fault === 'name-differs'));
  return isLoaded ? { ...problem, severity: 'warning' } : problem;
}

function faultsOf(name: string, { skill, t }: RuleContext): [LoadFault, what: string, wayOut: string][] {
  const folder = folderNameOf(skill);
  const [length, typed] = [[...name].length, shown(name)];
  const characters = t(
    'Use lower-case letters, digits and single hyphens between them.',
    '请只使用小写字母、数字，以及位于其间的单个连字符。',
  );
  const isWellFormed = /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(name.normalize()) && name === name.toLowerCase();
  const faults: ReturnType<typeof faultsOf> = [];
  if (length > MAX_NAME) {
    faults.push([
      'long-name',
      t(`The name has ${length} characters`, `名称有 ${length} 个字符`),
      t(`Keep it to ${MAX_NAME}.`, `请控制在 ${MAX_NAME} 个以内。`),
    ]);
  }
  if (!isWellFormed)
    faults.push(['name-characters', t(`${typed} is not a valid name`, `${typed} 不是合法的名称`), characters]);
  else if (/[^a-z0-9-]/.test(name)) {
    faults.push([
      'name-not-ascii',
      t(`${typed} has letters outside a to z`, `${typed} 含有 a 到 z 以外的字符`),
      characters,
    ]);
  }
  if (folder && name.normalize('NFKC') !== folder.normalize('NFKC')) {
    const what = t(
      `The name ${typed} differs from the folder's, ${shown(folder)}`,
      `名称 ${typed} 与文件夹名 ${shown(folder)} 不同`,
    );
    faults.push(['name-differs', what, t('Change one of them.', '请修改其中之一。')]);
  }
  return faults;
}

function reserved(name: string, { skill, audience, t }: RuleContext): Pick<Report, 'message'> | undefined {
  for (const profile of Object.values(HOSTS)) {
    const { name: host, reservedWords, reservedFolders } = profile;
    const word =
      reservedWords?.find((one) => name.includes(one)) ??
      reservedFolders?.find((one) => one === folderNameOf(skill).toLowerCase());
    if (word && audience.isFor(profile))
      return {
        message: t(
          `${host} reserves \`${word}\` and will not take the skill. Choose another name.`,
          `${host} 保留了 \`${word}\`，不会接受此技能。请另取名称。`,
        ),
      };
  }
  return undefined;
}

function nameFixes(field: Field | undefined, name: string, { skill, frontmatter, eol, t }: RuleContext): Fix[] {
  const folder = folderNameOf(skill);
  const better = [folder, slugOf(name.replace(/[^ -~]/g, ' '))].find(isValidName);
  if (!better || better === name) return [];
  const title = t(`Set the name to ${better}`, `把名称设为 ${better}`);
  if (field)
    return [
      replacing(
        { start: field.keySpan.end, end: Math.max(field.end, field.keySpan.end + 1) },
        `: ${nameAsYaml(better)}`,
        title,
        false,
      ),
    ];
  const start = frontmatter.block?.content.start ?? 0;
  const isPlain = frontmatter.fields[0]?.start === start;
  return [replacing({ start, end: start }, `name: ${nameAsYaml(better)}${eol}`, title, isPlain)];
}
