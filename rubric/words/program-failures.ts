/** How common programs fail. The first entry whose pattern matches the start of a command applies. */
export const programFailures: [command: RegExp, failures: { code?: number; message: string }[]][] = [
  [
    /^git push\b/,
    [
      { code: 1, message: 'failed to push some refs' },
      { code: 128, message: 'Authentication failed' },
    ],
  ],
  [/^git (?:pull|merge|rebase|cherry-pick)(?![\w-])/, [{ code: 1, message: 'CONFLICT' }]],
  [/^git clone\b/, [{ code: 128, message: 'already exists and is not an empty directory' }]],
  [/^git commit\b/, [{ code: 1, message: 'nothing to commit' }]],
  [
    /^gh pr create\b/,
    [
      { code: 4, message: 'gh auth login' },
      { code: 1, message: 'already exists' },
    ],
  ],
  [/^gh (?:pr|issue|release|repo|run|api)\b/, [{ code: 4, message: 'gh auth login' }]],
  [
    /^curl\b/,
    [
      { code: 6, message: 'Could not resolve host' },
      { code: 7, message: 'Failed to connect' },
    ],
  ],
  [/^wget\b/, [{ code: 4, message: 'unable to resolve host address' }]],
  [/^ssh(?= )/, [{ code: 255, message: 'Permission denied' }]],
  [
    /^npm publish\b/,
    [
      { code: 1, message: 'ENEEDAUTH' },
      { code: 1, message: 'cannot publish over the previously published versions' },
    ],
  ],
  [/^npm (?:install|ci)\b/, [{ code: 1, message: 'ERESOLVE' }]],
  [
    /^pip3? install\b/,
    [
      { code: 1, message: 'No matching distribution found' },
      { code: 1, message: 'externally-managed-environment' },
    ],
  ],
  [/^twine upload\b/, [{ code: 1, message: 'File already exists' }]],
  [/^docker push\b/, [{ code: 1, message: 'requested access to the resource is denied' }]],
  [/^docker [a-z]+/, [{ message: 'Cannot connect to the Docker daemon' }]],
  [
    /^kubectl [a-z]+/,
    [
      { code: 1, message: 'Unable to connect to the server' },
      { code: 1, message: 'Forbidden' },
    ],
  ],
  [/^helm (?:install|upgrade)\b/, [{ code: 1, message: 'Kubernetes cluster unreachable' }]],
  [/^(?:terraform|tofu) (?:plan|apply|destroy)\b/, [{ code: 1, message: 'Error acquiring the state lock' }]],
  [/^aws [a-z][\w-]*/, [{ message: 'Unable to locate credentials' }]],
];
