import { expect, test } from 'vitest';
import { loadSettings } from '../../workspace/settings/settings';
import { UserError } from '../../workspace/user-error';
import { folderWith } from '../support/folder';

const load = (text: string) => loadSettings(folderWith({ 'skillgauge.json': text }));

test('a byte-order mark, a comment and a trailing comma change nothing', () => {
  expect(load('\uFEFF{ // ours\r\n"hosts": ["codex",] }')).toEqual(load('{"hosts":["codex"]}'));
});

test.each([
  ['a repeated key', '{"rules": {},\n"rules": {}}', /:2: "rules" is written twice/],
  ['a no-break space', '{\n\u00A0"hosts": []}', /:2: .*U\+00A0/],
  ['a file that is cut short', '{"hosts": [', /end of the file/],
  ['a fault after lone carriage returns', '{\r\r"hosts": 1}', /:3: hosts/],
  ['endless nesting', `{"ignore": ${'['.repeat(20_000)}`, /nested too deeply/],
])('%s is refused by its cause', (_, text, cause) => {
  expect(() => load(text)).toThrow(UserError);
  expect(() => load(text)).toThrow(cause);
});
