import type { SkillSnapshot } from '../snapshot';
import type { Host } from './host';
import type { HostId } from './ids';
import { hostsOfManifests } from './manifests';
import { HOSTS } from './profiles';

/** The hosts that a skill is checked for. */
export interface Audience {
  /**
   * Those that it is meant for: chosen, or else told by its folder, or else by a manifest. Their fields, limits and
   * rewriting apply. The first use may read the disk, so a rule asks only once it has something to report.
   */
  readonly targets: Host[];
  /** Whether a host is among the targets. It reads no manifest for a host that has none. */
  isFor(host: Host): boolean;
  /** Those whose refusal is an error: the chosen ones or, where none is chosen, the specification and every agent. */
  loaders: Host[];
  /** The chosen hosts that only accept or refuse a skill, and hold it to the letter of the specification. */
  gates: Host[];
  chosen: boolean;
}

const AGENTS = Object.values(HOSTS).filter(({ kind }) => kind === 'agent');

export function audienceOf(skill: SkillSnapshot, chosenIds: readonly HostId[] = []): Audience {
  const chosen = [...new Set(chosenIds)].map((id) => HOSTS[id]);
  const named = chosen.length > 0 ? chosen : hostsOfFolder(skill.path);
  let targets = named.length > 0 ? named : undefined;
  const findTargets = (): Host[] => (targets ??= hostsOfManifests(skill));
  return {
    get targets() {
      return findTargets();
    },
    isFor: (host) => (host.manifests ? findTargets() : named).includes(host),
    loaders: chosen.length > 0 ? chosen : [HOSTS.spec, ...AGENTS],
    gates: chosen.filter(({ kind }) => kind === 'gate'),
    chosen: chosen.length > 0,
  };
}

/** The nearest mark decides, so a checkout kept under one host's folder may still hold another's skills. */
export function hostsOfFolder(path: string): Host[] {
  const place = ({ marks }: Host): number =>
    Math.max(...marks.flatMap((mark) => ['skills', 'plugins'].map((kind) => path.lastIndexOf(`/${mark}/${kind}/`))));
  const nearest = Math.max(0, ...AGENTS.map(place));
  return AGENTS.filter((host) => place(host) === nearest);
}
