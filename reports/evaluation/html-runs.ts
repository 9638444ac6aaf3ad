import { ARMS, type Arm, type Grade, type OutputFile, type Run } from '../../evaluation/records/evaluation';
import type { KeptFiles } from '../../evaluation/records/kept-files';
import { armNames, endText, outcomeName, unreadableText } from '../../evaluation/records/wording';
import type { CaseResult, Result } from '../../evaluation/results/result';
import { mockCallsIn } from '../../evaluation/runners/actions';
import type { TranscriptEntry } from '../../evaluation/runners/runner';
import { excerpt } from '../../workspace/excerpt';
import { count, duration, tokens } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { type Content, type Html, html } from '../formats/html';
import { actionButton, badge, type Tone } from '../formats/page';
import { type FileHeading, fileHeadings } from './html-files';
import { tallyText } from './wording';

/** The agents' text that one page holds, shared out among its runs, so that a large evaluation still opens. */
const PAGE_CHARACTERS = 6_000_000;
const MAX_IN_ONE_TEXT = 20_000;
const LEAST_IN_ONE_TEXT = 200;
const MAX_STEPS = 60;
const CASES_UNFOLDED = 3;

const OUTCOME_STYLES: Record<Run['outcome'], { tone: Tone; mark: string }> = {
  passed: { tone: 'good', mark: '✓' },
  failed: { tone: 'bad', mark: '✗' },
  errored: { tone: 'warn', mark: '!' },
  discarded: { tone: 'warn', mark: '!' },
  ungraded: { tone: 'neutral', mark: '?' },
};

export const RUN_STYLE = `
.case > summary .tallies { margin: 4px 0 0; }
.tallies, .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 0 16px; }
.tallies > *, .pair > * { min-width: 0; }
.marks { font-weight: 700; overflow-wrap: anywhere; letter-spacing: 1px; }
.run h4 { margin-top: 8px; }
.round { margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line); }
.said { margin: 6px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.grades { list-style: none; padding: 0; }
.grades li { margin: 6px 0; }
.grades blockquote { font-size: 0.9em; }
`;

type Clip = (text: string) => string;

function clipperFor(runs: Run[]): Clip {
  const texts = runs.reduce(
    (sum, { files, transcript }) =>
      sum + 1 + Math.min(files.length, MAX_STEPS) + 2 * Math.min(transcript.length, MAX_STEPS),
    0,
  );
  const limit = Math.max(LEAST_IN_ONE_TEXT, Math.min(MAX_IN_ONE_TEXT, Math.floor(PAGE_CHARACTERS / texts)));
  return (text) => {
    if (text.length <= limit) return text;
    const left = count(text.length - limit);
    return `${text.slice(0, limit)}\n${t(`… ${left} more characters are in .skillgauge/runs/`, `… 其余 ${left} 个字符见 .skillgauge/runs/`)}`;
  };
}

function block(text: string): Html {
  // HTML drops a line break that opens a `pre`, so ours goes first and the text keeps its own.
  return html`<pre tabindex="0">${'\n'}${text}</pre>`;
}

function folded<Item>(title: string, items: Item[], show: (item: Item) => Content): Content {
  const left = items.length - MAX_STEPS;
  const rest = left > 0 && html`<p class="muted">${t(`… and ${left} more.`, `… 还有 ${left} 项。`)}</p>`;
  return (
    items.length > 0 &&
    html`<details class="small"><summary>${title} (${items.length})</summary>${items.slice(0, MAX_STEPS).map(show)}${rest}</details>`
  );
}

function userMessage(text: string): Html {
  return html`<p class="said"><b>${t('User:', '用户：')}</b> ${text}</p>`;
}

/** The agent's earlier answers, each with the user's next message. */
function earlierTurns({ earlierAnswers = [], transcript }: Run, clip: Clip): Html[] {
  const messages = transcript.flatMap((entry) => (entry.type === 'user' ? entry.text : []));
  return earlierAnswers.map(
    (answer, index) => html`${block(clip(answer))}${userMessage(clip(messages[index] ?? '…'))}`,
  );
}

