import type { RootContent } from 'mdast';
import { excerpt } from '../../workspace/excerpt';
import { t } from '../../workspace/locale';
import { toMarkdown } from '../../workspace/markdown';
import { html as xml } from '../formats/html';
import { paragraph, table, titledList } from '../formats/markdown';
import type { DrillReport } from './html';
import { faultText, kindName, markOf, nothingToDrill, withoutLineText } from './wording';

const SIGNS = { passed: '✓', failed: '✗', errored: '!', skipped: '?' };

const lineName = (line: number): string => t(`Line ${line}`, `第 ${line} 行`);
const notDrilledLines = ({ notDrilled }: DrillReport): string[] =>
  notDrilled.map(({ line, text, reason }) => `${lineName(line)}: ${excerpt(text, 60)} · ${reason}`);

export function drillsText(report: DrillReport): string {
  const blocks = report.views.map((view) => {
    const { result } = view;
    const { state, summary, detail } = markOf(view);
    const notes = [excerpt(result.text, 160), faultText(result), detail, withoutLineText(result)].filter(Boolean);
    return [`${SIGNS[state]} ${lineName(result.line)}, ${kindName(result.kind)}: ${summary}`, ...notes].join('\n    ');
  });
  const left = notDrilledLines(report);
  if (left.length > 0) blocks.push([t('Not drilled:', '未演练：'), ...left].join('\n    '));
  return blocks.join('\n\n') || nothingToDrill();
}

export function drillsMarkdown(report: DrillReport): string {
  const rows = report.views.map((view) => {
    const { state, summary } = markOf(view);
    const outcome = [`${SIGNS[state]} ${summary}`, withoutLineText(view.result)].filter(Boolean).join(' · ');
    return [String(view.result.line), excerpt(view.result.text, 160), outcome];
  });
  const header = [t('Line', '行'), t('Failure mode or ban', '失败模式或禁令'), t('Result', '结果')];
  const content: RootContent[] = [
    paragraph(t(`Drills of ${report.name}`, `${report.name} 的演练`)),
    ...(rows.length > 0 ? [table(header, rows)] : []),
    ...titledList(t('Not drilled', '未演练'), notDrilledLines(report)),
  ];
  return toMarkdown(content);
}

/** One test a drill. What was not drilled is skipped. */
export function drillsJunit({ name, views, notDrilled }: DrillReport): string {
  const faults = { passed: undefined, failed: 'failure', errored: 'error', skipped: 'skipped' } as const;
  const tests = [
    ...views.map((view) => {
      const { state, summary, detail = '' } = markOf(view);
      return { ...view.result, fault: faults[state], message: `${summary}. ${detail}`.trim() };
    }),
    ...notDrilled.map((rule) => ({ ...rule, fault: faults.skipped, message: rule.reason })),
  ];
  const count = (fault: string): number => tests.filter((test) => test.fault === fault).length;
  const totals = xml`tests="${tests.length}" failures="${count('failure')}" errors="${count('error')}"`;
  const testcases = tests.map(
    ({ kind, text, fault, message }) => xml`
    <testcase name="${kind}: ${excerpt(text, 100)}" classname="${name}">${fault && xml`<${fault} message="${message}"/>`}</testcase>`,
  );
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="skillgauge" ${totals}>
  <testsuite name="${name}" ${totals} skipped="${count('skipped')}">${testcases}
  </testsuite>
</testsuites>`.markup;
}
