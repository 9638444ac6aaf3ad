import { expect, test } from 'vitest';
import { lint } from '../../../rubric/lint';
import { applyEdits } from '../../../rubric/text-edits';
import { HEADER } from '../instructions/marked';
import { skillWith } from '../structure/skill';

const findingsIn = (text) => lint(skillWith(text)).findings;
const fenceFindings = (text) => findingsIn(text).filter(({ rule }) => rule === 'unclosed-fence');

test.each([
  ['```sh\nls\n\npwd\n\n## Next\n', '```sh\nls\n\npwd\n```\n\n## Next\n'],
  ['```sh\nls\n\nThen run:\n\n```sh\npwd\n```\n', '```sh\nls\n```\n\nThen run:\n\n```sh\npwd\n```\n'],
  ['1. ~~~\n   ls\n2. Stop.\n', '1. ~~~\n   ls\n   ~~~\n2. Stop.\n'],
  ['Stop.\n```\n\n---\n', 'Stop.\n\n\n---\n'],
  ['```md\nRun:\n```\nls\n```\nB\n```\n', '````md\nRun:\n```\nls\n```\nB\n````\n'],
  ['```md\n# A\n```sh\nls\n```\nB\n```\n\nStop.\n', '````md\n# A\n```sh\nls\n```\nB\n````\n\nStop.\n'],
])('%j is one finding, which its fix clears', (body, expected) => {
  for (const eol of ['\n', '\r\n']) {
    const [text, fixed] = [body, expected].map((part) => (HEADER + part).replaceAll('\n', eol));
    const findings = fenceFindings(text);
    expect(findings.map((finding) => applyEdits(text, finding.fixes()[0].edits))).toEqual([fixed]);
    expect(fenceFindings(fixed)).toEqual([]);
  }
});

test.each([
  '```\n```',
  '~~~md\n```sh\nls\n```\n~~~\n',
  '```md\n1. Run:\n    ```sh\n    ls\n    ```\n```\n',
  '1. Run:\n   ```sh\nls\n   ```\n\nStop.\n',
  '> ```sh\n> ls\n> ```\n',
])('%j is sound', (body) => {
  expect(fenceFindings(HEADER + body)).toEqual([]);
});

test('sections that the fence hides are not reported as missing', () => {
  const steps = `${HEADER}## Steps\n\n1. Read the CSV.\n2. Run \`npm test\`.\n3. Write the report.\n\n`;
  const missing = (text) => findingsIn(text).filter(({ rule }) => rule.startsWith('missing-'));
  expect(missing(steps)).not.toEqual([]);
  expect(missing(`${steps}\`\`\`sh\nls\n\n## Never\n\n- Never edit the input.\n`)).toEqual([]);
});
