import { type Command, Option } from 'commander';
import { newSkill } from '../../app/linting/new-skill';
import type { Language } from '../../rubric/language';
import { messageLanguage, t } from '../../workspace/locale';
import { formatOption } from '../command';
import { print, printJson } from '../terminal-text';

interface Flags {
  dir: string;
  lang: Language;
  format: 'text' | 'json';
}

function run(name: string, { dir, lang, format }: Flags): void {
  const { path: file } = newSkill({ name, parent: dir, language: lang });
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
