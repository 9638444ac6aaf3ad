import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitIn } from '../support/repository';

export const SKILL = 'skills/sums/SKILL.md';

export const original = `---
name: sums
description: Adds up the amounts on invoices. Use when the user asks for the total of some invoices.
---

# Sums

## Steps

1. Read the amounts that the user gives, and list them one to a line.
2. Add them up, starting from the first and leaving none out.
3. Print the total on a line of its own, and nothing after it.
4. Check that the number of amounts is the number that the user gave.
`;

/** The rule that makes the agent right. */
export const RULE = 'Subtract every refund.';
export const better = original.replace('none out.', `none out. ${RULE}`);
export const reworded = original.replace('Print the total', 'Write the total');

const MONTHS = ['January', 'February', 'March', 'April', 'June', 'July'];
export const answerTo = (prompt: string) => `${7000 + MONTHS.findIndex((month) => prompt.includes(month))}.25`;

function casesFile(count: number) {
  const evals = MONTHS.slice(0, count).map((month) => ({
    id: month,
    prompt: `Close the books for ${month}.`,
    checks: [{ type: 'contains', value: answerTo(month) }],
  }));
  return JSON.stringify({ skill_name: 'sums', evals });
}

export const projectFiles = (cases = 4) => ({
  [SKILL]: original,
  'skills/sums/evals/evals.json': casesFile(cases),
  'notes.md': 'committed\n',
});

/** All of a checkout that the improver must leave as it is. */
export function checkoutOf(root: string) {
  return {
    index: readFileSync(join(root, '.git/index')).toString('base64'),
    status: gitIn(root, '--no-optional-locks', 'status', '--porcelain', '--branch', '-uall'),
    changes: gitIn(root, '--no-optional-locks', 'diff-index', '--patch', 'HEAD'),
    head: gitIn(root, 'rev-parse', 'HEAD'),
    worktrees: gitIn(root, 'worktree', 'list'),
  };
}

export const commitsOn = (root: string, branch: string) =>
  Number(gitIn(root, 'rev-list', '--count', `main..${branch}`));
export const textOn = (root: string, branch: string) => `${gitIn(root, 'show', `${branch}:${SKILL}`)}\n`;
