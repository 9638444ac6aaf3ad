import { MAX_DESCRIPTION } from '../../frontmatter/fields';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { DESCRIPTION, NAME, SOUND, withFrontmatter } from '../example';

export const hostCutsDescription: Rule = {
  id: 'host-cuts-description',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A host that the skill is meant for shows the model only the start of its description: 60 characters in Hermes, and 1,536 of `description` and `when_to_use` together in Claude Code. Copilot removes whatever stands between `<` and `>`.',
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
    return audience.loaders.flatMap((host): Report[] => {
      const { descriptionCharacters: limit, joins = [], stripsTags } = host.listing ?? {};
      const joined = joins.flatMap((key) => frontmatter.text(key)?.trim() ?? []);
      const listed = [...[description, ...joined].join(' ')];
      const tag = stripsTags && /<[^>]+>/.exec(description)?.[0];
      const lost = tag || listed.slice(limit ?? listed.length).join('');
      // Only a skill for Claude Code has `when_to_use`, wherever it lies.
      if (!lost || (joined.length === 0 && !audience.isFor(host))) return [];
      const message = tag
        ? t(
            `${host.name} removes ${shown(lost)} from the description, so the model never sees it. Say it without angle brackets.`,
            `${host.name} 会从描述中删去 ${shown(lost)}，模型看不到它。请不要使用尖括号。`,
          )
        : t(
            `${host.name} shows the model only the first ${limit} of these ${listed.length} characters, so it never sees ${shown(lost)}. Put the trigger words first, or shorten it.`,
            `${host.name} 只向模型显示这 ${listed.length} 个字符中的前 ${limit} 个，模型看不到 ${shown(lost)}。请把触发词放在前面，或缩短描述。`,
          );
      return [{ ...field.typedSpan, message }];
    });
  },
};
