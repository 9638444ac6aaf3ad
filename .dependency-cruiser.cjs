/** What each module may import; docs/architecture.md says why. */
const mayImport = {
  rubric: [],
  workspace: ['rubric'],
  evaluation: ['rubric', 'workspace'],
  library: ['rubric', 'workspace', 'evaluation'],
  improvement: ['rubric', 'workspace', 'evaluation', 'library'],
  reports: ['rubric', 'workspace', 'evaluation', 'library', 'improvement'],
  app: ['rubric', 'workspace', 'evaluation', 'library', 'improvement', 'reports'],
  server: ['rubric', 'workspace', 'library'],
  cli: ['rubric', 'workspace', 'evaluation', 'library', 'improvement', 'reports', 'app', 'server'],
};
/** The folders of evaluation/, in the order in which data goes through them. Each imports only those before it. */
const stages = [
  'runners',
  'records',
  'cases',
  'planning',
  'needs',
  'running',
  'grading',
  'statistics',
  'results',
  'store',
  'engine',
  'studies',
  'drills',
  'harbor',
].map((stage) => `evaluation/${stage}`);
const modules = [...Object.keys(mayImport), 'client'];
const within = (names) => `^(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([name, allowed]) =>
      forbid(`${name}-imports`, { path: `^${name}/` }, { path: within(modules), pathNot: within([name, ...allowed]) }),
    ),
    ...stages.map((stage, index) =>
      forbid(
        `${stage}-imports`,
        { path: `^${stage}/` },
        { path: '^evaluation/', pathNot: within(stages.slice(0, index + 1)) },
      ),
    ),
    forbid('evaluation-has-only-stages', { path: '^evaluation/', pathNot: within(stages) }, {}),
    forbid(
      'client-imports-only-types',
      { path: '^client/' },
      {
        path: within(Object.keys(mayImport)),
        pathNot: '^(app/requests|rubric/plural)\\.ts$',
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid('only-cli-imports-commander', { pathNot: '^cli/' }, { path: '/commander/' }),
    forbid('only-client-imports-vscode', { pathNot: '^client/' }, { path: '^vscode$|@types/vscode/' }),
    forbid('rubric-is-pure', { path: '^rubric/' }, { dependencyTypes: ['core'], pathNot: '^path(/posix)?$' }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
