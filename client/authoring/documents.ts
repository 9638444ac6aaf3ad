import { SKILL_FILES } from '../current-skill';

/** The files that the server may have something to say about. It makes the final choice, since it knows the disk. */
export const documentSelector = [
  SKILL_FILES,
  '**/skillgauge.json',
  '**/lessons/**/*.md',
  '**/evals/**/*.{json,yaml,yml}',
  '**/{tasks,tests}/*.{yaml,yml}',
  '**/{case.yaml,prompt.md,graders/*.md,mocks/*/*.md}',
  '**/{*eval,wazaEval,promptfooconfig}.{yaml,yml}',
  '**/{eval,evals,test-prompts,eval?queries,trigger?test*,trigger?eval*}.{json,yaml,yml}',
].map((pattern) => ({ scheme: 'file', pattern }));
