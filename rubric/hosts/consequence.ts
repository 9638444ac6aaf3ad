import type { Severity } from '../finding';
import type { Translate } from '../language';
import type { RuleContext } from '../rule';
import type { Host, LoadFault } from './host';
import { HOSTS } from './profiles';

export function hostNames(hosts: readonly Host[], t: Translate): string {
  const names = hosts.map(({ id, name }) =>
    id === 'spec' ? t("the specification's validator", '规范的校验器') : name,
  );
  const last = names.pop() ?? '';
  return names.length > 0 ? t(`${names.join(', ')} and ${last}`, `${names.join('、')} 和 ${last}`) : last;
}

function harmsOf(fault: LoadFault, hosts: readonly Host[], t: Translate): string {
  const clause = (those: Host[], verb: string, object: string, zh: string): string[] => {
    const names = hostNames(those, t);
    return those.length === 0
      ? []
      : [t(`${names} ${verb}${those.length === 1 ? 's' : ''} ${object}`, `${names} ${zh}`)];
  };
  const refusing = hosts.filter(({ drops }) => drops.includes(fault));
  const byAgents = [
    ...clause(
      refusing.filter(({ kind }) => kind === 'agent'),
      'drop',
      'the skill',
      '会丢弃此技能',
    ),
    ...clause(
      hosts.filter(({ blindTo }) => blindTo?.includes(fault)),
      'list',
      'it without its description',
      '列出它时不带描述',
    ),
  ];
  const clauses = byAgents.length > 0 ? byAgents : clause(refusing, 'reject', 'the skill', '会拒绝此技能');
  return clauses.join(t('; ', '；'));
}

/**
 * A message that gives a fault, what hosts make of it and the way out. It is an error only where a host that the
 * skill is checked for would fail.
 */
export function loadProblem(
  fault: LoadFault,
  { audience, t }: Pick<RuleContext, 'audience' | 't'>,
  what: string,
  wayOut: string,
): { severity: Severity; message: string } {
  const own = harmsOf(fault, audience.loaders, t);
  const harms = own && audience.chosen ? own : harmsOf(fault, Object.values(HOSTS), t);
  const message = t(`${what}, so ${harms}. ${wayOut}`, `${what}，因此 ${harms}。${wayOut}`);
  return { severity: own ? 'error' : 'warning', message };
}
