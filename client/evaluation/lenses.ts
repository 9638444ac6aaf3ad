import { dirname, join } from 'node:path';
import { CodeLens, Range, type TextDocument } from 'vscode';
import type { SectionResult } from '../../evaluation/studies/sections';
import type { Scorecard } from '../../evaluation/studies/stored';
import { t } from '../locale';
import { effectCaption } from './captions';
import { isStored } from './stored';

function lens(line: number, title: string, command: string, ...args: unknown[]): CodeLens {
  // A lens drops a plain space after its icon.
  return new CodeLens(new Range(line, 0, line, 0), {
    title: title.replace(/^(\$\(.+?\)) /, '$1\u00A0'),
    command,
    arguments: args,
  });
}

/** Unsaved edits move a heading, so it is sought by its words, nearest to where it was saved. */
function headingLine(document: TextDocument, { title, line }: SectionResult): number | undefined {
  if (!document.isDirty) return line - 1;
  const words = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');
  const lines = document.getText().split('\n');
  const matches = lines.flatMap((text, index) => (/^ {0,3}#/.test(text) && words(text) === words(title) ? index : []));
  return matches.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

/** Evaluate, the last verdict, and each section's worth. */
export function lensesOf(document: TextDocument, { effect, total, sections }: Partial<Scorecard>): CodeLens[] {
  const { uri, isDirty } = document;
  const lenses = [lens(0, `$(beaker) ${t('Evaluate this skill', '评估此技能')}`, 'skillgauge.evaluate', uri)];
  if (effect) {
    // A clone has the verdict from the ledger, but not the runs.
    const hasRuns = isStored(dirname(uri.fsPath), join('runs', effect.evaluation));
    const command = hasRuns ? 'skillgauge.showEvaluations' : 'skillgauge.showScorecard';
    lenses.push(lens(0, effectCaption(effect, effect.stale || isDirty), command, uri, effect.evaluation));
  }
  if (total && !isDirty) lenses.push(lens(0, `${total.points}/${total.outOf}`, 'skillgauge.showScorecard', uri));
  if (effect && sections?.stale !== false)
    lenses.push(lens(0, t('Measure each section', '测量各节'), 'skillgauge.measureSections', uri));
  for (const section of sections?.sections ?? []) {
    const line = headingLine(document, section);
    const cost = t(`${section.tokens} tokens`, `${section.tokens} 个 token`);
    const title = `${effectCaption(section, sections?.stale || isDirty)} · ${cost}`;
    if (line !== undefined) lenses.push(lens(line, title, 'skillgauge.showEvaluations', uri, section.evaluation));
  }
  return lenses;
}
