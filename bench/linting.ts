import { cpSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { findSkills } from '../workspace/skills';
import { cli, duration, type Row, race, repeats, scratch, timed } from './measure';
import { corpus, kilobytes, rewrite, sampleSkills, scriptBytes, scriptedTree } from './samples';

const PEERS = {
  'skill-check': ['node_modules/.bin/skill-check', 'check', '--no-security-scan', '--no-open'],
  agnix: ['venv/bin/agnix'],
  skillsaw: ['venv/bin/skillsaw', 'lint', '--no-custom-rules', '--no-plugins', '--no-progress'],
};
type Peer = keyof typeof PEERS;

function peersOn(path: string): Record<Peer, () => { ms: number }> {
  const runs = Object.entries(PEERS).map(([name, [program = '', ...args]]) => [
    name,
    () => timed([resolve('.cache/peers', program), ...args, path, '--format', 'json']),
  ]);
  return Object.fromEntries(runs);
}

/** With an empty cache, unless one is given. */
function lint(path: string, cache = scratch(), env = {}): ReturnType<typeof timed> {
  return timed([...cli, 'lint', path, '--format', 'json'], { SKILLGAUGE_CACHE_DIR: cache, ...env });
}

/** `limit` is the most that our time may be over skill-check's. */
function beside(work: string, ours: number, peers: Record<Peer, number>, limit?: number): Row {
  const ratios = (Object.keys(PEERS) as Peer[]).map((name) => [
    name,
    `${(ours / peers[name]).toFixed(2)}× (${duration(peers[name])})`,
  ]);
  const row = { work, result: duration(ours), beside: Object.fromEntries(ratios), target: '' };
  return limit ? { ...row, target: `${limit}× skill-check`, met: ours <= limit * peers['skill-check'] } : row;
}

export function lintingRows(): Row[] {
  const one = dirname(sampleSkills().median);
  const single = race(repeats(11), { ours: () => lint(one), ...peersOn(one) });
  const cache = scratch();
  lint(corpus, cache);
  const all = race(repeats(3), { cold: () => lint(corpus), warm: () => lint(corpus, cache), ...peersOn(corpus) });
  const tree = scriptedTree();
  const scripted = race(repeats(3), { ours: () => lint(tree), ...peersOn(tree) });
  const skills = findSkills([tree]).files;
  const scripts = kilobytes(skills.reduce((sum, file) => sum + scriptBytes(file), 0));
  return [
    beside('One median skill, cold process and cache', single.ours, single, 0.9),
    beside('The corpus, cold', all.cold, all, 2.5),
    beside('The corpus again', all.warm, all, 0.7),
    beside(`${skills.length} skills with ${scripts} of scripts, cold`, scripted.ours, scripted),
  ];
}

function tenfold(tree: string, once: string): Row {
  const probe = join(scratch(), 'peak.cjs');
  writeFileSync(probe, "process.on('exit', () => require('fs').writeSync(2, process.resourceUsage().maxRSS + '\\n'));");
  const onceMs = lint(once).ms;
  const { ms, stderr } = lint(tree, scratch(), { NODE_OPTIONS: `--require "${probe}"` });
  const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
  return {
    work: 'Ten times the corpus, cold',
    result: `${duration(ms)}: ${(ms / onceMs).toFixed(1)}× the time, ${megabytes.toFixed(0)} MB at the peak`,
    target: '11×, 500 MB',
    met: ms <= 11 * onceMs && megabytes < 500,
  };
}

/** Each skill that is linted has its entry in the cache written. */
function scanAfterEdit(tree: string): Row {
  // Outside a repository, findings may rest on what is in the temporary folders above, which keep changing.
  timed(['git', 'init', '--quiet', tree]);
  const cache = scratch();
  const scan = (): number => timed([...cli, 'library', tree, '--format', 'json'], { SKILLGAUGE_CACHE_DIR: cache }).ms;
  const entries = (): string[] =>
    globSync('lint/*', { cwd: cache }).map((entry) => `${entry} ${statSync(join(cache, entry)).mtimeMs}`);
  const firstMs = scan();
  const before = new Set(entries());
  rewrite(findSkills([tree]).files[0] ?? '', (text) => `${text}\nThen check the result.\n`);
  const ms = scan();
  const linted = entries().filter((entry) => !before.has(entry)).length;
  return {
    work: 'A library scan of the corpus after one edit',
    result: `${duration(ms)}, ${linted} of ${before.size} linted; the first scan ${duration(firstMs)}`,
    target: '1 linted',
    met: linted === 1,
  };
}

export function scalingRows(): Row[] {
  const tree = scratch();
  for (let copy = 0; copy < 10; copy++) cpSync(corpus, join(tree, String(copy)), { recursive: true });
  return [tenfold(tree, join(tree, '0')), scanAfterEdit(join(tree, '0'))];
}
