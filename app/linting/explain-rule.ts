import type { Severity } from '../../rubric/finding';
import { nearest } from '../../rubric/nearest';
import type { Rule } from '../../rubric/rule';
import { guards, rules } from '../../rubric/rules/registry';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';

/** A rule's entry in the manual. A rule about several skills has no example. */
export interface RuleExplanation extends Pick<Rule, 'id' | 'severity' | 'loss'>, Partial<Rule['docs']> {
  what: string;
  why: string;
}

const OUTSIDE_THE_RUBRIC: [id: string, severity: Severity, what: string, why: string][] = [
  [
    'missing-skill',
    'warning',
    'A skill that this one uses cannot be found.',
    'The agent cannot load it, so it skips the step or improvises.',
  ],
  [
    'skill-cycle',
    'warning',
    'Skills use each other in a circle, with no condition on any of the uses.',
    'The agent may go round without end.',
  ],
  ['duplicate-name', 'warning', 'Skills share a name.', 'A host that sees both may load only one of them.'],
  [
    'competing-descriptions',
    'info',
    'Two descriptions ask for the same requests, and neither names the other.',
    'The agent has nothing to choose between them by.',
  ],
  [
    'listing-over-budget',
    'warning',
    'The names and descriptions that a host would load pass its budget.',
    'The host shortens the list, so the model never sees some of the trigger words.',
  ],
  ['unreadable', 'error', 'The system will not open a file or folder.', 'No agent can load a skill from it.'],
];

export function listRules(): RuleExplanation[] {
  return [
    ...[...guards, ...rules].map(({ id, severity, loss, docs }) => ({ id, severity, loss, ...docs })),
    ...OUTSIDE_THE_RUBRIC.map(([id, severity, what, why]) => ({ id, severity, what, why })),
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
