import { nearest } from '../../rubric/nearest';
import type { Rule } from '../../rubric/rule';
import { libraryRules } from '../../rubric/rules/library-rules';
import { guards, rules } from '../../rubric/rules/registry';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** A rule's entry in the manual. A rule about several skills has no example. */
export interface RuleExplanation extends Pick<Rule, 'id' | 'severity' | 'loss'>, Partial<Rule['docs']> {
  what: string;
  why: string;
}

const UNREADABLE: RuleExplanation = {
  id: 'unreadable',
  severity: 'error',
  what: 'The system will not open a file or folder.',
  why: 'No agent can load a skill from it.',
};

export function listRules(): RuleExplanation[] {
  return [
    ...[...guards, ...rules].map(({ id, severity, loss, docs }) => ({ id, severity, loss, ...docs })),
    ...libraryRules,
    UNREADABLE,
  ];
}

export function explainRule({ id }: { id: string }): RuleExplanation {
  const all = listRules();
  const found = all.find((rule) => rule.id === id.toLowerCase());
  if (found) return found;
  const ids = all.map((rule) => rule.id);
  const meant = nearest(id.toLowerCase(), ids, Math.floor(id.length / 3)) ?? ids.find((each) => each.includes(id));
  const suggestion = meant ? t(` Did you mean \`${meant}\`?`, `是否想写 \`${meant}\`？`) : '';
  throw new UserError(t(`There is no rule \`${id}\`.`, `没有名为 \`${id}\` 的规则。`) + suggestion, {
    code: 'list-rules',
  });
}
