import type { Rule } from '../../rule';
import { emptyAdvice } from './empty-advice';
import { missingBlacklist } from './missing-blacklist';
import { missingFailureModes } from './missing-failure-modes';
import { stepSequence } from './step-sequence';
import { stepWithoutAction } from './step-without-action';
import { uncheckedResult } from './unchecked-result';
import { unfilledTemplate } from './unfilled-template';
import { unguardedDestructiveAction } from './unguarded-destructive-action';
import { unhandledFailure } from './unhandled-failure';
import { unstatedAssumption } from './unstated-assumption';
import { vagueWording } from './vague-wording';
import { weakDescription } from './weak-description';

/** The rules that read what a skill tells the agent to do. */
export const instructionRules: Rule[] = [
  weakDescription,
  vagueWording,
  missingFailureModes,
  unhandledFailure,
  missingBlacklist,
  emptyAdvice,
  unfilledTemplate,
  unguardedDestructiveAction,
  stepSequence,
  stepWithoutAction,
  uncheckedResult,
  unstatedAssumption,
];
