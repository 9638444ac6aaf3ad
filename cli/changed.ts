import { kindOf } from '../workspace/skills';

/** `--changed` may stand alone, so in `--changed skills/` a path arrives in place of the revision. */
export async function splitChanged(
  changed: string | true | undefined,
  usual = 'HEAD',
): Promise<{ ref?: string; path?: string }> {
  if (changed === undefined) return {};
  if (changed === true || changed === '') return { ref: usual };
  const { resolveRevision } = await import('../workspace/git/git');
  return kindOf(changed) && !(await resolveRevision('.', changed)) ? { ref: usual, path: changed } : { ref: changed };
}
