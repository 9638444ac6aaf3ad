import { posix } from 'node:path';
import type { Fix, RelatedPlace } from '../../finding';
import { wordsBefore } from '../../instructions/commands';
import { lineAt, positionsIn } from '../../lines';
import { markdownFilesOf } from '../../model/markdown-files';
import { fixIn, groupedBy, placeIn, reportedAt } from '../../model/places';
import { programOf, scriptAt } from '../../model/shipped-scripts';
import { type ScriptStep, scriptStepsOf } from '../../model/steps';
import type { Report, Rule, RuleContext } from '../../rule';
import { INTERPRETERS, type Script } from '../../scripts/script';
import { shown } from '../../shown';
import { callVerbs, runVerbs } from '../../words/scripts';
import { withBody } from '../example';

/** Why some of the commands that call a script cannot start it. */
interface Obstacle {
  steps: ScriptStep[];
  message: string;
  severity: 'error' | 'warning';
  inScript?: RelatedPlace;
  /** Starting the script through its interpreter gets round it. */
  needsInterpreter?: boolean;
  fix?: () => Fix;
  /** What befalls all of a skill's scripts at once, and so makes one finding. */
  sharedCause?: 'line ends' | 'mode';
}

type Check = (script: Script, steps: ScriptStep[], context: RuleContext) => Obstacle | undefined;

