import type { Example } from '../../rule';
import { withBody } from '../example';

const sound = {
  steps:
    '1. Read the CSV that the user names.\n2. Write the total to `summary.json`.\n3. Check it against the last row.',
  failures: 'If a row has no amount, stop and show it to the user.',
  bans: 'Never edit the CSV. Do not guess an amount.',
};

export const PUBLISHING_STEPS = `${sound.steps}\n4. Upload the summary to the finance portal.`;

/** A sound workflow, with some of its parts replaced. */
export function withWorkflow(parts: Partial<typeof sound> = {}): Example {
  const { steps, failures, bans } = { ...sound, ...parts };
  return withBody(['## Steps', steps, failures, bans].filter(Boolean).join('\n\n'));
}
