import type { Fix, TextEdit } from '../../finding';
import { endOfFields, startsWithField } from '../../frontmatter/block';
import { folderNameOf, isValidName, nameAsYaml } from '../../frontmatter/name';
import { loadProblem } from '../../hosts/consequence';
import { firstLineOf, lineAt } from '../../lines';
import { isNested } from '../../resources/repository';
import type { Rule, RuleContext } from '../../rule';
import { SOUND } from '../example';
import { isLinkSavedAsText } from '../file/damaged-text';
import { descriptionEntry } from './frontmatter-description';

export const frontmatterMissing: Rule = {
  id: 'frontmatter-missing',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 7 },
  docs: {
    what: "The file has no frontmatter between two `---` lines. Inside another skill's folder it is an `info`, since that skill reads the file as one of its pages.",
    why: 'An agent chooses a skill by the name and description there, and most hosts do not load one that has none.',
    basis: 'specification',
    bad: { text: '# Invoices\n\nAmounts are in cents.\n' },
    good: SOUND,
  },
  check(context) {
    const { skill, frontmatter, t } = context;
    if (frontmatter.block || isLinkSavedAsText(skill.text)) return [];
    const line = firstLineOf(skill.text);
    const hasFields = startsWithField(skill.text, line.start);
    const what = hasFields
      ? t('The frontmatter does not start with a `---` line', '头部没有以 `---` 行开始')
      : t('The file has no frontmatter', '文件没有头部元数据');
    const wayOut = t(
      'Put `name` and `description` between two `---` lines at the top.',
      '请在文件开头的两行 `---` 之间写上 `name` 和 `description`。',
    );
    const fixes = (): Fix[] => [hasFields ? addFences(line.start, context) : addFrontmatter(line.start, context)];
    const { severity, message } = loadProblem('no-frontmatter', context, what, wayOut);
    const isPage = !hasFields && isNested(skill.files);
    return [{ ...line, message, severity: isPage ? 'info' : severity, builtIn: !hasFields, fixes }];
  },
};

function addFences(start: number, { skill: { text }, eol, t }: RuleContext): Fix {
  const end = endOfFields(text, start);
  const edits: TextEdit[] = [{ start, end: start, text: `---${eol}` }];
  const lead = lineAt(text, end).start === end ? '' : eol;
  if (!text.slice(end).trimStart().startsWith('---')) edits.push({ start: end, end, text: `${lead}---${eol}` });
  return { title: t('Put the fields between --- lines', '把字段放到两行 --- 之间'), safe: false, edits };
}

function addFrontmatter(start: number, context: RuleContext): Fix {
  const { skill, eol, t } = context;
  const folder = folderNameOf(skill);
  const name = isValidName(folder) ? nameAsYaml(folder) : 'my-skill';
  const edit = descriptionEntry(
    { start, end: start },
    `---${eol}name: ${name}${eol}`,
    `${eol}---${eol}${eol}`,
    context,
  );
  return { title: t('Add frontmatter', '添加头部元数据'), safe: false, edits: [edit] };
}
