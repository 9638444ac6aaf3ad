import type { Translate } from '../language';
import type { Host } from './host';
import { HOSTS } from './profiles';

/** A command that Claude Code runs as it loads a body: inline, or the first line of a fence. */
export const RUNS_ON_LOAD = /(?<=^|\s)!`([^`\r\n]{1,500})`|^[ \t]*```![ \t]*\r?\n(.*)/gm;

/** Something in a body that a host replaces before the model reads it. */
export interface BodyVariable {
  /** As it is typed. */
  text: string;
  about: string;
  host: Host;
}

export function bodyVariables(t: Translate): BodyVariable[] {
  const claude = (text: string, about: string): BodyVariable => ({ text, about, host: HOSTS['claude-code'] });
  const folder = t("The skill's own folder.", '技能自身所在的文件夹。');
  const session = t('The id of the current session.', '当前会话的 ID。');
  return [
    claude('$ARGUMENTS', t('All that the user typed after the command.', '用户在命令后输入的全部内容。')),
    claude('${CLAUDE_SKILL_DIR}', folder),
    claude('${CLAUDE_PROJECT_DIR}', t("The project's root folder.", '项目的根文件夹。')),
    claude('${CLAUDE_SESSION_ID}', session),
    claude('${CLAUDE_EFFORT}', t('The current effort level.', '当前的思考强度。')),
    claude('${CLAUDE_PLUGIN_ROOT}', t('The folder of the plugin that holds the skill.', '技能所属插件的文件夹。')),
    claude('${CLAUDE_PLUGIN_DATA}', t("The folder for the plugin's lasting data.", '存放插件持久数据的文件夹。')),
    { text: '{baseDir}', about: folder, host: HOSTS.openclaw },
    { text: '${HERMES_SKILL_DIR}', about: folder, host: HOSTS.hermes },
    { text: '${HERMES_SESSION_ID}', about: session, host: HOSTS.hermes },
  ];
}
