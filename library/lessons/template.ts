import { stringify } from 'yaml';
import type { Translate } from '../../rubric/language';

export interface Draft {
  title: string;
  domain?: string;
  /** Each part is Markdown. One that is absent becomes a blank to fill. */
  problem?: string;
  fix?: string;
  verification?: string;
}

export function lessonText({ title, domain = 'general', problem, fix, verification }: Draft, t: Translate): string {
  const frontmatter = stringify({ title, domain, status: 'draft', confidence: 0.5 }, { lineWidth: 0 });
  return `---
${frontmatter}---

## ${t('Problem', '问题')}

${problem ?? t('[TODO: the command, and what it printed]', '[待填：命令及其输出]')}

## ${t('Fix', '修复')}

${fix ?? t('[TODO: what to do; the first sentence goes into skills]', '[待填：该怎么办；第一句会被写入技能]')}

## ${t('Verification', '验证')}

${verification ?? t('[TODO: how to tell that it worked]', '[待填：如何确认修复有效]')}
`;
}
