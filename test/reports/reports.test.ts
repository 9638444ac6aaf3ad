import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { writeReports } from '../../app/evaluation/report';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import { summarize } from '../../evaluation/results/summarize';
import { comparisonPage, comparisonText } from '../../reports/evaluation/comparison';
import { renderReport } from '../../reports/evaluation/render';
import { cost, duration, points } from '../../workspace/figures';
import { textTable } from '../../workspace/text-table';
import { folderWith } from '../support/folder';
import { sample } from './sample';

const FORMATS = ['text', 'html', 'markdown', 'junit'] as const;
const helps = () => sample(['PPPPP FFFFP', 'PPPPF FFFFE', 'PPPPP FFFFF']);

/** The words that a reader sees, whatever the format. */
function words(format, { evaluation, result }, options = {}) {
  return renderReport(format, evaluation, result, options)
    .replace(/<style>.*<\/style>|<[^>]+>|[\\\u200B]/gs, '')
    .replaceAll('&#39;', "'")
    .replaceAll('&quot;', '"')
    .replace(/\s+/g, ' ');
}

afterEach(() => vi.unstubAllEnvs());

describe.each(FORMATS)('the %s report', (format) => {
  it('gives the verdict, the interval, the costs, the baseline and what it holds for', () => {
    const evaluated = helps();
    const [low, high] = evaluated.result.interval.map((bound) => Math.round(bound * 100));
    const text = words(format, evaluated);
    for (const part of [
      'The skill makes the agent do better.',
      '+87',
      `98% interval +${low} to +${high}`,
      '4,500 in, 150 out',
      '45.0 s',
      '$0.15',
      "The baseline's agent listed these skills: other-skill.",
      'Each run had a fresh folder.',
      'holds for these cases, this runner and this model (model · scripted)',
    ]) {
      expect(text).toContain(part);
    }
  });

  it('shows every warning and diagnosis', () => {
    const evaluated = sample(['PPPPE PPPPP', 'FFFFF FFFFF']);
    const { warnings, diagnoses } = evaluated.result;
    expect([warnings.length, diagnoses.length].every((count) => count > 1)).toBe(true);
    for (const { message } of [...warnings, ...diagnoses]) expect(words(format, evaluated)).toContain(message);
  });

  it('gives no difference or interval where the verdict is withheld', () => {
    const text = words(format, sample(['PPPPP FFEEE', 'PPPPP FFEEE']));
    expect(text).toContain('No verdict: too many runs measured nothing.');
    expect(text).not.toMatch(/\+100|interval|inconclusive/);
  });

  it('makes up no rate where nothing was measured', () => {
    expect(words(format, sample(['EE EE']))).not.toMatch(/\b0%|NaN|undefined/);
  });

  it('says when it is stale', () => {
    expect(words(format, helps(), { stale: true })).toContain('have changed since this was measured');
  });

  it('is in Chinese for a Chinese reader', () => {
    vi.stubEnv('SKILLGAUGE_LANG', 'zh-cn');
    const text = words(
      format,
      sample(['PPPPP FFFFF', 'PPPPP FFFFF'], { text: () => '潮汐', kind: 'section', label: '步骤' }),
    );
    expect(text).toContain('“步骤”一节');
    expect(text).not.toMatch(/\b(the|with|run|runs|case)\b/i);
  });
});

it('keeps the page of an evaluation with endless answers small enough to open', () => {
  const { evaluation, result } = sample(Array(20).fill(`${'P'.repeat(25)} ${'F'.repeat(25)}`));
  for (const run of evaluation.runs) run.answer = 'x'.repeat(100_000);
  const page = renderReport('html', evaluation, result);
  expect(page.length).toBeLessThan(8_000_000);
  expect(page).toContain('more characters are in .skillgauge/runs/');
});

describe('JUnit', () => {
  const faults = ({ evaluation, result }, failOn) =>
    [...renderReport('junit', evaluation, result, { failOn }).matchAll(/<testcase name="(.+?)".*\s*<([\w-]+)/g)].map(
      ([, name, child]) => `${name}: ${child}`,
    );

  it('fails a case only where most runs with the skill fail', () => {
    expect(faults(sample(['PPPFF FFFFF', 'PPFFF PPPPP', 'PPPPP PPPPP', 'EEEEE FFFFF']), ['hurts'])).toEqual([
      'verdict: error',
      'case 1: system-out',
      'case 2: failure',
      'case 3: system-out',
      'case 4: error',
    ]);
  });

  it.each([
    ['PPPPPP FFFFFF', 'inconclusive', 'system-out'],
    ['FFFFFF PPPPPP', 'hurts', 'failure'],
    ['FFFFFF PPPPPP', 'no-effect', 'failure'],
    ['FFFFFF PPPPPP', 'never', 'system-out'],
    ['PF PF', 'no-effect', 'skipped'],
    ['PF PF', 'inconclusive', 'failure'],
    ['EE PP', 'never', 'error'],
  ])('gates the verdict on %s as --fail-on %j does', (marks, failOn, child) => {
    expect(faults(sample([marks]), failOn)[0]).toBe(`verdict: ${child}`);
  });
});

