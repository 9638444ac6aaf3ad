// Writes the .vsix. The stores show only pictures with an https address, so the README's links are pinned to this commit.
import { createVSIX } from '@vscode/vsce';
import { execa } from 'execa';

async function git(...args) {
  const { failed, stdout } = await execa('git', args, { reject: false });
  return failed ? '' : stdout;
}

/** Where GitHub or GitLab serves this commit's files. A remote's user name and token are left out. */
async function baseUrls() {
  const [remote, commit] = await Promise.all([git('remote', 'get-url', 'origin'), git('rev-parse', 'HEAD')]);
  const [, host, project] = /[@/](git(?:hub|lab)\.com)[:/](.+?)(?:\.git)?\/?$/.exec(remote) ?? [];
  if (!project || !commit) return undefined;
  const base = `https://${host}/${project}${host === 'gitlab.com' ? '/-' : ''}`;
  return { baseContentUrl: `${base}/blob/${commit}`, baseImagesUrl: `${base}/raw/${commit}` };
}

const urls = await baseUrls();
await createVSIX({
  packagePath: process.argv[2] ?? 'skillgauge.vsix',
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: urls !== undefined,
  ...urls,
});
if (!urls) {
  console.warn(
    "This clone has no origin on GitHub or GitLab, so the README's pictures and links would not work in a store. To publish, package a clone that has one.",
  );
}
