import { offerCases } from '../../evaluation/cases/drafting/offer';
import type { RunContext } from '../../evaluation/engine/context';
import { preferences } from '../../library/profile/profile';
import type { Case } from '../../workspace/cases/case';
import { loadCases } from '../../workspace/cases/load';
import { defaultCaseFile } from '../../workspace/cases/places';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { SkillLocation } from './stored';

/** The cases with these ids, in the order of their files; all of them where there are no ids. */
export function chosenCases({ folder }: SkillLocation, wanted: string[] = []): Case[] {
  const cases = loadCases(folder);
  const known = cases.map(({ id }) => id);
  const ids = wanted.flatMap((text) => (known.includes(text) ? text : text.split(',').map((id) => id.trim())));
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return ids.length > 0 ? cases.filter(({ id }) => ids.includes(id)) : cases;
  const list = known.join(', ') || '–';
  throw new UserError(
    t(`There is no case ${unknown}. The cases are: ${list}`, `没有用例 ${unknown}。现有用例：${list}`),
  );
}

export function requireCases(cases: Case[], { folder }: SkillLocation): Case[] {
  if (cases.length > 0) return cases;
  const file = defaultCaseFile(folder);
  throw new UserError(t(`This skill has no cases. Write them in ${file}.`, `该技能没有用例。请写在 ${file} 中。`), {
    code: 'draft',
    kind: 'cases',
  });
}

/** For a skill with no cases: drafts for its author to confirm, or a scaffold. */
export async function draftedCases(
  place: SkillLocation,
  { judge, conversation }: Pick<RunContext, 'judge' | 'conversation'>,
  yes: boolean | undefined,
): Promise<Case[]> {
  const offer = {
    skillFile: place.skillFile,
    adviser: judge,
    conversation,
    yes,
    preferences: preferences(place.folder),
  };
  return requireCases(await offerCases(offer), place);
}
