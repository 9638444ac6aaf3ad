import { DESCRIPTIVE_FIELDS, hostsReading } from '../../frontmatter/fields';
import { isSurelyMeant, meantKey } from '../../frontmatter/misspelling';
import { folderNameOf } from '../../frontmatter/name';
import { loadProblem } from '../../hosts/consequence';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { replacing } from '../../text-edits';
import { DESCRIPTION, NAME, SOUND, withFrontmatter } from '../example';

export const frontmatterMisspeltKey: Rule = {
  id: 'frontmatter-misspelt-key',
  severity: 'warning',
  loss: { dimension: 'frontmatter', points: 1 },
  docs: {
    what: 'A key is a near miss for a known field: a typing slip, another letter case, or `_` for `-`.',
    why: 'Hosts ignore a key that they do not know, so the setting has no effect. It is an error where the field is required, or where a chosen host refuses unknown fields.',
    basis: 'specification',
    bad: withFrontmatter(NAME, DESCRIPTION.replace('description', 'descripton')),
    good: SOUND,
  },
  check(context) {
    const { frontmatter, audience, t } = context;
    const claimed = new Set<string>();
    return frontmatter.fields.flatMap((field): Report[] => {
      const meant = meantKey(field, frontmatter);
      if (!meant) return [];
      const isFirst = !claimed.has(meant);
      claimed.add(meant);
      const isRequired = meant === 'name' || meant === 'description';
      const what = t(`No host reads ${shown(field.key)}`, `没有宿主会读取 ${shown(field.key)}`);
      const wayOut = t(`Did you mean \`${meant}\`?`, `是否想写 \`${meant}\`？`);
      // Bringing an optional field to life changes what the skill may do, which is for the author to confirm.
      const isSafe = isRequired && isSurelyMeant(field, meant, frontmatter, folderNameOf(context.skill));
      const fix = replacing(field.keySpan, meant, t(`Rename it to ${meant}`, `改名为 ${meant}`), isSafe);
      const report = { ...field.keySpan, fixes: () => (isFirst ? [fix] : []) };
      if (!isRequired && audience.gates.some(({ drops }) => drops.includes('unknown-field')))
        return [{ ...report, ...loadProblem('unknown-field', context, what, wayOut) }];
      if (!isRequired) {
        const message = t(`${what}, so it has no effect. ${wayOut}`, `${what}，因此它不起作用。${wayOut}`);
        // Spelt either way, `Author` or `Version` has no effect unless the skill is for a host that reads it.
        const optIn = DESCRIPTIVE_FIELDS.includes(meant) && !hostsReading(meant).some(audience.isFor);
        return [{ ...report, message, optIn }];
      }
      return [
        {
          ...report,
          ...loadProblem(`no-${meant}`, context, what, wayOut),
          loss: { dimension: 'frontmatter', points: 3 },
        },
      ];
    });
  },
};
