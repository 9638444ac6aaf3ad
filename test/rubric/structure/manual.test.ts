import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { RULE_IDS } from '../../../rubric/rules/ids';
import { libraryRules } from '../../../rubric/rules/library-rules';
import { guards, rules } from '../../../rubric/rules/registry';
import { hostTables, rulesPage } from '../../../scripts/manual';
import { skillWith } from './skill';

const all = [...guards, ...rules];

describe.each(all.map((rule) => [rule.id, rule.docs]))('%s', (id, { bad, good }) => {
  const messages = ({ text, files, fileName = 'SKILL.md', hosts }, language) =>
    lint(skillWith(text, { files, path: `/skills/example/${fileName}` }), { hosts, language })
      .findings.filter(({ rule }) => rule === id)
      .map(({ message }) => message);

  test('reports its bad example, in both languages', () => {
    expect(messages(bad, 'en')[0]).toMatch(/[a-z]+ [a-z]+/);
    expect(messages(bad, 'zh')[0]).toMatch(/[\u4e00-\u9fff]/);
  });
  test('passes its good example', () => expect(messages(good)).toEqual([]));
});

test('rubric/rules/ids.ts lists every rule', () => {
  expect(RULE_IDS.toSorted()).toEqual([...all, ...libraryRules].map(({ id }) => id).toSorted());
});

describe('the manual is current (`npm run docs` writes it)', () => {
  test('rules', () => expect(rulesPage()).toMatchFileSnapshot('../../../docs/rules.md'));
  test('hosts', () => {
    const page = readFileSync('docs/hosts.md', 'utf8').replace(
      /(?<=<!-- generated -->\n).*(?=<!-- end -->)/s,
      hostTables,
    );
    return expect(page).toMatchFileSnapshot('../../../docs/hosts.md');
  });
});
