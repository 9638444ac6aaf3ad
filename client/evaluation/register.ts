import type { ExtensionContext } from 'vscode';
import { registerCommand } from '../command';
import { currentSkill } from '../current-skill';
import { workingFolder } from '../folders';
import { chooseJudge, chooseRunner } from '../runners/choice';
import { evaluateChange, evaluateChanged, evaluateSeveral } from './batch';
import { evaluationLenses } from './code-lens';
import { draftMoreCases } from './drafting';
import {
  compareEvaluations,
  evaluateAndShow,
  measureSections,
  regradeAndShow,
  resumeAndShow,
  reviewArchitecture,
  showPastEvaluation,
  showScorecard,
  testTriggers,
  testTriggersWithRivals,
} from './pages';
import type { SkillContext } from './tasks';
import { caseTests } from './test-tree';

/** Each takes a SKILL.md, or works on the current skill. Those that open an evaluation also take its id. */
const COMMANDS: Record<string, (subject: SkillContext, id?: string) => Promise<void>> = {
  'skillgauge.evaluate': evaluateAndShow,
  'skillgauge.evaluateChange': evaluateChange,
  'skillgauge.testTriggersWithRivals': testTriggersWithRivals,
  'skillgauge.regrade': regradeAndShow,
  'skillgauge.resume': resumeAndShow,
  'skillgauge.draftCases': draftMoreCases,
  'skillgauge.testTriggers': testTriggers,
  'skillgauge.measureSections': measureSections,
  'skillgauge.reviewArchitecture': reviewArchitecture,
  'skillgauge.showScorecard': showScorecard,
  'skillgauge.showEvaluations': showPastEvaluation,
  'skillgauge.compareEvaluations': compareEvaluations,
};

export function registerEvaluation(context: ExtensionContext): void {
  for (const [name, handler] of Object.entries(COMMANDS)) {
    registerCommand(context, name, async (target?: unknown, id?: unknown) =>
      handler({ context, skill: await currentSkill(target) }, typeof id === 'string' ? id : undefined),
    );
  }
  for (const [name, choose] of Object.entries({ chooseRunner, chooseJudge })) {
    registerCommand(context, `skillgauge.${name}`, async (folder?: unknown) =>
      choose(context, typeof folder === 'string' ? folder : await workingFolder()),
    );
  }
  registerCommand(context, 'skillgauge.evaluateChanged', () => evaluateChanged(context));
  registerCommand(context, 'skillgauge.evaluateSeveral', () => evaluateSeveral(context));
  context.subscriptions.push(...evaluationLenses(context), ...caseTests(context));
}
