import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { skillName } from '../../evaluation/planning/skill';
import { lessonText } from '../../library/lessons/template';
import { contentFiles } from '../../workspace/content/content-files';
import { skillHash } from '../../workspace/fingerprint';
import { folderWith } from '../support/folder';
import { SKILL } from './run-context';

function skillWith(files: Record<string, string>, links: Record<string, string> = {}) {
  const own = Object.entries({ 'SKILL.md': SKILL, ...files }).map(([path, text]) => [`skill/${path}`, text]);
  const folder = join(folderWith(Object.fromEntries(own)), 'skill');
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  return folder;
}

describe('what an agent gets of a skill', () => {
  const cases = { 'evals/evals.json': '{}' };

  it.each([
    [
      'cases in any format',
      { ...cases, 'test-prompts.json': '[]', 'q.json': '[{"query":"a","should_trigger":true}]' },
      {},
    ],
    ['a link to the cases', cases, { 'notes.json': 'evals/evals.json', more: 'evals' }],
    [
      'the file that the cases are a link to',
      { 'data/real.json': '{}', 'evals/x': '' },
      { 'evals/evals.json': '../data/real.json' },
    ],
    ['the folder that evals is a link to', { 'tests/evals.json': '{}', 'tests/answer.txt': '' }, { evals: 'tests' }],
    ['a link upwards, a loop or a dead link', cases, { up: '..', loop: 'loop', dead: 'gone' }],
    ['stored runs', { '.skillgauge/runs/a.json': '{}' }, { past: '.skillgauge/runs' }],
    ['printed results', { 'now.json': '', 'old.json': '{\n  "verdict": "helps"}' }, {}],
    ['written reports', { 'out/benchmark.json': '{}', 'out/report.html': '', 'out/eval-1/answer.txt': '' }, {}],
  ])('leaves out %s', (_, files, links) => {
    expect(contentFiles(skillWith(files, links))).toEqual(['SKILL.md']);
  });

  it('has its resources, and those shared by a link that the settings name', () => {
    const shared = { '../shared/style.md': '', '../skillgauge.json': '{"evaluation":{"include":["refs"]}}' };
    const folder = skillWith({ ...shared, 'data.json': '{}', 'report.md': '' }, { refs: '../shared' });
    expect(contentFiles(folder)).toEqual(['SKILL.md', 'data.json', 'refs/style.md', 'report.md']);
  });

  it("lacks the project's lessons where the skill is the project, and keeps a course's chapters", () => {
    const lesson = lessonText({ title: 'invoices fails case 1' }, (en) => en);
    const files = { 'lessons/case-1.md': lesson, 'lessons/verbs.md': '# Verbs' };
    expect(contentFiles(skillWith({ ...files, 'skillgauge.json': '{}' }))).toEqual(['SKILL.md', 'lessons/verbs.md']);
    expect(contentFiles(skillWith({ ...files, '../skillgauge.json': '{}' }))).toHaveLength(3);
  });

  it('has one hash however it was saved, and another when a resource changes', () => {
    const hash = (files: Record<string, string>) => skillHash(join(skillWith(files), 'SKILL.md'));
    expect(hash({ 'SKILL.md': `\uFEFF${SKILL.replaceAll('\n', '\r\n')}`, '.DS_Store': 'x' })).toBe(hash({}));
    expect(hash({ 'a.md': '1' })).not.toBe(hash({ 'a.md': '2' }));
  });
});

describe("a skill's name", () => {
  const nameOf = (text: string) => skillName(join(skillWith({ 'SKILL.md': text }), 'SKILL.md'));

  it("is its folder's where its own would lead out of the run's", () => {
    expect([nameOf(SKILL), nameOf(SKILL.replace('invoices', '../../x'))]).toEqual(['invoices', 'skill']);
  });

  it('is refused where an agent would not find the file', () => {
    expect(() => skillName(join(folderWith({ 'skill.md': SKILL }), 'skill.md'))).toThrow('Rename it to SKILL.md');
  });

  it('is refused with the cause where the header does not parse', () => {
    expect(() => nameOf('---\nname: [a\n---\n')).toThrow('"name" does not parse');
    expect(() => nameOf('# Title')).toThrow('frontmatter: it is missing');
  });
});
