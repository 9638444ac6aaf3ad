// npm installs Sätteri's WebAssembly build only on a `wasm32` processor, so the build takes it from the tarball.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';

const PACKAGE = '@bruits/satteri-wasm32-wasi';

/** The path of the binary, which is downloaded once, at the version and checksum of the lockfile. */
export function satteriWasm() {
  const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages[`node_modules/${PACKAGE}`];
  const cwd = `.cache/satteri-${locked.version}`;
  const binary = `${cwd}/package/satteri_napi.wasm32-wasi.wasm`;
  if (existsSync(binary)) return binary;
  mkdirSync(cwd, { recursive: true });
  // An npm command that runs this build hands its own settings down.
  const pack = `npm pack ${PACKAGE}@${locked.version} --json --dry-run=false --global=false --pack-destination .`;
  const [{ filename, integrity }] = JSON.parse(execSync(pack, { cwd, encoding: 'utf8' }));
  if (integrity !== locked.integrity) throw new Error(`${filename} does not match the checksum in package-lock.json.`);
  execSync(`tar -xzf ${filename}`, { cwd });
  return binary;
}
