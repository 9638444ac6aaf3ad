export function lessonFile(fields: Record<string, unknown> = {}, parts: Record<string, string> = {}) {
  const header = { title: 'git push is rejected after a rebase', domain: 'git', status: 'published', ...fields };
  const { problem, fix, verification } = {
    problem: '`git push` prints "non-fast-forward".',
    fix: 'Run `git pull --rebase`, then push again. It keeps both sides.',
    verification: '`git status` says that the branch is up to date.',
    ...parts,
  };
  const yaml = Object.entries(header).map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  return `---\n${yaml.join('')}---\n\n## Problem\n\n${problem}\n\n## Fix\n\n${fix}\n\n## Verification\n\n${verification}\n`;
}

export const pushingSkill = `---
name: ship
description: Ships a branch. Use when the user asks to ship or push their work.
---

# Ship

1. Run \`npm test\` and read its summary.
2. Run \`git push origin HEAD\`.
3. Check that the branch shows on the remote.
`;
