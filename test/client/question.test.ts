import { expect, it, vi } from 'vitest';
import { askInEditor } from '../../client/app/question';

const window = vi.hoisted(() => ({
  createStatusBarItem: () => ({ show() {}, dispose() {} }),
  showInformationMessage: vi.fn(),
  showWarningMessage: vi.fn(),
  tabGroups: { all: [], close() {} },
}));

vi.mock('vscode', () => ({
  window,
  env: { language: 'en' },
  workspace: { textDocuments: [] },
  commands: { executeCommand() {} },
  Disposable: class {
    static from = (...all) => ({ dispose: () => all.map((each) => each.dispose()) });
    constructor(readonly dispose) {}
  },
  StatusBarAlignment: {},
  ThemeColor: class {},
  Uri: { file: (path) => path },
}));

function ask(isCancellationRequested: boolean) {
  const exhibit = { kind: 'diff', title: 'Round 1', before: 'a', after: 'b' } as const;
  const token = { isCancellationRequested, onCancellationRequested: () => ({ dispose() {} }) };
  return askInEditor({ message: 'Keep it?', exhibit, choices: [{ id: 'keep', label: 'Keep' }] }, token);
}

it('gives a question that has no refusal a Stop, which dismisses it', async () => {
  window.showInformationMessage.mockImplementationOnce(async (_, ...items) =>
    items.find(({ title }) => title === 'Stop'),
  );
  expect(await ask(false)).toBeUndefined();
});

it("takes a notification's button while its question is open, and says so when it is too late", async () => {
  window.showInformationMessage.mockResolvedValueOnce({ id: 'keep' });
  expect(await ask(false)).toBe('keep');
  expect(window.showWarningMessage).not.toHaveBeenCalled();

  let press: (choice: object) => void;
  window.showInformationMessage.mockReturnValueOnce(
    new Promise((resolve) => {
      press = resolve;
    }),
  );
  expect(await ask(true)).toBeUndefined();
  press({ id: 'keep' });
  await vi.waitFor(() => expect(window.showWarningMessage).toHaveBeenCalledWith(expect.stringContaining('no longer')));
});
