import type { Severity } from '../finding';

/** The manual's entries for the rules that depend on other skills. `library/` checks them. */
export const libraryRules: readonly { id: string; severity: Severity; what: string; why: string }[] = [
  {
    id: 'missing-skill',
    severity: 'warning',
    what: 'A skill that this one uses cannot be found. A name in a sentence gives a note, and a link that `broken-path` reports gives only that finding.',
    why: 'The agent cannot load it, so it skips the step or improvises.',
  },
  {
    id: 'skill-cycle',
    severity: 'warning',
    what: 'Skills use each other in a circle, with no condition on any of the uses.',
    why: 'The agent may go round without end.',
  },
  {
    id: 'duplicate-name',
    severity: 'warning',
    what: "Skills share a name. Exact copies give a note; a source and its copies, admitted or in hosts' folders, are one skill.",
    why: 'A host that sees both may load only one of them.',
  },
  {
    id: 'competing-descriptions',
    severity: 'info',
    what: 'Two descriptions ask for the same requests, and neither names the other.',
    why: 'The agent has nothing to choose between them by.',
  },
  {
    id: 'listing-over-budget',
    severity: 'warning',
    what: 'The names and descriptions that a host would load pass its budget.',
    why: 'The host shortens the list, so the model never sees some of the trigger words.',
  },
];
