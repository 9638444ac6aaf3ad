import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { chooseSections, evaluateSections, planSections } from '../../evaluation/studies/sections';
import { loadStudies, saveTriggers } from '../../evaluation/studies/stored';
import { testTriggers, triggerRunsLeft } from '../../evaluation/studies/triggers';
import { contextOf, crash, project, SKILL } from './run-context';

const readsSkill = ({ skillFolder }) => readFileSync(join(skillFolder, 'SKILL.md'), 'utf8');

describe('trigger tests', () => {
  const should = ['total May', 'total June', 'add up the bills'].map((query) => ({ query, shouldTrigger: true }));
  const nearMisses = ['total recall', 'totally', 'tidy this CSS'].map((query) => ({ query, shouldTrigger: false }));
  const design = (skillFile: string) => ({ skillFile, queries: [...should, ...nearMisses], runsPerQuery: 2 });
  const picksOnTotal = (request) => (request.prompt.includes('total') ? readsSkill(request) : 'No.');

  it('give precision and recall, also where the runner cannot see a skill load', async () => {
    const { skillFile } = project();
    const result = await testTriggers(design(skillFile), contextOf(picksOnTotal));
    expect(result).toMatchObject({ precision: 2 / 4, recall: 2 / 3 });
    saveTriggers(skillFile, SKILL, result);
    appendFileSync(skillFile, 'A new line of the body.');
    expect(loadStudies(skillFile).triggers.stale).toBe(false);
    writeFileSync(skillFile, SKILL.replace('Totals', 'Adds up'));
    expect(loadStudies(skillFile).triggers.stale).toBe(true);
  });

  it('never count an error as "not triggered", and go on where they stopped', async () => {
    const { skillFile } = project();
    const failing = await testTriggers(
      design(skillFile),
      contextOf(({ prompt }) => (prompt.startsWith('total ') ? crash() : 'No.')),
    );
    expect(failing).toMatchObject({ withheld: 'too-many-errors', errors: ['HTTP 429'] });
    expect(failing.recall).toBeUndefined();
    const context = contextOf(() => ({ delivery: 'triggered' }));
    const left = triggerRunsLeft(design(skillFile), context);
    expect(await testTriggers(design(skillFile), context)).toMatchObject({ precision: 2 / 3, recall: 2 / 3 });
    expect([left, context.requests.length]).toEqual([6, 6]);
  });

  it('are refused where the model has no choice', async () => {
    const context = contextOf(() => ({ delivery: 'in-prompt' }));
    await expect(testTriggers(design(project().skillFile), context)).rejects.toThrow('never chooses');
  });
});

describe('a study of sections', () => {
  it('runs the whole skill once, finds the section that matters, and goes stale', async () => {
    const skill = project();
    const study = { ...skill.design(), sections: chooseSections(skill.skillFile, []) };
    const context = contextOf(readsSkill);
    expect(planSections(study, context).runs).toBe(27);
    for await (const { evaluation } of evaluateSections(study, context)) expect(evaluation.state).toBe('finished');
    expect([context.requests.length, planSections(study, context).runs]).toEqual([27, 0]);
    expect(loadStudies(skill.skillFile).sections).toMatchObject({
      stale: false,
      sections: [
        { title: 'Code', line: 7, verdict: 'helps', difference: 1 },
        { title: 'Manners', line: 11, verdict: 'inconclusive', difference: 0 },
      ],
    });
    writeFileSync(skill.skillFile, SKILL.replace('## Code', '## Codes\n'));
    expect(loadStudies(skill.skillFile).sections).toMatchObject({
      stale: true,
      sections: [{ title: 'Manners', line: 12 }],
    });
  });

  it('names the sections that there are', () => {
    const { skillFile } = project();
    expect(chooseSections(skillFile, ['## manners'])[0].remainder).toBe(SKILL.replace('## Manners\n\nBe brief.\n', ''));
    expect(() => chooseSections(skillFile, ['Steps'])).toThrow('"Code", "Manners"');
  });
});
