import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';
import { RULE_IDS } from '../rubric/rules/ids';

/** Both programs that start the server are in `dist/`; npm reaches one through a link. */
const folder = join(realpathSync(process.argv[1] ?? '.'), '..', '..', 'docs');

function sectionOf(rule: string): [page: string, anchor: string] {
  if (RULE_IDS.includes(rule)) return ['rules.md', rule];
  if (rule === 'loose-check') return ['cases.md', 'loose-checks'];
  if (rule.startsWith('lesson-')) return ['lessons.md', rule];
  return ['editor.md', 'what-is-checked'];
}

/** The address of a rule's entry in the manual that ships with the package. */
export function manualEntry(rule: string): string {
  const [page, fragment] = sectionOf(rule);
  return URI.file(join(folder, page)).with({ fragment }).toString();
}
