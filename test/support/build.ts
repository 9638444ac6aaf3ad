import { execFileSync } from 'node:child_process';

/** Tests run the built command line, as users do. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
