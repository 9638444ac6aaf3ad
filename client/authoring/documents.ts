/** The files that the server may have something to say about. It makes the final choice, since it knows the disk. */
export const documentSelector = [
  // By name alone: the language is `skill` in recent editors and `markdown` in others.
  '**/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]',
  '**/skillgauge.json',
  '**/lessons/**/*.md',
  '**/evals/**/*.{json,yaml,yml}',
  '**/{eval,evals,test-prompts,eval?queries,trigger?test*,trigger?eval*}.{json,yaml,yml}',
].map((pattern) => ({ scheme: 'file', pattern }));
