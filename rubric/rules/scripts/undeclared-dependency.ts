import { declaring } from '../../frontmatter/compatibility';
import { translator } from '../../language';
import { memoize } from '../../memoize';
import { declarationsOf } from '../../model/declarations';
import { type Need, needsOfScript } from '../../model/needs';
import { groupedBy, reportedAt } from '../../model/places';
import { programOf, scriptAt } from '../../model/shipped-scripts';
import { type ScriptStep, scriptStepsOf } from '../../model/steps';
import type { Report, Rule, RuleContext } from '../../rule';
import type { Script } from '../../scripts/script';
import { shown } from '../../shown';
import { optionalPrograms, packageOf } from '../../words/programs';
import { installWords, packageWords } from '../../words/scripts';
import { withBody } from '../example';

const SCRIPT = { 'scripts/total.py': 'import openpyxl\n\nopenpyxl.Workbook().save("total.xlsx")\n' };
const UNCOMMON_PROGRAM = new RegExp(`^${optionalPrograms}$`);
/** These are mostly installed along with another package. */
const COMES_WITH_OTHERS =
  /^(?:numpy|pandas|scipy|matplotlib|mpl_toolkits|PIL|yaml|requests|urllib3|httpx|pydantic|tqdm|torch|lxml|botocore|typing_extensions|packaging|dateutil|pkg_resources|click|six|pyarrow|jinja2|rich)$/;
/** These bring none of the above with them. */
const STANDS_ALONE =
  /^(?:requests|(?:py)?yaml|pillow|openpyxl|beautifulsoup4|python-dotenv|pypdf2?|defusedxml|markdown|click|tqdm|lxml)$/i;
