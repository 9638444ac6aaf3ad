import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';
import { rules } from '../rubric/rules/registry';

/** Both programs that start the server are in `dist/`; npm reaches one through a link. */
const folder = join(realpathSync(process.argv[1] ?? '.'), '..', '..', 'docs');

function placeOf(rule: string): [page: string, anchor: string] {
  if (rules.some(({ id }) => id === rule)) return ['rules.md', rule];
  if (rule === 'loose-check') return ['cases.md', 'loose-checks'];
  if (rule.startsWith('lesson-')) return ['lessons.md', rule];
  return rule.startsWith('invalid-') ? ['editor.md', 'what-is-checked'] : ['library.md', 'findings'];
}

/** The address of a rule's entry in the manual that ships with the package. */
export function manualEntry(rule: string): string {
  const [page, fragment] = placeOf(rule);
  return URI.file(join(folder, page)).with({ fragment }).toString();
}
