import { scopeText } from '../../evaluation/results/wording';
import type { LoopOutcome } from '../../improvement/files/working-files';
import { type Attempt, keptAttempts, type Loop } from '../../improvement/record';
import { markText, rulingText, scoreRows, splitText, supportingEvidence } from '../../improvement/wording';
import { cost } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { textTable } from '../../workspace/text-table';
import { scoreSteps } from './steps';
import { attemptTitle, gitAdvice, outcomeText, presenceText, regressionText, stopText } from './wording';

const BAR = 30;

function attemptText(attempt: Attempt, loop: Loop): string {
  const { commit, reason } = attempt;
  const title = attemptTitle(attempt, loop);
  const lines = [reason ?? rulingText(attempt), ...supportingEvidence(attempt)];
  return [commit ? `${title} · ${commit.slice(0, 7)}` : title, ...lines.map((line) => `  ${line}`)].join('\n');
}

function chartText(loop: Loop): string {
  return textTable(
    scoreSteps(loop).map(({ label, score }) => {
      const filled = Math.round((BAR * score.points) / score.outOf);
      return [label, '█'.repeat(filled) + '░'.repeat(BAR - filled), markText(score)];
    }),
  );
}

export function cardText(loop: LoopOutcome): string {
  const { skill, before, after, usage } = loop;
  const changed = keptAttempts(loop).length > 0;
  const way = gitAdvice(loop);
  const header = ['', t('Before', '之前'), t('After', '之后')];
  return [
    `${skill.name}: ${outcomeText(loop)} ${stopText(loop)}`.trim(),
    ...loop.attempts.map((attempt) => attemptText(attempt, loop)),
    before && after && changed && textTable([header, ...scoreRows(before, after)]),
    loop.candidate === undefined && chartText(loop),
    regressionText(loop),
    [splitText(loop), scopeText(loop), usage.costUsd && t(`Cost: ${cost(usage)}.`, `费用：${cost(usage)}。`)]
      .filter(Boolean)
      .join('\n'),
    [presenceText(loop), way?.lead, way?.command].filter(Boolean).join(' '),
  ]
    .filter(Boolean)
    .join('\n\n');
}
