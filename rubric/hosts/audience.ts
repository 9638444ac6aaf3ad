import type { Host } from './host';
import type { HostId } from './ids';
import { HOSTS } from './profiles';

/** The hosts that a skill is checked for. */
export interface Audience {
  /** Those that it is meant for: chosen, or told by its folder. Their fields, limits and rewriting apply. */
  targets: Host[];
  /** Those whose refusal is an error: the chosen ones or, where none is chosen, the specification and every agent. */
  loaders: Host[];
  chosen: boolean;
}

export function audienceOf(path: string, chosen: readonly HostId[] = []): Audience {
  if (chosen.length > 0) {
    const targets = [...new Set(chosen)].map((id) => HOSTS[id]);
    return { targets, loaders: targets, chosen: true };
  }
  const agents = Object.values(HOSTS).filter(({ kind }) => kind === 'agent');
  return { targets: hostsOfFolder(path, agents), loaders: [HOSTS.spec, ...agents], chosen: false };
}

/** The nearest mark decides, so a checkout kept under one host's folder may still hold another's skills. */
function hostsOfFolder(path: string, hosts: Host[]): Host[] {
  const place = ({ marks }: Host): number =>
    Math.max(...marks.flatMap((mark) => ['skills', 'plugins'].map((kind) => path.lastIndexOf(`/${mark}/${kind}/`))));
  const nearest = Math.max(0, ...hosts.map(place));
  return hosts.filter((host) => place(host) === nearest);
}