/** Such a word names a package only in code, in a manifest's entry, or on a line about packages. */
const EVERYDAY_WORD = /^(?:requests|click|rich|schedule|sharp|canvas)$/;
const ABOUT_PACKAGES = new RegExp(`${installWords}|${packageWords}`, 'i');
/** What a project calls its own folders. */
const PROJECT_MODULE = /^(?:app|common|config|core|libs?|models|scripts|shared|src|tools|utils)$/;
const INSTALLED = /\b(?:pip3?|conda|uv) (?:install|add) (?:-U |--upgrade )?["']?([\w-]+)/g;
/** A script's own word on what to install, with the list that may follow it. */
const INSTALL_NOTE = new RegExp(String.raw`${installWords}.*(?:\r?\n[ \t#*]+\S.*){0,12}`, 'gi');

/** A script that adds a folder outside the skill to its search path may import a neighbour's module. */
const LOOKS_ABOVE = /sys\.path\.(?:insert|append)\(.*(?:\.\.|parents\[|parent\.parent|[A-Z]{3})/;
const KEPT_CHARACTERS = 1_000_000;

const notesIn = memoize(
  KEPT_CHARACTERS,
  (text) =>
    text
      .replace(/^[ \t]*(?:import|from) .*/gm, '')
      .match(INSTALL_NOTE)
      ?.join('\n') ?? '',
);

const spelling = (name: string): string => name.replace(/\W|_/g, '[-_./@ ]?').replace(/(?<=[a-z]{4})\d$/i, '');

function undeclaredNeeds(script: Script, context: RuleContext): Need[] {
  const { packages, programs, variables } = needsOfScript(context, script);
  const isNamed = (pattern: string, { path }: Need): boolean => {
    const naming = new RegExp(`(?<![a-z\\d])(?:${pattern})(?![a-z])`, 'i');
    const notes = (): string[] => [script.text, context.skill.files.read(path) ?? ''].map(notesIn);
    return naming.test(declarationsOf(context)) || notes().some((note) => naming.test(note));
  };
  const isMeantAsPackage = ({ name, path }: Need): boolean =>
    notesIn(context.skill.files.read(path) ?? '').includes(name) ||
    (declarationsOf(context).match(new RegExp(`^.*\\b${name}\\b.*`, 'gim')) ?? []).some(
      (line) => ABOUT_PACKAGES.test(line) || new RegExp(`(?:^\\W*|[\`"'])${name}(?! [a-z])`, 'i').test(line),
    );
  // "YAML" and "docx" are mostly formats, so a package is looked for by the name under which it is installed.
  const isDeclared = (need: (typeof packages)[number]): boolean =>
    (isNamed(spelling(need.name), need) && (!EVERYDAY_WORD.test(need.name) || isMeantAsPackage(need))) ||
    isNamed(`(?:import|from|install) ${spelling(need.module)}`, need);
  const mayBeNeighbour = ({ name, module, path }: (typeof packages)[number]): boolean =>
    name === module && !COMES_WITH_OTHERS.test(module) && LOOKS_ABOVE.test(context.skill.files.read(path) ?? '');
  const mayBeBrought = ({ module }: (typeof packages)[number]): boolean => {
    const declared = packages.filter((need) => need.registry === 'pypi' && isDeclared(need)).map(({ name }) => name);
    const named = [...declared, ...[...declarationsOf(context).matchAll(INSTALLED)].map(([, name = '']) => name)];
    // The packages of one vendor share their first word, and bring each other.
    const vendor = /^[a-z]{3,}(?=_)|^google$|^azure$/.exec(module)?.[0];
    return named.some(
      (name) => (vendor && name.startsWith(vendor)) || (COMES_WITH_OTHERS.test(module) && !STANDS_ALONE.test(name)),
    );
  };
  const isSetByScript = ({ name }: Need): boolean =>
    programOf(context.skill.files, script).modules.some(({ text }) =>
      new RegExp(`${name}(?:["']\\] ?=[^=]|["']:)`).test(text),
    );
  return [
    ...packages.filter(
      (need) =>
        !need.optional &&
        !PROJECT_MODULE.test(need.module) &&
        !mayBeNeighbour(need) &&
        !isDeclared(need) &&
        !mayBeBrought(need),
    ),
    ...programs.filter(
      (need) =>
        !need.optional &&
        UNCOMMON_PROGRAM.test(need.name) &&
        !isNamed(`${need.name}|${packageOf[need.name] ?? need.name}`, need),
    ),
    ...variables.filter(
      (need) => !need.optional && !declarationsOf(context).includes(need.name) && !isSetByScript(need),
    ),
  ];
}

/** Bun fetches the packages that a script imports. */
const installsItself = (need: Need, { line }: ScriptStep): boolean =>
  'registry' in need && need.registry === 'npm' && /\bbun\b/.test(line.text);

function report({ file, target, script }: ScriptStep, needs: Need[], context: RuleContext): Report {
  const { t } = context;
  const names = needs.map(({ name }) => name);
  const message = t(
    `${shown(script)} needs ${names.map(shown).join(', ')}, which neither the skill nor a manifest names, so it fails on a machine without ${names.length > 1 ? 'them' : 'it'}. Say so in \`compatibility\`, or in a step that sets ${names.length > 1 ? 'them' : 'it'} up.`,
    `${shown(script)} 需要 ${names.map(shown).join('、')}，但技能和依赖清单都没有提到，缺少时脚本会失败。请在 \`compatibility\` 中声明，或加一个安装配置步骤。`,
  );
  const declaration = translator(context.language)(`Needs ${names.join(', ')}.`, `需要 ${names.join('、')}。`);
  const related = needs.map(({ path, start, end }) => ({ path, start, end }));
  return { ...reportedAt(file, target, related), message, fixes: () => declaring(declaration, context) };
}

export const undeclaredDependency: Rule = {
  id: 'undeclared-dependency',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 1 },
  docs: {
    what: "A package, an uncommon program or a variable that a script of the skill cannot do without, and that is named neither in the skill's Markdown, nor in a manifest such as `requirements.txt` or `package.json`, nor in the script's own notes on what to install.",
    why: 'The script stops on any machine that lacks it, and the agent is left to guess what to install.',
    basis: 'judgement',
    bad: withBody('Run `python scripts/total.py`.', SCRIPT),
    good: withBody('Run `pip install openpyxl`, then `python scripts/total.py`.', SCRIPT),
  },
  check(context) {
    const reported = new Set<string>();
    return groupedBy(scriptStepsOf(context), ({ script }) => script).flatMap(([step]) => {
      const script = scriptAt(context.skill.files, step.script);
      const needs = (script ? undeclaredNeeds(script, context) : []).filter(
        (need) => !installsItself(need, step) && !reported.has(need.name) && reported.add(need.name),
      );
      return needs.length > 0 ? [report(step, needs, context)] : [];
    });
  },
};
