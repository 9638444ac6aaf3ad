import { type Check, type Count, isActionCheck, isPatternCheck, type ToolPattern } from './case';

export function describeStep(step: string | ToolPattern): string {
  if (typeof step === 'string') return `/${step}/`;
  const { tool, args } = step;
  return args === undefined ? tool : `${tool} ${typeof args === 'string' ? `/${args}/` : JSON.stringify(args)}`;
}

function describeTest(check: Check): string {
  if (isPatternCheck(check)) return `/${check.value}/${check.flags ?? ''}`;
  if ('value' in check) return JSON.stringify(check.value);
  if ('steps' in check) return check.steps.map(describeStep).join(' → ');
  if ('tool' in check) return describeStep(check);
  return 'run' in check ? check.run : '';
}

/** A check in one line, in the case file's own words. A stored grade is known by it. */
export function describeCheck(check: Check): string {
  const { min, max, afterTurn } = check as Check & Count;
  const limits = Object.entries({ min, max, afterTurn }).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} ${value}`,
  );
  const parts = ['path' in check && check.path, describeTest(check), limits.length > 0 && `(${limits.join(', ')})`];
  return `${check.type}: ${parts.filter(Boolean).join(' ')}`;
}

/** The branches of a pattern that `|` divides outside any brackets. */
function alternativesOf(pattern: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const [token] of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === '|' && depth === 0) alternatives.push('');
    else alternatives.push(`${alternatives.pop()}${token}`);
  }
  return alternatives;
}

/** Whether a pattern on commands is about mocked programs alone, so that the mocks see all that it could match. */
export function namesMockedProgram(pattern: string, programs: string[]): boolean {
  const programOf = (branch: string): string =>
    /^(?:\^|\\b)*((?:[\p{L}\w/-]|\\[.+/-]|\.(?=\w))+)/u.exec(branch)?.[1]?.replaceAll('\\', '') ?? '';
  return alternativesOf(pattern).every((branch) => programs.includes(programOf(branch)));
}

/** Whether a check can be graded with no sight of the agent's actions but its calls to these mocks. */
export function isSeenByMocks(check: Check, programs: string[]): boolean {
  if (!isActionCheck(check)) return true;
  const steps = 'steps' in check ? check.steps : ['value' in check ? check.value : check];
  return steps.every((step) => typeof step === 'string' && namesMockedProgram(step, programs));
}

/** Brackets are left alone, since they are common in real names, as in `app/[id].tsx`. */
export function isGlob(path: string): boolean {
  return /[*?]|\{.*,.*\}/.test(path);
}
