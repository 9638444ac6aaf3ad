import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What real skills often have and the examples lack. */
const VARIED = `---
name: varied
description: >
  Totals invoices.

  Use when the user asks for a sum.
version: 1.0
allowed-tools:
  - Read
metadata:
  tags: ["sums", invoices] # by topic
---

# Varied

> Use the \`ticket-triage\` skill first, and then the \`absent\` skill.

## Step 1: Read

See [the rates](rates.md#vat), <https://example.com> and \`references/absent.md\`.

| Case | Action |
|---|---|
| It fails | Retry as needed. 必要时重试。 |

\`\`\`sh
python scripts/total.py && rm -rf out
\`\`\`

${'- One more rate.\n'.repeat(500)}`;

/** Only functions that have run are saved, so lint runs on a mix of skills, without its cache and then with it. */
export function saveBytecode() {
  const folder = mkdtempSync(join(tmpdir(), 'skillgauge-build-'));
  const skills = join(folder, 'skills');
  try {
    cpSync('examples', skills, { recursive: true });
    mkdirSync(join(skills, 'varied'));
    writeFileSync(join(skills, 'varied/SKILL.md'), VARIED);
    writeFileSync(join(skills, 'varied/rates.md'), '# VAT\n\nSee [the law](law.md).\n');
    for (const format of ['text', 'json']) {
      execFileSync(process.execPath, ['dist/cli.js', 'lint', skills, '--format', format, '--fail-on=never'], {
        env: { ...process.env, SKILLGAUGE_CACHE_DIR: join(folder, 'cache'), SKILLGAUGE_SAVE_BYTECODE: '1' },
      });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
