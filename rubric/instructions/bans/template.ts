import type { Fix } from '../../finding';
import { translator } from '../../language';
import type { MarkdownDocument } from '../../markdown/document';
import type { RuleContext } from '../../rule';
import { blank } from '../blanks';
import { destructiveActionsOf } from '../destructive';
import { asCode, sectionEdit } from '../insertion';

const MIN_BANS = 3;

/** What it costs to have no blacklist: all its points, where there is a destructive command to name. */
export function blacklistLoss(document: MarkdownDocument): { dimension: 'blacklist'; points: number } {
  return { dimension: 'blacklist', points: destructiveActionsOf(document).length > 0 ? 6 : 3 };
}

/** A list that names each destructive command of the skill, and has room for the author's own bans. */
export function blacklistTemplate(context: RuleContext): Fix {
  const { document, language, t } = context;
  const write = translator(language);
  const instead = blank(write('what to do instead', '应该怎么做'), language);
  const action = blank(write('what the agent must not do', '不能做的事'), language);
  const commands = destructiveActionsOf(document).filter(({ isCommand }) => isCommand);
  const named = [...new Set(commands.map(({ words }) => asCode(words)))].map((command) =>
    write(
      `- Never run ${command} without the user's yes. Instead, ${instead}.`,
      `- 未经用户同意，禁止运行 ${command}；改为${instead}。`,
    ),
  );
  const open = write(`- Never ${action}. Instead, ${instead}.`, `- 禁止${action}；改为${instead}。`);
  const lines = [...named, ...Array<string>(Math.max(1, MIN_BANS - named.length)).fill(open)];
  const edit = sectionEdit(
    { title: write('Never', '禁止事项'), lines, kind: 'banTitle', after: document.text.length },
    context,
  );
  return { title: t('Insert a blacklist', '插入禁止事项清单'), safe: false, edits: [edit] };
}
