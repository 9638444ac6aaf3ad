import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isWithin } from '../../workspace/cases/places';
import { t } from '../../workspace/locale';
import { contentOf } from '../duplicates';
import type { LibrarySkill } from '../survey';
import { effectText } from '../wording';
import { liveLinks } from './links';
import { surplusSkills } from './surplus';

export interface Proposal {
  name: string;
  file: string;
  ground: 'harmful' | 'no-effect' | 'duplicate';
  /** The evidence, in a sentence. */
  reason: string;
  /** For a duplicate, the SKILL.md that stays in its place. */
  kept?: string;
  /** Why it must not be archived without asking. */
  caution?: string;
}

type Ground = Pick<Proposal, 'ground' | 'reason' | 'caution'>;

function measured({ status, effect, reason }: LibrarySkill): Ground | undefined {
  if (!effect || effect.stale || effect.caveat) return undefined;
  const ground = status === 'harmful' ? 'harmful' : effect.verdict === 'no-effect' ? 'no-effect' : undefined;
  return ground && { ground, reason: `${reason} ${effectText(effect)}` };
}

/** A skill's evidence also applies to its exact copies, whose own ledgers may not have it. */
function measuredOfCopy(skill: LibrarySkill, skills: LibrarySkill[]): Ground | undefined {
  if (skill.status === 'verified') return undefined;
  const twin = skills.find(
    (other) => other.name === skill.name && measured(other) && contentOf(other.file) === contentOf(skill.file),
  );
  const ground = twin && measured(twin);
  if (!ground) return undefined;
  const where = dirname(twin.file);
  return { ...ground, reason: `${t(`It is an exact copy of ${where}.`, `它与 ${where} 完全相同。`)} ${ground.reason}` };
}

/** The skills that would break without this one. */
function dependentsOf(skill: LibrarySkill, skills: LibrarySkill[], links: string[]): LibrarySkill[] {
  const folder = dirname(skill.file);
  const inward = links.filter((link) => isWithin(folder, realpathSync.native(link)));
  return skills.filter(
    (other) =>
      other !== skill &&
      (skill.usedBy.includes(other.file) ||
        isWithin(folder, other.file) ||
        inward.some((link) => isWithin(dirname(other.file), link) && !isWithin(dirname(other.file), folder))),
  );
}

/** What the evidence says could be retired. How lately a skill was used plays no part. */
export function proposeRetirements(skills: LibrarySkill[]): Proposal[] {
  const surplus = surplusSkills(skills);
  const links = liveLinks(skills.map(({ file }) => dirname(file)));
  return skills.flatMap((skill) => {
    const duplicate = surplus.get(skill);
    const ground: Ground | undefined =
      measured(skill) ?? measuredOfCopy(skill, skills) ?? (duplicate && { ground: 'duplicate', ...duplicate });
    if (!ground) return [];
    const names = dependentsOf(skill, skills, links)
      .map((other) => other.name)
      .join(', ');
    const wasAlone = ground.ground !== 'duplicate' && skill.effect?.ranAlone;
    const helped = skill.runners.find(({ status }) => status === 'verified' && ground.ground === 'harmful')?.label;
    const caution = [
      wasAlone && t('It may do better beside the skills that it uses.', '与它所使用的技能一起时，它的表现可能更好。'),
      helped && t(`It is verified on ${helped}.`, `它已在 ${helped} 上得到验证。`),
      ground.caution,
      names && t(`These skills use it or lie inside it: ${names}.`, `以下技能用到它或位于其中：${names}。`),
    ]
      .filter(Boolean)
      .join(' ');
    return [{ name: skill.name, file: skill.file, ...ground, caution: caution || undefined }];
  });
}
