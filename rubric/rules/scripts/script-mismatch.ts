import type { Translate } from '../../language';
import { likeliest } from '../../model/accepted-arguments';
import { type Mismatch, mismatchesOf } from '../../model/mismatches';
import { fixIn, groupedBy, placeIn, reportedAt } from '../../model/places';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const MAX_LISTED = 8;
const SCRIPT = {
  'scripts/total.py':
    'import argparse\n\nparser = argparse.ArgumentParser()\nparser.add_argument("--currency")\nprint(parser.parse_args())\n',
};

function fault({ kind, word, script, reader, takesNone }: Mismatch, t: Translate): string {
  const [name, file] = [shown(word.value), shown(script)];
  if (kind === 'variable')
    return t(`${file} never reads ${name}, so setting it does nothing.`, `${file} 从不读取 ${name}，设置它不起作用。`);
  if (kind === 'subcommand')
    return t(
      `${file} has no subcommand ${name}, so this command will fail.`,
      `${file} 没有子命令 ${name}，这条命令会失败。`,
    );
  if (takesNone)
    return t(
      `${file} never reads its arguments, so ${name} does nothing.`,
      `${file} 从不读取命令行参数，${name} 不起作用。`,
    );
  const owner = reader.flags.find((flag) => flag.name === word.value)?.under?.[0];
  if (owner)
    return t(
      `${file} takes ${name} with ${shown(owner)} but not here, so this command will fail.`,
      `${file} 的 ${name} 属于 ${shown(owner)}，不能用在这里，这条命令会失败。`,
    );
  return t(
    `${file} has no flag ${name}, so it will refuse or ignore it.`,
    `${file} 没有 ${name} 选项，会拒绝或忽略它。`,
  );
}

function wayOut({ offered }: Mismatch, meant: string | undefined, t: Translate): string {
  if (meant) return t(` Did you mean ${shown(meant)}?`, `是否应为 ${shown(meant)}？`);
  const names = [...new Set(offered.map(({ name }) => name))].filter((name) => !/^-.$/.test(name)).map(shown);
  if (names.length === 0 || names.length > MAX_LISTED)
    return t(' Correct the text, or add it to the script.', '请改正文本，或在脚本中加上它。');
  return t(
    ` Add it to the script, or use what it has: ${names.join(', ')}.`,
    `请在脚本中加上它，或改用已有的：${names.join('、')}。`,
  );
}

function report(group: [Mismatch, ...Mismatch[]], t: Translate): Report {
  const [first, ...rest] = group;
  const { file, word, offered, reader } = first;
  const meant = likeliest(word.value, offered);
  const declared = meant ?? offered[0];
  const inScript = { path: reader.path, start: declared?.start ?? 0, end: declared?.end ?? 0 };
  return {
    ...reportedAt(file, word, [...rest.map((other) => placeIn(other.file, other.word)), inScript]),
    message: fault(first, t) + wayOut(first, meant?.name, t),
    severity: group.some(({ isCertain }) => isCertain) ? 'error' : 'warning',
    fixes: () => {
      if (!meant) return [];
      const edits = group
        .filter((each) => each.file === file)
        .map(({ word: { start, end } }) => ({ start, end, text: meant.name }));
      return [fixIn(file, t(`Change to ${meant.name}`, `改为 ${meant.name}`), edits)];
    },
  };
}

export const scriptMismatch: Rule = {
  id: 'script-mismatch',
  severity: 'warning',
  loss: { dimension: 'workflow', points: 2 },
  docs: {
    what: 'A flag, subcommand or variable that the text gives to a shipped script, which the script does not have: in a command, a table of options, or a sentence that adds a flag to a command. It is an error where the script declares all its arguments and the agent is told to run the command. A script that is empty, longer than 256 KB, or that hands its arguments on, gives no finding.',
    why: 'The command fails, or runs without the option, and the agent has to read the script to find out why.',
    basis: 'judgement',
    bad: withBody('Run `python scripts/total.py --curency EUR`.', SCRIPT),
    good: withBody('Run `python scripts/total.py --currency EUR`.', SCRIPT),
  },
  check(context) {
    const causeOf = ({ script, word, takesNone }: Mismatch): string => (takesNone ? script : `${script} ${word.value}`);
    return groupedBy(mismatchesOf(context), causeOf).map((group) => report(group, context.t));
  },
};
