import { expect, test } from 'vitest';
import { concernOf } from '../../client/library/attention';

test.each([
  [{ status: 'verified', findings: { error: 1 } }, 'errors'],
  [{ status: 'harmful', interrupted: {} }, 'harmful'],
  [{ status: 'stale', interrupted: {} }, 'unfinished'],
  [{ status: 'stale', findings: { error: 0, warning: 3 } }, 'stale'],
  [{ status: 'unverified' }, undefined],
])('a skill that is %j has the concern %s', (skill, concern) => expect(concernOf(skill)).toBe(concern));
