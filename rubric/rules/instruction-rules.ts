import type { Rule } from '../rule';

/** The rules that read what a skill tells the agent to do. */
export const instructionRules: Rule[] = [];
