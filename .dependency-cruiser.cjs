/** What each room may import; docs/architecture.md says why. */
const mayImport = {
  rubric: [],
  workspace: ['rubric'],
  evaluation: ['rubric', 'workspace'],
  library: ['rubric', 'workspace', 'evaluation'],
  improvement: ['rubric', 'workspace', 'evaluation', 'library'],
  app: ['rubric', 'workspace', 'evaluation', 'library', 'improvement', 'reports'],
  server: ['rubric', 'workspace', 'library'],
  cli: ['rubric', 'workspace', 'evaluation', 'library', 'improvement', 'app', 'server'],
};
const rooms = [...Object.keys(mayImport), 'client'];
const inRooms = (names) => `^(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([room, allowed]) =>
      forbid(`${room}-imports`, { path: `^${room}/` }, { path: inRooms(rooms), pathNot: inRooms([room, ...allowed]) }),
    ),
    forbid(
      'client-imports-only-types',
      { path: '^client/' },
      { path: inRooms(Object.keys(mayImport)), pathNot: '^app/requests\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid('only-cli-imports-commander', { pathNot: '^cli/' }, { path: '/commander/' }),
    forbid('only-client-imports-vscode', { pathNot: '^client/' }, { path: '^vscode$|@types/vscode/' }),
    forbid('rubric-is-pure', { path: '^rubric/' }, { dependencyTypes: ['core'], pathNot: '^path(/posix)?$' }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