function mockCall(
  { turn, text, failed, matched }: ReturnType<typeof mockCallsIn>[number],
  hasTurns: boolean,
  clip: Clip,
): Html {
  const outcome = matched
    ? failed && badge(t('failed', '失败'), 'bad')
    : badge(t('no reply matched', '没有匹配的回复'), 'warn');
  return html`<p>${hasTurns && html`<span class="muted">${t(`Turn ${turn}`, `第 ${turn} 轮`)}</span>`} <code>${clip(text)}</code> ${outcome}</p>`;
}

function step(entry: TranscriptEntry, clip: Clip): Html {
  if (entry.type === 'message') return block(clip(entry.text));
  if (entry.type === 'user') return userMessage(clip(entry.text));
  return html`<p><b>${entry.name}</b> <code>${clip(entry.input)}</code> ${entry.failed && badge(t('failed', '失败'), 'bad')}</p>${block(clip(entry.output))}`;
}

function gradeItem({ by, text, passed, evidence, overruled, weight, required }: Grade, address: string[]): Html {
  const { tone, mark } = OUTCOME_STYLES[passed ? 'passed' : 'failed'];
  const grader = { check: t('check', '检查'), judge: t('judge', '评审'), panel: t('panel', '评审团') }[by];
  const facts = [grader, weight && t(`weight ${weight}`, `权重 ${weight}`), required && t('required', '必过')]
    .filter(Boolean)
    .join(' · ');
  const label = passed ? t('Overrule: fail', '改判为未通过') : t('Overrule: pass', '改判为通过');
  const was = overruled && outcomeName(overruled.was ? 'passed' : 'failed');
  return html`<li>
    <b class="toned ${tone}" role="img" aria-label="${outcomeName(passed ? 'passed' : 'failed')}">${mark}</b> ${text}
    <span class="muted small">· ${facts} ${actionButton(label, 'overrule', [...address, passed ? 'fail' : 'pass'], 'link')}</span>
    ${evidence && html`<blockquote>${excerpt(evidence, 1000)}</blockquote>`}
    ${overruled && html`<p class="small">${badge(t(`overruled, was ${was}`, `已改判，原为${was}`), 'accent')} ${overruled.note}</p>`}
  </li>`;
}