const RUN_VERB = new RegExp(`${runVerbs}[:：]? ?$`, 'i');
const CALL_VERB = new RegExp(`${callVerbs}[:：]? ?$`, 'i');
const TEMPLATE = /\{\{|\{%|<[A-Z_]{3,}>/;
const BASH_ONLY = /^[ \t]*(?:(?:if|while) \[\[ |\w+=\(|function \w|source )/m;
const firstLineOf = ({ path, text }: Script): RelatedPlace => ({ path, ...lineAt(text, 0) });

/** Outside a shell block, a script's name with its arguments is often only a short way to speak of it. */
function isStartedDirectly({ launch, ordered, target, targetArgs, line }: ScriptStep): boolean {
  if (launch !== 'direct' || !target.value.includes('/') || targetArgs[0]?.value === '...') return false;
  const isSpeltOut = target.value.startsWith('./');
  if ('lines' in line.place) return line.place.language !== '' || isSpeltOut;
  const isShell = !/\.(?:py|[cm]?[jt]s)$/.test(target.value);
  const before = wordsBefore(line);
  const isRun = RUN_VERB.test(before) ? isShell || targetArgs.length > 0 : isShell && CALL_VERB.test(before);
  return ordered && (isSpeltOut || isRun);
}

const badSyntax: Check = (entry, steps, { skill, t }) => {
  const script = [...programOf(skill.files, entry).alwaysLoaded].find(({ syntaxError }) => syntaxError);
  if (!script?.syntaxError || TEMPLATE.test(script.text.slice(script.syntaxError.start, script.syntaxError.end)))
    return undefined;
  const [file, { line }] = [shown(script.path), positionsIn(script.text)(script.syntaxError.start)];
  const message = t(
    `${file} has a syntax error at or before line ${line}, so this command will fail. Correct the script.`,
    `${file} 第 ${line} 行或之前有语法错误，这条命令会失败。请改正脚本。`,
  );
  const current = steps.filter(({ program }) => !program.value.includes('python2'));
  return { steps: current, message, severity: 'error', inScript: { path: script.path, ...script.syntaxError } };
};

const carriageReturns: Check = (script, steps, { skill, t }) => {
  const isShell = script.language === 'shell';
  if (
    !(isShell ? /^[^#\r\n].*\r\n|^#!.*\r\n/m : /^#!.*\r\n/).test(script.text) ||
    skill.files.gainedCrlf?.(script.path)
  )
    return undefined;
  const file = shown(script.path);
  const message = t(
    `${file} has CRLF line ends, and on Linux and macOS the carriage return becomes part of ${isShell ? 'each command' : "the interpreter's name"}. Save it with LF, and keep it so with \`eol=lf\` in .gitattributes.`,
    `${file} 使用 CRLF 换行，在 Linux 和 macOS 上回车符会成为${isShell ? '每条命令' : '解释器名称'}的一部分。请改用 LF 保存，并在 .gitattributes 中用 \`eol=lf\` 固定。`,
  );
  const fix = (): Fix => ({
    title: t('Convert the script to LF line ends', '把脚本改为 LF 换行'),
    safe: false,
    path: script.path,
    edits: [...script.text.matchAll(/\r(?=\n)/g)].map(({ index }) => ({ start: index, end: index + 1, text: '' })),
  });
  const affected = isShell ? steps : steps.filter(isStartedDirectly);
  return {
    steps: affected,
    message,
    severity: 'error',
    inScript: firstLineOf(script),
    needsInterpreter: !isShell,
    sharedCause: 'line ends',
    fix,
  };
};

const wrongInterpreter: Check = ({ path, language }, steps, { t }) => {
  const others = {
    python: /^(?:(?:ba)?sh|node)$/,
    shell: /^(?:python3?|node)$/,
    javascript: /^(?:(?:ba)?sh|python3?)$/,
    typescript: /^(?:(?:ba)?sh|python3?)$/,
  };
  const [file, right] = [shown(path), shown(INTERPRETERS[language])];
  const message = t(
    `${file} is written for ${right}, so this interpreter cannot run it. Start it with ${right}.`,
    `${file} 是为 ${right} 写的，这个解释器无法运行它。请用 ${right} 启动。`,
  );
  return {
    steps: steps.filter(({ program }) => others[language].test(program.value)),
    message,
    severity: 'error',
    needsInterpreter: true,
  };
};

const bashUnderSh: Check = (script, steps, { t }) => {
  const feature = script.language === 'shell' ? BASH_ONLY.exec(script.text) : null;
  if (!feature) return undefined;
  const file = shown(script.path);
  const message = t(
    `${file} uses syntax that only bash has, and on Debian and Ubuntu \`sh\` is not bash. Start it with \`bash\`.`,
    `${file} 用到了 bash 独有的语法，而 Debian 和 Ubuntu 上的 \`sh\` 不是 bash。请用 \`bash\` 启动。`,
  );
  return {
    steps: steps.filter(({ program }) => program.value === 'sh'),
    message,
    severity: 'warning',
    inScript: { path: script.path, ...lineAt(script.text, feature.index) },
    needsInterpreter: true,
  };
};

const noShebang: Check = (script, steps, { t }) => {
  if (script.language === 'shell' || script.text.startsWith('#!')) return undefined;
  const [file, right] = [shown(script.path), shown(INTERPRETERS[script.language])];
  const message = t(
    `${file} does not start with \`#!\`, so it cannot be run by its name alone. Start it with ${right}.`,
    `${file} 不以 \`#!\` 开头，不能只凭文件名运行。请用 ${right} 启动。`,
  );
  return {
    steps: steps.filter(isStartedDirectly),
    message,
    severity: 'warning',
    inScript: firstLineOf(script),
    needsInterpreter: true,
  };
};

const notExecutable: Check = ({ path, language }, steps, context) => {
  const { skill, t } = context;
  const direct = steps.filter(isStartedDirectly);
  if (direct.length === 0 || skill.files.isExecutable?.(path) !== false) return undefined;
  const changes = markdownFilesOf(context).flatMap(({ text }) => text.match(/chmod .*/g) ?? []);
  if (changes.some((line) => line.includes(posix.basename(path)) || /\*|-R /.test(line))) return undefined;
  const [file, right] = [shown(path), shown(INTERPRETERS[language])];
  const message = t(
    `${file} is not executable, so this command ends in "Permission denied". Start it with ${right}, or run \`chmod +x\` and \`git add --chmod=+x\` on it.`,
    `${file} 没有执行权限，这条命令会报“Permission denied”。请用 ${right} 启动，或对它运行 \`chmod +x\` 和 \`git add --chmod=+x\`。`,
  );
  return { steps: direct, message, severity: 'warning', needsInterpreter: true, sharedCause: 'mode' };
};

/** A script is reported for the first of these that holds. */
const CHECKS = [badSyntax, carriageReturns, wrongInterpreter, bashUnderSh, noShebang, notExecutable];

function throughInterpreter(first: ScriptStep, steps: ScriptStep[], { language }: Script, { t }: RuleContext): Fix {
  const interpreter = INTERPRETERS[language];
  const edits = steps
    .filter(({ file }) => file === first.file)
    .map(({ launch, program: { start, end } }) =>
      launch === 'direct' ? { start, end: start, text: `${interpreter} ` } : { start, end, text: interpreter },
    );
  return fixIn(first.file, t(`Start it with ${interpreter}`, `用 ${interpreter} 启动`), edits);
}

/** The report on one script, with what it may have in common with others. */
interface ScriptReport {
  cause: string;
  path: string;
  place: RelatedPlace;
  report: Report;
}

function reportOn(script: Script, calls: ScriptStep[], context: RuleContext): ScriptReport[] {
  for (const check of CHECKS) {
    const obstacle = check(script, calls, context);
    const [first, ...rest] = obstacle?.steps ?? [];
    if (!obstacle || !first) continue;
    const { steps, message, severity, inScript, needsInterpreter, fix, sharedCause } = obstacle;
    const related = [...(inScript ? [inScript] : []), ...rest.map(({ file, target }) => placeIn(file, target))];
    const fixes = (): Fix[] => [
      ...(fix ? [fix()] : []),
      ...(needsInterpreter ? [throughInterpreter(first, steps, script, context)] : []),
    ];
    const report = { ...reportedAt(first.file, first.target, related), message, severity, fixes };
    return [{ cause: sharedCause ?? script.path, path: script.path, place: placeIn(first.file, first.target), report }];
  }
  return [];
}

function merged([{ report }, ...others]: [ScriptReport, ...ScriptReport[]], { t }: RuleContext): Report {
  if (others.length === 0) return report;
  const paths = others.map(({ path }) => shown(path));
  return {
    ...report,
    message: report.message + t(` The same holds for ${paths.join(', ')}.`, `${paths.join('、')} 也是如此。`),
    related: [...(report.related ?? []), ...others.map(({ place }) => place)],
  };
}

export const scriptCannotRun: Rule = {
  id: 'script-cannot-run',
  severity: 'error',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: "A shipped script that will not start as the text calls it: a syntax error, CRLF line ends, the wrong interpreter or, as a warning, bash's own syntax under `sh`, and no `#!` line or no executable mode where it is run by its name alone. In a repository, the mode is the one in git's index.",
    why: 'The step fails before the script has done anything, often on every machine but the one where it was written.',
    basis: 'judgement',
    bad: withBody('Run `python scripts/total.sh`.', { 'scripts/total.sh': 'wc -l invoices.csv\n' }),
    good: withBody('Run `bash scripts/total.sh`.', { 'scripts/total.sh': 'wc -l invoices.csv\n' }),
  },
  check(context) {
    const reports = groupedBy(scriptStepsOf(context), ({ script }) => script).flatMap((steps) => {
      const script = scriptAt(context.skill.files, steps[0].script);
      return script ? reportOn(script, steps, context) : [];
    });
    return groupedBy(reports, ({ cause }) => cause).map((group) => merged(group, context));
  },
};
