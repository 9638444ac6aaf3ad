import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compositionFindings } from '../../library/composition/findings';
import { useGraph } from '../../library/composition/graph';
import { mentionsIn } from '../../library/composition/mentions';
import { readSummary } from '../../library/skill-summary';
import { surveyLibrary } from '../../library/survey';
import { graphPictures } from '../../reports/library/graph-picture';
import { folderWith } from '../support/folder';
import { skill, skillText } from './support/skills';

function findingsIn(files: Record<string, string>, folder = 'skills/top') {
  const { file, text } = readSummary(join(folderWith({ 'skillgauge.json': '{}', ...files }), folder, 'SKILL.md'));
  return compositionFindings(file, text, (en) => en).map((each) => ({
    ...each,
    words: text.slice(each.start, each.end),
  }));
}

describe('a use', () => {
  const usesIn = (body: string, more = '') => {
    const root = folderWith({ ...skill('top', body, undefined, more), ...skill('read-csv') });
    return useGraph()(join(root, 'top/SKILL.md')).map(({ mention }) => mention.name);
  };

  it.each([
    '1. Use the `read-csv` skill to load the rows.',
    'Invoke the **read-csv** skill.',
    'Load the rows using the\nread-csv skill.',
    'Call the skill `read-csv` first.',
    'Use the "read-csv" skill.',
    'Run /read-csv on the export.',
    'REQUIRED: use data:read-csv.',
    'For each file, use the `read-csv` skill.',
    'If the export is a table, use the `read-csv` skill.',
    'Follow [the reader](../read-csv/SKILL.md).',
    '先调用 `read-csv` 技能读取数据。',
    '使用read-csv技能读取数据。',
    '开始前先阅读 `../read-csv/SKILL.md`。',
  ])('is read in %j', (body) => expect(usesIn(body)).toEqual(['read-csv']));

  it.each([
    'metadata:\n  uses: read-csv\n',
    'metadata:\n  uses: [read-csv]\n',
    'metadata: {"uses": "read-csv, read-csv"}\n',
  ])('is read in the header %j', (more) => expect(usesIn('Go.', more)).toEqual(['read-csv']));

  it.each([
    'For plain tables, use the `read-csv` skill.',
    'Use the `read-csv` skill instead.',
    'Do not use the `read-csv` skill.',
    'Use this skill with any skill.',
    'Stop and say: "No rows. Run `/read-csv` first."',
    'Remind the user that they can invoke the `read-csv` skill.',
    'Use the `top` skill.',
    'Run /usr/bin/env or /clear.',
    'Use the `plugin:absent` skill.',
    '```\nUse the `read-csv` skill.\n```',
    '| Tables | use the `read-csv` skill |',
    '## Related skills\n\n### Data\n\nUse the `read-csv` skill.',
    '- [read-csv](../read-csv/SKILL.md): tables',
    '表格请使用 `read-csv` 技能。',
    '不要调用 `read-csv` 技能。',
  ])('is not read in %j', (body) => expect(usesIn(body)).toEqual([]));

  it('lies on its own words, whatever the text and its line ends', () => {
    const piece = fc.constantFrom(
      'Use the `a-b` skill. ',
      '调用 c 技能',
      'Read ../d/SKILL.md ',
      '\n',
      '```',
      '# ',
      '|',
      '😀',
      '`',
      '*',
    );
    const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const [plain, windows] = ['\n', '\r\n'].map((end) => {
        const text = skillText('x', pieces.join(''), 'd', 'metadata:\n  uses: us e\n').replaceAll('\n', end);
        return mentionsIn(readSummary('x/SKILL.md', text)).map(({ start, end, name, path }) => {
          expect(text.slice(start, end)).toBe(path ?? name);
          return name;
        });
      });
      expect(windows).toEqual(plain);
    });
    fc.assert(property, { seed: 6, numRuns: 150 });
  });
});

describe('findings', () => {
  it.each([
    [skill('skills/top', 'Go.', undefined, 'metadata:\n  uses: gone\n'), 'warning', 'gone'],
    [skill('skills/top', 'Read ../gone/SKILL.md first.'), 'warning', '../gone/SKILL.md'],
    [skill('skills/top', 'Use the `gone` skill. Then use the `gone` skill again.'), 'info', 'gone'],
  ])('name a missing skill once', (files, severity, words) => {
    expect(findingsIn(files)).toMatchObject([{ rule: 'missing-skill', severity, words }]);
  });

  it.each(['.claude/skills/base', 'skills/data/base', 'tools/skills/base'])('see a skill in %s', (folder) => {
    expect(findingsIn({ ...skill('skills/top', 'Use the `base` skill.'), ...skill(folder) })).toEqual([]);
  });

  it('see a skill whose folder has another name', () => {
    expect(
      findingsIn({ ...skill('skills/top', 'Use the `base` skill.'), 'skills/v2/SKILL.md': skillText('base') }),
    ).toEqual([]);
  });

  it('spell out a cycle on each skill in it, and on none that only leads to it', () => {
    const files = {
      ...skill('skills/top', 'Use the `b` skill.'),
      ...skill('skills/b', 'Use the `c` skill.'),
      ...skill('skills/c', 'Use the `top` skill.'),
      ...skill('skills/outer', 'Use the `top` skill.'),
    };
    expect(findingsIn(files)).toMatchObject([
      { rule: 'skill-cycle', message: expect.stringContaining('`top` → `b` → `c` → `top`') },
    ]);
    expect(findingsIn(files, 'skills/outer')).toEqual([]);
    for (const occasion of ['If it fails,', '- **View the logs**:', '- Need the logs?', 'It shows no logs ('])
      expect(findingsIn({ ...files, ...skill('skills/c', `${occasion} use the \`top\` skill.`) })).toEqual([]);
    expect(findingsIn({ ...files, ...skill('skills/c', 'Use the `top` skill for upgrades.') })).toEqual([]);
  });
});

it('draws each family of skills with no box on another, and the arrow that closes a circle marked', () => {
  const uses = (folder: string, names: string) => skill(folder, 'Go.', undefined, `metadata:\n  uses: ${names}\n`);
  const root = folderWith({
    ...uses('a', 'b c <gone>'),
    ...uses('b', 'c'),
    ...uses('c', 'a'),
    ...uses('d', 'd'),
    ...skill('alone'),
  });
  const [family, loop, ...others] = graphPictures(surveyLibrary({ roots: [root], personal: false }).skills).map(
    ({ markup }) => markup,
  );
  expect(others).toEqual([]);
  expect(new Set(family.match(/translate\(\d+ \d+\)/g)).size).toBe(4);
  expect(family.match(/<g class="bad"><path/g)).toHaveLength(1);
  expect(family).toContain('a uses &lt;gone&gt;.');
  expect(loop).toContain('d uses d.');
  expect(family + loop).not.toContain('NaN');
});
