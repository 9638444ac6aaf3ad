import type { Rule } from '../rule';
import { instructionRules } from './instruction-rules';

/** Every rule, in the order of the manual. */
export const rules: readonly Rule[] = [...instructionRules];
