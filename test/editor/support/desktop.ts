import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron } from 'playwright-core';
import { flags as desktopFlags, version } from '../api/desktop.json';
import { installedExtensions } from './installed';
import { type OpenWindow, VIEWPORT } from './window';

/** Desktop VS Code, which the first run downloads. */
export const openDesktop: OpenWindow = async ({ dataFolder, target, flags, env }) => {
  const extensions = await installedExtensions('desktop', (args) => runVSCodeCommand(args, { version }));
  const places = ['--user-data-dir', dataFolder, '--extensions-dir', extensions];
  const app = await _electron.launch({
    executablePath: await downloadAndUnzipVSCode(version),
    args: [...desktopFlags, ...places, ...flags, target.folder ?? target.workspace ?? '--new-window'],
    env: { ...process.env, ...env },
  });
  const page = await app.firstWindow();
  await page.setViewportSize(VIEWPORT);
  return { page, stop: () => app.close() };
};
