import { renameSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { renameFolder } from '../../workspace/files/rename-folder';

vi.mock('node:fs', () => ({ renameSync: vi.fn() }));

function failing(...codes: string[]) {
  vi.mocked(renameSync).mockImplementation(() => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
  });
  return () => renameFolder('from', 'to', [1, 1]);
}

test('a folder that is held open is waited for, but not for ever, and no other fault is', () => {
  expect(failing('EPERM', 'EBUSY')).not.toThrow();
  expect(failing('EPERM', 'EPERM', 'EBUSY')).toThrow('EBUSY');
  expect(failing('EXDEV')).toThrow('EXDEV');
});
