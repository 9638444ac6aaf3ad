import { closeSync, constants, lstatSync, openSync, readdirSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellQuoted } from '../../../workspace/shell-quoting';
import type { Mocks } from './mocks';
import { MIRROR, UNCOVERED } from './mounts';

/*
 * A shim and Skillgauge talk through files, because a folder is the one channel that every agent's sandbox leaves open.
 * The shim writes ID.call (its name and arguments, each ended by a NUL) and then ID.sent. Skillgauge answers with ID.out,
 * ID.err and then ID.exit, which the shim prints and removes. In place of a code, ID.exit may tell it to start the real
 * program.
 */

const PASS_THROUGH = 'real';
const POLL_MS = 15;
const LONGEST_CALL_BYTES = 2 * 1024 * 1024;
/** A shim gives up after this many pauses of 20 ms, so that one left behind by a run cannot wait for ever. */
const MOST_PAUSES = 3000;

/** Set for an agent program itself, and cleared in its shell, so that its own calls to `git` or `gh` are not the run's. */
export const IDLE_VARIABLE = 'SKILLGAUGE_OUTSIDE_SHELL';

/**
 * The system's folders come first on its PATH, since `cat` or `rm` may be mocked too. A call that is passed on goes to
 * the program that the shim covers, or else to the first on the caller's PATH.
 */
export function shellShim(program: string, mailbox: string, shimFolder: string): string {
  const quotedPath = (path: string): string => shellQuoted(path.replaceAll('\\', '/'));
  return `#!/bin/sh
[ -n "$${IDLE_VARIABLE}" ] && exit 127
shims=${quotedPath(shimFolder)} box=${quotedPath(mailbox)} callers=$PATH
PATH=$shims/${UNCOVERED}:/usr/bin:/bin:/run/current-system/sw/bin
mkdir -p "$box" && id=$(mktemp "$box/XXXXXXXXXX") || exit 1
printf '%s\\000' ${program} "$@" > "$id.call" && mv "$id" "$id.sent" || exit 1
pauses=0
until [ -s "$id.exit" ]; do
  [ $((pauses += 1)) -gt ${MOST_PAUSES} ] && exit 1
  sleep 0.02
done
cat "$id.out"; cat "$id.err" >&2; code=$(cat "$id.exit")
rm -f "$id.out" "$id.err" "$id.exit"
[ "$code" = ${PASS_THROUGH} ] || exit "$code"
IFS=:
for path in "$0" $(for folder in $callers; do printf '%s:' "$folder/${program}"; done) "$shims/${UNCOVERED}/${program}"; do
  [ -f "$path" ] || continue
  for real in "$shims/${MIRROR}$(readlink -f "$path" 2>/dev/null)" "$path"; do
    [ -f "$real" ] && [ -x "$real" ] && ! [ "$real" -ef "$shims/${program}" ] && PATH=$callers exec "$real" "$@"
  done
done
echo "${program}: command not found" >&2
exit 127
`;
}

/** The same for `cmd.exe` and PowerShell, which start it through a `.cmd` file. */
export function nodeShim(mailbox: string): string {
  return `const fs = require('node:fs');
const box = ${JSON.stringify(mailbox)};
const id = box + '/' + require('node:crypto').randomUUID();
const read = (part) => (fs.existsSync(id + part) ? fs.readFileSync(id + part, 'utf8') : '');
fs.mkdirSync(box, { recursive: true });
fs.writeFileSync(id + '.call', process.argv.slice(2).join('\\0') + '\\0');
fs.writeFileSync(id + '.sent', '');
function startReal(program, ...args) {
  const { execFileSync, spawnSync } = require('node:child_process');
  const found = execFileSync('where', [program], { encoding: 'utf8' }).split(/\\r?\\n/);
  const real = found.find((path) => /\\.(exe|cmd|bat)$/i.test(path) && !path.startsWith(__dirname));
  if (!real) return 127;
  const shell = !/\\.exe$/i.test(real);
  const [file, ...words] = [real, ...args].map((word) => (shell ? '"' + word.replaceAll('"', '""') + '"' : word));
  return spawnSync(file, words, { stdio: 'inherit', shell }).status ?? 1;
}
(function wait(pauses) {
  if (!read('.exit') && pauses < ${MOST_PAUSES}) return setTimeout(wait, 20, pauses + 1);
  process.stdout.write(read('.out'));
  process.stderr.write(read('.err'));
  process.exitCode = read('.exit') === '${PASS_THROUGH}' ? startReal(...process.argv.slice(2)) : Number(read('.exit') || 1);
  for (const part of ['.out', '.err', '.exit']) fs.rmSync(id + part, { force: true });
})(0);
`;
}

/** The agent can write in the mailbox, so no link is followed and no pipe is waited on. */
function readCall(path: string): string[] {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(LONGEST_CALL_BYTES);
    return buffer.toString('utf8', 0, readSync(descriptor, buffer)).replace(/\0$/, '').split('\0');
  } finally {
    closeSync(descriptor);
  }
}

function answer(id: string, mocks: Mocks): void {
  rmSync(`${id}.sent`);
  const [program = '', ...args] = readCall(`${id}.call`);
  const { stdout, stderr, exitCode, passThrough } = mocks.callProgram(program, args);
  const parts = { out: stdout, err: stderr, exit: passThrough ? PASS_THROUGH : String(exitCode) };
  for (const [part, text] of Object.entries(parts)) writeFileSync(`${id}.${part}`, text, { flag: 'wx' });
  rmSync(`${id}.call`);
}

/** Answers the shims' calls until the function that it returns is called. */
export function serveMailbox(mailbox: string, mocks: Mocks): () => void {
  const answerAll = (): void => {
    try {
      if (!lstatSync(mailbox).isDirectory()) return;
      for (const name of readdirSync(mailbox)) {
        if (name.endsWith('.sent')) answer(join(mailbox, name.slice(0, -'.sent'.length)), mocks);
      }
    } catch {
      // The agent removed or replaced a file of the mailbox. Its own call fails, and the next one makes the folder again.
    }
  };
  const timer = setInterval(answerAll, POLL_MS);
  return () => {
    clearInterval(timer);
    // A call from the background may have come just before the end.
    answerAll();
  };
}
