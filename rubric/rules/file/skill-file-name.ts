import { posix } from 'node:path';
import { loadProblem } from '../../hosts/consequence';
import { firstLineOf } from '../../lines';
import type { Rule } from '../../rule';
import { shown } from '../../shown';
import { SOUND } from '../example';

export const skillFileName: Rule = {
  id: 'skill-file-name',
  severity: 'error',
  loss: { dimension: 'frontmatter', points: 3 },
  docs: {
    what: 'The file is not named exactly `SKILL.md`.',
    why: 'Another letter case may work on macOS or Windows, but hosts on Linux never find the file.',
    basis: 'host',
    bad: { ...SOUND, fileName: 'skill.md' },
    good: SOUND,
  },
  check(context) {
    const { skill, t } = context;
    const name = posix.basename(skill.path);
    if (name === 'SKILL.md') return [];
    const what = t(`The file is named ${shown(name)}`, `文件名是 ${shown(name)}`);
    const title = t('Rename the file to SKILL.md', '将文件重命名为 SKILL.md');
    const isTaken = skill.files.list('.')?.includes('SKILL.md');
    return [
      {
        ...firstLineOf(skill.text),
        ...loadProblem('file-name', context, what, t('Name it `SKILL.md`.', '请命名为 `SKILL.md`。')),
        fixes: () =>
          isTaken ? [] : [{ title, safe: false, edits: [], files: [{ kind: 'rename', from: name, to: 'SKILL.md' }] }],
      },
    ];
  },
};
