import fc from 'fast-check';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { describe, expect, it } from 'vitest';
import { compareEvaluations } from '../../evaluation/results/compare-evaluations';
import { sectionResult } from '../../evaluation/studies/sections';
import { comparisonPage } from '../../reports/evaluation/comparison';
import { renderReport } from '../../reports/evaluation/render';
import { scorecardPage } from '../../reports/evaluation/scorecard';
import { sectionsPage } from '../../reports/evaluation/sections';
import { triggersPage } from '../../reports/evaluation/triggers';
import { paragraph, table } from '../../reports/formats/markdown';
import { emptyScore } from '../../rubric/score';
import { toMarkdown } from '../../workspace/markdown';
import { sample } from './sample';

const HOSTILE = `"'></pre></title>]]><evil a=b>\u001b[2J\u202E\n::error::x\n# [a](command:b) | \`c\` @someone\n\n`;
const text = (written) => `${HOSTILE}${written}`;
const hostile = () => sample(['PPPPE FFFFP', 'FFFFF FFFFF'], { text });

const parser = remark().use(remarkGfm).freeze();
const descendants = ({ children = [] }) => children.flatMap((node) => [node, ...descendants(node)]);
const nodesOf = (markdown) => descendants(parser.parse(markdown));

describe('markup', () => {
  const { evaluation, result } = hostile();
  const triggers = {
    skillName: HOSTILE,
    description: HOSTILE,
    runner: result.runner,
    queries: [{ query: HOSTILE, shouldTrigger: true, triggered: 0, runs: 3, errored: 1, passed: false }],
    errors: [HOSTILE],
    usage: {},
  };
  const sections = { sections: [sectionResult({ title: HOSTILE, line: 1, tokens: 9 }, { ...result, id: HOSTILE })] };
  const aspects = [{ aspect: 'gaps', points: 0, outOf: 3, remarks: [HOSTILE] }];
  const architecture = { points: 0, outOf: 12, aspects, judge: result.runner, panelSize: 3 };
  const pages = {
    report: renderReport('html', evaluation, result),
    comparison: comparisonPage(compareEvaluations(evaluation, evaluation)),
    triggers: triggersPage(triggers),
    sections: sectionsPage(HOSTILE, sections),
    scorecard: scorecardPage(HOSTILE, { rules: emptyScore(), architecture, triggers, sections }),
  };

  it.each(Object.entries({ ...pages, junit: renderReport('junit', evaluation, result) }))(
    'of the %s holds it as text',
    (_, markup) => {
      expect(markup).toContain('&lt;evil a=b&gt;');
      for (const raw of ['<evil', `"'`, ']]>', '\u001b', '\u202E']) expect(markup).not.toContain(raw);
    },
  );

  it.each(Object.entries(pages))('of the %s may load and run nothing', (_, markup) => {
    expect(markup).toMatch(
      /content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-[^']+'"/,
    );
    expect(markup).not.toMatch(/<script|<link|\s(src|href|style)=|url\(/);
  });
});

it('starts no line of its own in the text report', () => {
  const { evaluation, result } = hostile();
  expect(renderReport('text', evaluation, result)).not.toMatch(/^\s*(::|# )/m);
});

describe('Markdown', () => {
  const markdownText = (written) => toMarkdown([paragraph(written)]);

  it('has the structure of a harmless report', () => {
    const structure = ({ evaluation, result }) =>
      nodesOf(renderReport('markdown', evaluation, result)).map(({ type }) => type);
    expect(structure(hostile())).toEqual(structure(sample(['PPPPE FFFFP', 'FFFFF FFFFF'])));
  });

  it('mentions nobody and links nowhere', () => {
    expect(markdownText('@someone #12 https://example.invalid www.example.invalid')).not.toMatch(/@\w|#\d|:\/\/|www\./);
  });

  it('shows any text as it was written, in a paragraph or a cell', () => {
    const marks = fc
      .string({ unit: fc.constantFrom(...'\\`*_[]()<>|~#&$!-+=.:@/ 1a\n'), minLength: 1 })
      .filter((written) => written.trim() !== '');
    const property = fc.property(marks, (written) => {
      const expected = written.replace(/\s+/g, ' ').trim();
      const seen = (markdown) =>
        nodesOf(markdown).map(({ type, value }) => (type === 'text' ? value.replaceAll('\u200B', '') : type));
      expect(seen(markdownText(written))).toEqual(['paragraph', expected]);
      expect(seen(toMarkdown([table([written], [])]))).toEqual(['table', 'tableRow', 'tableCell', expected]);
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});
