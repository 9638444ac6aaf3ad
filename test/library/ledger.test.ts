import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { creditOf } from '../../library/ledger/credit';
import { entriesOf, predict, settle } from '../../library/ledger/entries';
import type { Settlement } from '../../library/ledger/events';
import { ledgerPath, readLedger, shareEvents, unsharedEvents } from '../../library/ledger/file';
import { parseLedger } from '../../library/ledger/parse';
import { recordEvaluation } from '../../library/record-evaluation';
import { folderWith } from '../support/folder';
import { gitIn, repositoryWith } from '../support/repository';
import { headerFor, resultOf, skill } from './support/skills';

// For a long run: FUZZ_RUNS=100000 KILLS=100.
const runs = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
const KILLS = Number(process.env.KILLS ?? 3);

const work = { kind: 'work' as const, goal: 'Goal', action: 'Act', success: 'Passes', skills: [], lessons: [] };
const entries = (root: string) => entriesOf(readLedger(root));
const idsIn = (text: string) => parseLedger(text).events.map(({ id }) => id);

describe('sources', () => {
  it.each([
    ['', 'predicted'],
    ['agent verified', 'unverified'],
    ['agent refuted', 'unverified'],
    ['judge verified', 'verified'],
    ['check refuted, agent verified', 'refuted'],
    ['check refuted, judge verified', 'refuted'],
    ['judge refuted, person verified', 'verified'],
    ['check refuted, check verified', 'verified'],
    ['check verified, person refuted', 'refuted'],
  ])('%j reads %s', (history, state) => {
    const root = folderWith();
    const entry = predict(root, work);
    for (const [source, outcome] of history.match(/\w+ \w+/g)?.map((each) => each.split(' ')) ?? []) {
      settle(root, { entry, source, outcome } as Settlement);
    }
    expect(entries(root).map((each) => each.state)).toEqual([state]);
  });

  it('gives credit only to what a settled entry relied on', () => {
    const root = folderWith();
    const relying = (lesson: string, kind: 'work' | 'improvement' = 'work') =>
      predict(root, { ...work, kind, lessons: [lesson, lesson], skills: [{ name: 's', path: 's' }] });
    settle(root, { entry: relying('good'), source: 'check', outcome: 'verified' });
    settle(root, { entry: relying('bad', 'improvement'), source: 'judge', outcome: 'refuted' });
    settle(root, { entry: relying('claimed'), source: 'agent', outcome: 'verified' });
    relying('open');
    expect(Object.fromEntries(creditOf(entries(root), 'lessons'))).toEqual({
      good: { verified: 1, refuted: 0 },
      bad: { verified: 0, refuted: 1 },
    });
    expect(creditOf(entries(root), 'skills').get('s')).toEqual({ verified: 1, refuted: 0 });
  });
});

describe('an evaluation', () => {
  const start = () => {
    const root = folderWith({ 'skillgauge.json': '{}', ...skill('a') });
    return { root, header: headerFor(join(root, 'a/SKILL.md')) };
  };

  it('is predicted before it runs, and stays so if it is cut short', async () => {
    const { root, header } = start();
    const run = async () => {
      expect(entries(root)).toMatchObject([{ state: 'predicted', prediction: { skills: [{ name: 'a', path: 'a' }] } }]);
      throw new Error('killed');
    };
    await expect(recordEvaluation(root, header, run)).rejects.toThrow('killed');
    await recordEvaluation(root, header, async () => ({ ...resultOf('inconclusive'), withheld: 'unfinished' }));
    expect(entries(root).map(({ state }) => state)).toEqual(['predicted']);
  });

  it('is one entry over all its looks, of which the last stands until a person overrules the judge', async () => {
    const { root, header } = start();
    await recordEvaluation(root, header, async () => resultOf('inconclusive'));
    await recordEvaluation(root, header, async () => resultOf('helps', { grading: 'judge' }));
    expect(entries(root)).toMatchObject([{ state: 'verified', settlement: { source: 'judge' } }]);
    settle(root, { entry: entries(root)[0].prediction.id, source: 'person', outcome: 'refuted' });
    expect(entries(root)[0].state).toBe('refuted');
  });
});

