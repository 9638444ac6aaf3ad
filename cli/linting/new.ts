import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type Language, translator } from '../../rubric/language';
import { messageLanguage, t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { writeWhole } from '../../workspace/write-file';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';
import { skillTemplate } from './skill-template';

interface Flags {
  dir: string;
  lang: Language;
  format: 'text' | 'json';
}

function run(path: string, { dir, lang, format }: Flags): void {
  const folder = resolve(dir, path);
  const name = basename(folder);
  if (!/^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/.test(name)) {
    throw new UserError(
      t(
        `"${name}" cannot be a skill's name. Use at most 64 lower-case letters, digits and single hyphens, as in pdf-forms.`,
        `“${name}”不能用作技能名称。请使用至多 64 个小写字母、数字和单个连字符，例如 pdf-forms。`,
      ),
    );
  }
  const file = join(folder, 'SKILL.md');
  if (existsSync(file)) throw new UserError(t(`${file} exists already.`, `${file} 已存在。`));
  writeWhole(file, skillTemplate(name, translator(lang)));
  if (format === 'json') printJson({ path: file });
  else
    print(
      t(
        `Wrote ${file}. \`skillgauge lint\` lists what to fill in.`,
        `已写入 ${file}。\`skillgauge lint\` 会列出待填之处。`,
      ),
    );
}

export function define(command: Command): void {
  command
    .argument('[name]', "the skill's name, or the path of its folder", 'new-skill')
    .option('--dir <folder>', 'where its folder goes', '.')
    .addOption(
      new Option('--lang <language>', 'the language of the template').choices(['en', 'zh']).default(messageLanguage()),
    )
    .addOption(formatOption('text', 'json'))
    .action(run);
}