function runFacts({ durationMs, usage, delivery, attempts, reusedFrom, arm }: Run): string {
  const delivered = {
    triggered: t('read the skill', '读取了技能'),
    'not-triggered': arm === 'with' && t('did not read the skill', '没有读取技能'),
    'in-prompt': t('skill in the prompt', '技能在提示中'),
    unknown: false,
  }[delivery];
  return [
    duration(durationMs),
    (usage.inputTokens ?? usage.outputTokens) !== undefined && t(`tokens: ${tokens(usage)}`, `token：${tokens(usage)}`),
    delivered,
    attempts > 1 && t(`${attempts} attempts`, `尝试 ${attempts} 次`),
    reusedFrom && t('reused', '复用'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function runColumn(armName: string, run: Run | undefined, clip: Clip, heading: FileHeading): Html {
  if (!run) return html`<div class="run"><h4>${armName}</h4><p class="muted">${t('Not run.', '未运行。')}</p></div>`;
  const { tone } = OUTCOME_STYLES[run.outcome];
  const address = [run.caseId, run.arm, String(run.number)];
  const ending = endText(run);
  const file = (each: OutputFile): Html => {
    const text = each.text ?? each.documentText;
    const fault = each.unreadable && html`<p class="muted">${unreadableText(each)}</p>`;
    return html`${heading(each, address)}${fault}${text && block(clip(text))}`;
  };
  return html`<div class="run">
    <h4>${armName} ${badge(outcomeName(run.outcome), tone)}</h4>
    ${ending && html`<p class="callout ${tone}">${clip(ending)}</p>`}
    ${earlierTurns(run, clip)}
    ${run.answer.trim() ? block(clip(run.answer)) : html`<p class="muted">${t('No answer.', '没有回答。')}</p>`}
    <ul class="grades">${run.grades.map((grade, index) => gradeItem(grade, [...address, String(index + 1)]))}</ul>
    <p class="muted small">${runFacts(run)}</p>
    ${folded(t('Files', '文件'), run.files, file)}
    ${folded(t('Mock calls', '模拟调用'), mockCallsIn(run.actions), (call) => mockCall(call, run.earlierAnswers !== undefined, clip))}
    ${folded(t('Transcript', '过程记录'), run.transcript, (entry) => step(entry, clip))}
    ${run.outcome === 'failed' && actionButton(t('Draft a lesson', '起草经验'), 'lesson', address)}
  </div>`;
}

/** Gives the way to show each of some runs by itself. */
export function runDetails(runs: Run[]): (run: Run) => Html {
  const [clip, heading] = [clipperFor(runs), fileHeadings(undefined)];
  return (run) => runColumn('', run, clip, heading);
}

function marks(runs: Run[]): Html {
  const mark = ({ outcome }: Run): Html =>
    html`<span class="toned ${OUTCOME_STYLES[outcome].tone}">${OUTCOME_STYLES[outcome].mark}</span>`;
  return html`<span class="marks" aria-hidden="true">${runs.map(mark)}</span>`;
}

function caseCard(
  each: CaseResult,
  index: number,
  names: Record<Arm, string>,
  runs: Run[],
  clip: Clip,
  heading: FileHeading,
): Html {
  const numbers = [...new Set(runs.map(({ number }) => number))].sort((a, b) => a - b);
  const round = (number: number, position: number): Html => {
    const pair = ARMS.map((arm) => runs.find((run) => run.arm === arm && run.number === number));
    const outcomes = pair.map((run) => (run ? outcomeName(run.outcome) : '–')).join(' | ');
    return html`<details class="round" id="case-${index}-run-${number}" ${position === 0 && 'open'}>
      <summary>${t(`Run ${number}`, `第 ${number} 次运行`)} <span class="muted">${outcomes}</span></summary>
      <div class="pair">${ARMS.map((arm, side) => runColumn(names[arm], pair[side], clip, heading))}</div>
    </details>`;
  };
  const tally = (arm: Arm): Html =>
    html`<span><span class="muted">${names[arm]}</span> <b>${tallyText(each[arm])}</b> ${marks(runs.filter((run) => run.arm === arm))}</span>`;
  const skipped = each.notGraded.join('; ');
  return html`<details class="card case" id="case-${index}" ${index < CASES_UNFOLDED && 'open'}>
    <summary><b>${t(`Case ${each.id}`, `用例 ${each.id}`)}</b> ${excerpt(each.prompt, 90)}<span class="tallies">${ARMS.map(tally)}</span></summary>
    ${excerpt(each.prompt, 90) !== each.prompt && block(clip(each.prompt))}
    ${each.expected && html`<p class="small"><span class="muted">${t('Expected:', '期望：')}</span> ${clip(each.expected)}</p>`}
    ${skipped && html`<p class="callout warn">${t(`Not graded: ${skipped}`, `未评分：${skipped}`)}</p>`}
    ${numbers.map(round)}
  </details>`;
}

/** Every case, with the two arms' runs of the same number side by side. */
export function caseCards({ cases, kind }: Result, runs: Run[], keptFiles?: KeptFiles): Html[] {
  const [clip, heading] = [clipperFor(runs), fileHeadings(keptFiles)];
  return cases.map((each, index) =>
    caseCard(
      each,
      index,
      armNames(kind),
      runs.filter(({ caseId }) => caseId === each.id),
      clip,
      heading,
    ),
  );
}
