import { dirname } from 'node:path';
import { isWithin } from '../workspace/cases/places';
import { t } from '../workspace/locale';
import { cardOf } from './card';
import { rivalries } from './competing';
import { areInstalledCopies, contentOf, namesakes } from './duplicates';
import { ownerOfHostFolder } from './host-folders';
import type { LibrarySkill } from './survey';
import { effectText } from './wording';

export interface Proposal {
  name: string;
  file: string;
  ground: 'harmful' | 'no-effect' | 'duplicate';
  /** The evidence, in a sentence. */
  reason: string;
  /** Why it is not archived on a yes given beforehand. */
  caution?: string;
}

/** Above this, two descriptions are one in other words. */
const SAME_DESCRIPTION = 0.85;

type Ground = Pick<Proposal, 'ground' | 'reason'>;

function measured({ status, effect, reason }: LibrarySkill): Ground | undefined {
  if (!effect || effect.stale || effect.caveat) return undefined;
  const ground = status === 'harmful' ? 'harmful' : effect.verdict === 'no-effect' ? 'no-effect' : undefined;
  return ground && { ground, reason: `${reason} ${effectText(effect)}` };
}

/** Of skills that do one job, those that can go: exact copies, and those that lack the proof that another has. */
function surplus(group: LibrarySkill[]): [LibrarySkill, Ground][] {
  const worth = ({ status, usedBy, file }: LibrarySkill): number =>
    4 * Number(status === 'verified') + 2 * Number(usedBy.length > 0) + Number(Boolean(ownerOfHostFolder(file)));
  const [kept, ...others] = group.toSorted((a, b) => worth(b) - worth(a));
  if (!kept) return [];
  return others.flatMap((skill): [LibrarySkill, Ground][] => {
    const where = dirname(kept.file);
    const isCopy = contentOf(skill.file) === contentOf(kept.file);
    // A stale skill has evidence that is only waiting to be renewed, and may be the newer text of the verified one.
    const isOutdone = kept.status === 'verified' && skill.status === 'unverified';
    if (isCopy ? areInstalledCopies([skill.file, kept.file]) : !isOutdone) return [];
    const reason = isCopy
      ? t(`It is an exact copy of ${where}.`, `它与 ${where} 完全相同。`)
      : t(`${where} does the same job and is verified; this one is not.`, `${where} 用途相同且已验证，而它没有。`);
    return [[skill, { ground: 'duplicate', reason }]];
  });
}

/** What the evidence says could be retired. How old a skill is, or how lately it was used, plays no part. */
export function proposeRetirements(skills: LibrarySkill[]): Proposal[] {
  const cards = skills.map(({ file }) => cardOf(file));
  const groups = [
    ...namesakes(cards).map(({ files }) => files),
    ...rivalries(cards).flatMap(({ cards: pair, similarity }) =>
      similarity < SAME_DESCRIPTION ? [] : [pair.map(({ file }) => file)],
    ),
  ];
  const duplicates = new Map(groups.flatMap((files) => surplus(skills.filter(({ file }) => files.includes(file)))));
  return skills.flatMap((skill) => {
    const { name, file, usedBy } = skill;
    const ground = measured(skill) ?? duplicates.get(skill);
    if (!ground) return [];
    const reliant = skills.filter(
      (other) => other !== skill && (usedBy.includes(other.file) || isWithin(dirname(file), other.file)),
    );
    const names = reliant.map((other) => other.name).join(', ');
    const wasAlone = ground.ground !== 'duplicate' && skill.kind === 'composite';
    const helped = skill.runners.find(({ status }) => status === 'verified' && ground.ground === 'harmful')?.label;
    const caution = [
      helped && t(`It is verified on ${helped}.`, `它已在 ${helped} 上得到验证。`),
      names && t(`These skills use it or lie inside it: ${names}.`, `以下技能用到它或位于其中：${names}。`),
      wasAlone && t('It may do better beside the skills that it uses.', '与它所使用的技能一起时，它的表现可能更好。'),
    ]
      .filter(Boolean)
      .join(' ');
    return [{ name, file, ...ground, caution: caution || undefined }];
  });
}
