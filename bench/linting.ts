import { cpSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { cli, corpus, duration, type Row, race, sampleSkills, scratch, timed } from './measure';

const PEERS = {
  'skill-check': ['node_modules/.bin/skill-check', 'check', '--no-security-scan', '--no-open'],
  skillsaw: ['venv/bin/skillsaw', 'lint', '--no-custom-rules', '--no-plugins', '--no-progress'],
  agnix: ['venv/bin/agnix'],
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

function against(ours: number, peers: Record<Peer, number>): string {
  const ratios = (Object.keys(PEERS) as Peer[]).map(
    (name) => `${(ours / peers[name]).toFixed(2)}× ${name} (${duration(peers[name])})`,
  );
  return `${duration(ours)}: ${ratios.join(', ')}`;
}

function tenfold(onceMs: number): Row {
  const [tree, probe] = [scratch(), join(scratch(), 'peak.cjs')];
  for (let copy = 0; copy < 10; copy++) cpSync(corpus, join(tree, String(copy)), { recursive: true });
  writeFileSync(probe, "process.on('exit', () => require('fs').writeSync(2, process.resourceUsage().maxRSS + '\\n'));");
  const { ms, stderr } = lint(tree, scratch(), { NODE_OPTIONS: `--require "${probe}"` });
  const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
  return {
    work: 'Ten times the corpus, cold',
    result: `${duration(ms)}: ${(ms / onceMs).toFixed(1)}× the time, ${megabytes.toFixed(0)} MB at the peak`,
    target: '≤ 11×, < 500 MB',
    met: ms <= 11 * onceMs && megabytes < 500,
  };
}

export function lintingRows(): Row[] {
  const one = dirname(sampleSkills().median);
  const single = race(11, { ours: () => lint(one), ...peersOn(one) });
  const cache = scratch();
  lint(corpus, cache);
  const all = race(3, { cold: () => lint(corpus), warm: () => lint(corpus, cache), ...peersOn(corpus) });
  const spent = (what: string): number =>
    Number(timed([process.execPath, '.cache/bench/parsing-share.mjs', what]).stdout);
  return [
    {
      work: 'Lint one median skill, cold process and cache',
      result: against(single.ours, single),
      target: '≤ 0.7× skill-check',
      met: single.ours <= 0.7 * single['skill-check'],
    },
    {
      work: 'Lint the corpus again',
      result: against(all.warm, all),
      target: '≤ 0.7× skill-check',
      met: all.warm <= 0.7 * all['skill-check'],
    },
    {
      work: 'Lint the corpus cold, on all cores',
      result: against(all.cold, all),
      target: '< skillsaw, ≤ 4× skill-check',
      met: all.cold < all.skillsaw && all.cold <= 4 * all['skill-check'],
    },
    {
      work: "The Markdown parser's share of linting the corpus, one thread",
      result: `${((100 * spent('parse')) / spent('lint')).toFixed(0)}%`,
      target: '',
    },
    tenfold(all.cold),
  ];
}
