import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { beforeAll, describe, expect, test } from 'vitest';
import { isWorkflow } from '../../../rubric/instructions/kind/workflow';
import { lint } from '../../../rubric/lint';
import { pathMentions } from '../../../rubric/resources/mentions';
import { applyEdits } from '../../../rubric/text-edits';
import { snapshotOf } from '../../../workspace/snapshot';
import { corpus, hasCorpus } from '../../support/corpus';

/** The degradations have word lists of their own, so that they do not remove just what the rules look for. */
const failure =
  /fail|error|troubleshoot|fall(?:s|ing)? ?back|retry|recover|issues?\b|problem|edge case|\b(?:if|when|unless|otherwise)\b|missing|stop|fix|re-?run|→|失败|错|异常|故障|问题|重试|回退|退回|降级|兜底|如果|若|否则|时[，,]|无法|没|未|缺|遇到|为空|超出|拒绝|拦|卡住|不[到够了可明足]|不一致|停/i;
const failureHeading =
  /fail|error|troubleshoot|fallback|recover|issues|problem|edge case|stuck|失败|错误|异常|故障|问题|降级|兜底|边界/i;
const ban =
  /\b(?:never|not|no|avoid|forbid\w*|prohibit\w*|only|instead of|rather than)\b|n['’]t\b|[❌✗🚫⛔不禁勿别只仅]|避免|杜绝/iu;
const banHeading =
  /never|not\b|n['’]t|avoid|anti|red flag|pitfall|mistake|guardrail|rules|iron|forbidden|rationali|excuse|借口|[不禁]|红线|铁律|反模式|误区|陷阱|黑名单/i;

/** Without the sections, lists and tables under one of the headings, and the sentences, rows and code lines with one of the words. */
function stripped({ document: { text, sections, sentences, lists, tables, codeBlocks } }, headings, words) {
  const doomed = [
    ...sections.filter(({ title, isTitle }) => !isTitle && headings.test(title)),
    ...lists.filter(
      ({ leadIn }) => leadIn?.kind === 'paragraph' && leadIn.text.length < 80 && headings.test(leadIn.text),
    ),
    ...tables.filter(({ header }) => header.some((cell) => headings.test(cell.text))),
    ...sentences
      .filter(({ passage, text }) => passage.kind !== 'heading' && words.test(text))
      .map((sentence) => sentence.passage.row ?? sentence),
    ...codeBlocks.flatMap(({ lines }) => lines.filter((line) => words.test(line.text))),
  ].sort((a, b) => a.start - b.start);
  let reached = 0;
  const edits = doomed.flatMap(({ start, end }) => {
    const edit = { start: Math.max(start, reached), end, text: '' };
    reached = Math.max(reached, end);
    return edit.start < end ? [edit] : [];
  });
  return applyEdits(text, edits);
}

const englishHedges = [' as needed', ' if appropriate', ' where possible'];

/** A hedge on each of the first few plain sentences that stand in a numbered step. */
function blurred({ document: { text, steps, sentences } }) {
  const inSteps = sentences.filter(
    ({ start, text: words, passage }) =>
      passage.kind === 'paragraph' &&
      /^[^:：?？]{12,}[a-z\u4e00-\u9fff][.。]?$/.test(words) &&
      steps.some((step) => step.start <= start && start < step.end),
  );
  const edits = inSteps.slice(0, 6).map(({ start, end, text: words }, index) => {
    if (/^[\u4e00-\u9fff]/.test(words)) return { start, end: start, text: '视情况' };
    const at = words.endsWith('.') ? end - 1 : end;
    return { start: at, end: at, text: englishHedges[index % 3] };
  });
  return edits.length >= 3 ? applyEdits(text, edits) : text;
}

function withBrokenPaths(parsed) {
  const files = pathMentions(parsed).filter(
    ({ found, written }) => found?.kind === 'file' && /\/.*\.\w+$/.test(written),
  );
  const edits = files.map(({ end, written }) => {
    const at = end - (written.length - written.lastIndexOf('.'));
    return { start: at, end: at, text: '-gone' };
  });
  return applyEdits(parsed.document.text, edits);
}

/** Other line ends, bullets and emphasis marks, and paragraphs on one line. */
function reformatted({ document: { text, lists, passages } }) {
  const bullets = lists.flatMap(({ ordered, items }) =>
    ordered ? [] : items.map(({ start }) => ({ start, end: start + 1, text: '*' })),
  );
  const unwrapped = passages
    .filter(({ kind, quoted }) => kind === 'paragraph' && !quoted)
    .map(({ start, end }) => ({
      start,
      end,
      text: text.slice(start, end).replace(/(?<=[a-z,])\r?\n *(?=[a-z])/g, ' '),
    }));
  return applyEdits(text, [...bullets, ...unwrapped]).replace(/\r?\n/g, '\r\n');
}

describe.skipIf(!hasCorpus)('real skills', () => {
  let skills = [];
  const relint = ({ snapshot }, text) => lint({ ...snapshot, text }).score;

  beforeAll(() => {
    const files = globSync('skills/**/SKILL.md', { cwd: corpus, dot: true, absolute: true }).sort();
    const chosen = files.filter((_, index) => process.env.WHOLE_CORPUS || index % 4 === 0);
    skills = chosen.map((file) => {
      const snapshot = snapshotOf(file, readFileSync(file, 'utf8'));
      return { file, snapshot, ...lint(snapshot) };
    });
  });

  test.each([
    ['failure-modes', (parsed) => isWorkflow(parsed) && stripped(parsed, failureHeading, failure)],
    ['blacklist', (parsed) => isWorkflow(parsed) && stripped(parsed, banHeading, ban)],
    ['specificity', blurred],
    ['resources', withBrokenPaths],
  ])('lose points for %s when it is taken away', (dimension, degrade) => {
    const sound = skills.filter(
      ({ score: { dimensions } }) => dimensions[dimension].points === dimensions[dimension].outOf,
    );
    const trials = sound
      .map((skill) => ({ skill, text: degrade(skill.parsed) }))
      .filter(({ skill, text }) => text && text !== skill.snapshot.text);
    const unmoved = trials.filter(({ skill, text }) => {
      const after = relint(skill, text);
      return (
        after.points >= skill.score.points || after.dimensions[dimension].points === after.dimensions[dimension].outOf
      );
    });
    console.log(`${dimension}: fell in ${trials.length - unmoved.length} of ${trials.length}`);
    expect(trials.length).toBeGreaterThan(20);
    expect(1 - unmoved.length / trials.length).toBeGreaterThanOrEqual(0.95);
  });

  test('keep their score when they are reformatted', () => {
    const moved = skills.filter((skill) => relint(skill, reformatted(skill.parsed)).points !== skill.score.points);
    expect(moved.map(({ file }) => file)).toEqual([]);
  });
});