describe("skill-creator's files", () => {
  function written({ evaluation, result }) {
    const folder = folderWith();
    writeReports(join(folder, 'out'), evaluation, result);
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return {
      paths: files.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll('\\', '/')),
      json: (path) => JSON.parse(readFileSync(join(folder, 'out', path), 'utf8')),
    };
  }

  it('have its layout and its figures, and leave out runs that measured nothing', () => {
    const { paths, json } = written(sample(['PPPF FFPE']));
    expect(paths).toEqual(expect.arrayContaining(['out/report.html', 'out/report.md', 'out/junit.xml']));
    expect(paths.filter((path) => path.endsWith('grading.json'))).toHaveLength(7);
    expect(json('eval-1/with_skill/run-4/grading.json')).toMatchObject({
      expectations: [{ text: 'contains: "06:40"', passed: false, evidence: 'Not in the answer.' }],
      summary: { passed: 0, failed: 1, total: 1, pass_rate: 0 },
    });
    const { metadata, runs, run_summary } = json('benchmark.json');
    expect(metadata).toMatchObject({ skill_name: 'tides', evals_run: [1], runs_per_configuration: 4 });
    expect(runs[0]).toMatchObject({ eval_id: 1, configuration: 'with_skill', run_number: 1, result: { tokens: 310 } });
    expect(run_summary.with_skill.pass_rate).toEqual({ mean: 0.75, stddev: 0.5, min: 0, max: 1 });
    expect(run_summary.delta).toEqual({ pass_rate: '+0.42', time_seconds: '+2.0', tokens: '+200' });
  });

  it('count a run that ran out of time as failed', () => {
    const { evaluation } = sample(['F F']);
    Object.assign(evaluation.runs[0], { end: { kind: 'exhausted', limit: 'time' }, grades: [] });
    const grading = written({ evaluation, result: summarize(evaluation) }).json('eval-1/with_skill/run-1/grading.json');
    expect(grading.expectations).toMatchObject([{ passed: false, evidence: 'The agent ran out of time.' }]);
  });

  it("stay in their folder, whatever a case or an agent's file is called", () => {
    const { paths } = written(sample(['P F'], { text: (name) => `../../${name}:*` }));
    expect(paths.filter((path) => !/^out\/[\w./-]+$/.test(path))).toEqual([]);
  });
});

it('compares two evaluations in the same words as text and as a page', () => {
  const older = sample(['FFFFF FFFFF', 'PFFFF FFFFF']).evaluation;
  const newer = sample(['PPPPP FFFFF', 'PPPPP FFFFF'], {
    id: 'newer',
    skill: { ...older.skill, hash: 'edited' },
  }).evaluation;
  for (const render of [comparisonText, comparisonPage]) {
    expect(render(compareEvaluations(older, newer))).toMatch(/Changed: skill\..*on 2 shared cases: better, \+90/s);
  }
});

it('rounds no figure to one that misleads', () => {
  expect([0.003, -0.6, 0].map(points)).toEqual(['+0.3', '−60', '0']);
  expect([undefined, 0.0004, 1.5].map((costUsd) => cost({ costUsd }))).toEqual(['–', '$0.0004', '$1.50']);
  expect([1500, 119_700, 15_000_000].map(duration)).toEqual(['1.5 s', '2 min 0 s', '4 h 10 min']);
});

it('lines up Chinese in a terminal', () => {
  expect(
    textTable([
      ['用例', 'a'],
      ['abc', 'b'],
    ]),
  ).toBe('用例   a\nabc    b');
});

it('counts discarded runs only for a runner that can see them', () => {
  const { evaluation, result } = helps();
  expect(renderReport('text', evaluation, result)).toContain('some other way: 0');
  expect(renderReport('text', evaluation, { ...result, baselineSkills: undefined })).not.toContain('discarded');
});
