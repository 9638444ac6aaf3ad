import { skillgauge } from '../../support/cli';
import { folderWith } from '../../support/folder';

/** A project with a home of its own, and the command line in it. It looks for no model. */
export function project(files: Record<string, string>, root = folderWith({ 'skillgauge.json': '{}', ...files })) {
  const home = folderWith();
  const run = (...args: string[]) =>
    skillgauge(args, { cwd: root, env: { HOME: home, USERPROFILE: home, SKILLGAUGE_DISCOVER: '' } });
  const json = async (...args: string[]) => {
    const { stdout, stderr } = await run(...args, '--format', 'json');
    if (!stdout) throw new Error(String(stderr));
    return JSON.parse(String(stdout));
  };
  return { root, home, run, json };
}
