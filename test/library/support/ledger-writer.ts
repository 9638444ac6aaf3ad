import { writeSync } from 'node:fs';
import { predict } from '../../../library/ledger/entries';

// Writes entries, and prints each id once it is on the disk.
const [root = '', count] = process.argv.slice(2);
for (let done = 0; done < Number(count); done++) {
  const told = { goal: '目标'.repeat(1500), action: 'Act', success: 'It works', skills: [], lessons: [] };
  writeSync(1, `${predict(root, { kind: 'work', ...told })}\n`);
}