describe('the file', () => {
  it('keeps a torn line, and all that comes before and after it', () => {
    const root = folderWith();
    const first = predict(root, work);
    appendFileSync(ledgerPath(root), '{"v":1,"id":"torn","at":"20');
    const before = readFileSync(ledgerPath(root), 'utf8');
    const second = predict(root, work);
    expect(readFileSync(ledgerPath(root), 'utf8').startsWith(before)).toBe(true);
    expect(readLedger(root)).toMatchObject({
      events: [{ id: first }, { id: second }],
      skipped: [{ line: 2, cause: 'damaged' }],
    });
  });

  it('names a line of a later version, and reads past a byte-order mark and CRLF', () => {
    const root = folderWith();
    const id = predict(root, work);
    const line = readFileSync(ledgerPath(root), 'utf8').trim();
    writeFileSync(ledgerPath(root), `\uFEFF${line} \r\n\r\n{"v":3,"type":"new"}\r\n`);
    expect(readLedger(root)).toMatchObject({ events: [{ id }], skipped: [{ line: 3, cause: 'newer-version' }] });
  });

  it('puts a settlement after one from a clock that runs ahead', () => {
    const root = folderWith();
    const entry = predict(root, work);
    const at = '2999-01-01T08:00:00+08:00';
    shareEvents(root, [{ v: 1, id: 'x', at, type: 'settlement', entry, source: 'check', outcome: 'refuted' }]);
    settle(root, { entry, source: 'check', outcome: 'verified' });
    expect(entries(root)[0].state).toBe('verified');
  });

  it('loses no whole record among any debris, in any order, however often repeated', () => {
    const record = (goal: string, index: number) =>
      JSON.stringify({ v: 1, id: `id${index}`, at: new Date(index).toISOString(), type: 'prediction', ...work, goal });
    const goal = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('{"v":1', '\n{"v":', '\\', '\u2028'));
    const debris = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json().map((text) => `${text}\n`),
      fc.constantFrom('<<<<<<< HEAD\n', '\0\0\0', '{"v":1}', '{"v":"1"}\n', 'null\n'),
      fc.tuple(goal, fc.nat(120)).map(([text, cut]) => record(text, 99).slice(0, cut)),
    );
    const lines = fc.array(fc.tuple(goal, debris, fc.constantFrom('\n', '\r\n'), fc.nat()), { maxLength: 8 });
    const property = fc.property(lines, (parts) => {
      const written = parts.map(([text, junk, end, place], index) => ({
        place,
        line: junk + record(text, index) + end,
      }));
      const shuffled = written.toSorted((a, b) => a.place - b.place);
      const { events } = parseLedger([...shuffled, ...written.slice(0, 2)].map(({ line }) => line).join(''));
      expect(events).toMatchObject(parts.map(([text], index) => ({ id: `id${index}`, goal: text })));
    });
    fc.assert(property, runs);
  });
});

describe('writers', () => {
  function writerIn(root: string) {
    const outfile = join(root, 'writer.cjs');
    buildSync({ entryPoints: ['test/library/support/ledger-writer.ts'], bundle: true, platform: 'node', outfile });
    return (count: number, into = root) => execa(process.execPath, [outfile, into, `${count}`], { reject: false });
  }

  it('lose nothing when they write at once', async () => {
    const root = folderWith();
    const write = writerIn(root);
    const ids = (await Promise.all([1, 2, 3, 4].map(() => write(12)))).flatMap(({ stdout }) => stdout.split('\n'));
    expect(ids).toHaveLength(48);
    expect(idsIn(readFileSync(ledgerPath(root), 'utf8')).sort()).toEqual(ids.sort());
    expect(readLedger(root).skipped).toEqual([]);
  });

  it('lose nothing that they had finished when they are killed', { timeout: 1_800_000 }, async () => {
    const root = folderWith();
    const write = writerIn(root);
    for (const [index, delay] of fc.sample(fc.nat(40), { seed: 6, numRuns: KILLS }).entries()) {
      const into = join(root, `${Math.floor(index / 5)}`);
      const child = write(1e6, into);
      await once(child.stdout, 'data');
      setTimeout(() => child.kill('SIGKILL'), delay);
      const finished = [...(await child).stdout.split('\n'), predict(into, work)];
      expect(idsIn(readFileSync(ledgerPath(into), 'utf8'))).toEqual(expect.arrayContaining(finished));
    }
  });
});

describe('git', () => {
  it.each(['--no-rebase', '--rebase'])('joins two ledgers that began apart, with pull %s and no set-up', (how) => {
    const ours = repositoryWith({ 'README.md': 'x' });
    const theirs = folderWith();
    gitIn(theirs, 'clone', '--config=core.autocrlf=true', ours, '.');
    const ids: string[] = [];
    for (const round of [1, 2]) {
      for (const clone of [ours, theirs]) {
        ids.push(predict(clone, work));
        if (clone === ours) appendFileSync(ledgerPath(clone), '{"v":1,"id":"torn');
        gitIn(clone, 'add', '.');
        gitIn(clone, 'commit', `--message=Round ${round}`);
      }
      gitIn(theirs, 'pull', how, '--no-edit');
      expect(idsIn(readFileSync(ledgerPath(theirs), 'utf8')).sort()).toEqual(ids.toSorted());
    }
  });

  it('sees nothing of events that are kept aside, until the next ordinary write', async () => {
    const root = repositoryWith({ 'README.md': 'x' });
    vi.resetModules();
    (await import('../../library/ledger/file')).keepLedgerAside();
    const aside = (await import('../../library/ledger/entries')).predict(root, work);
    expect(gitIn(root, 'status', '--porcelain')).toBe('');
    expect(entries(root)).toHaveLength(1);
    const later = predict(root, work);
    expect(idsIn(readFileSync(ledgerPath(root), 'utf8'))).toEqual([aside, later]);
    expect(unsharedEvents(root)).toEqual([]);
  });
});
