import { MAX_DESCRIPTION } from '../../frontmatter/fields';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { DESCRIPTION, NAME, SOUND, withFrontmatter } from '../example';

export const hostCutsDescription: Rule = {
  id: 'host-cuts-description',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A host that the skill is meant for shows the model only the start of its description: 60 characters in Hermes, and 1,536 of `description` and `when_to_use` together in Claude Code.',
    why: 'Trigger words past the cut are never seen.',
    basis: 'host',
    bad: { ...withFrontmatter(NAME, `${DESCRIPTION} It also reconciles them.`), hosts: ['hermes'] },
    good: { ...SOUND, hosts: ['hermes'] },
  },
  check({ frontmatter, audience, t }) {
    const field = frontmatter.field('description');
    const description = frontmatter.text('description')?.trim() ?? '';
    // One that is over the specification's limit has its own finding.
    if (!field || [...description].length > MAX_DESCRIPTION) return [];
    // Only a skill for Claude Code has `when_to_use`, wherever it lies.
    const hosts = audience.loaders.filter(
      (host) => audience.targets.includes(host) || host.listing?.joins?.some((key) => frontmatter.field(key)),
    );
    return hosts.flatMap(({ name, listing }): Report[] => {
      const limit = listing?.descriptionCharacters;
      const joined = (listing?.joins ?? []).flatMap((key) => frontmatter.text(key)?.trim() ?? []);
      const listed = [...[description, ...joined].join(' ')];
      if (!limit || listed.length <= limit) return [];
      const lost = shown(listed.slice(limit).join(''));
      const message = t(
        `${name} shows the model only the first ${limit} of these ${listed.length} characters, so it never sees ${lost}. Put the trigger words first, or shorten it.`,
        `${name} 只向模型显示这 ${listed.length} 个字符中的前 ${limit} 个，模型看不到 ${lost}。请把触发词放在前面，或缩短描述。`,
      );
      return [{ ...field.typedSpan, message }];
    });
  },
};
