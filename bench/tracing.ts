import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, duration, type Row, repeats, scratch, timed } from './measure';

const MEGABYTE = 2 ** 20;
const [SMALL, LARGE] = [repeats(128), repeats(1024)];
const MOST_MEMORY = 300;
const SKILL = '---\nname: totals\ndescription: Adds up a file.\n---\n\n1. Run `python3 scripts/total.py FILE`.\n';
const REPORT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;

/** One call in Claude Code's session file. */
function call(id: number, name: string, input: object, content: string, is_error = false): string {
  const messages = [
    { role: 'assistant', content: [{ type: 'tool_use', id: `call-${id}`, name, input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `call-${id}`, content, is_error }] },
  ];
  return messages.map((message) => `${JSON.stringify({ type: message.role, message })}\n`).join('');
}

/** Every command differs, so that no cache helps, and one in ten fails. */
function work(id: number): string {
  const command = `cd /work && python3 ~/.claude/skills/totals/scripts/total.py day-${id}.csv | head -100`;
  const rows = `${id},north,12.50\n`.repeat(200);
  const fails = id % 10 === 0;
  return call(id, 'Bash', { command }, fails ? `Exit code 3\n${rows}error: row ${id} is empty` : rows, fails);
}

/** The log is one conversation, which is the hardest case for memory. */
export function tracingRows(): Row[] {
  const folder = scratch();
  const [skill, log, hook] = [join(folder, 'totals'), join(folder, 'session.jsonl'), join(folder, 'usage.cjs')];
  mkdirSync(join(skill, 'scripts'), { recursive: true });
  writeFileSync(join(skill, 'SKILL.md'), SKILL);
  writeFileSync(join(skill, 'scripts/total.py'), 'print(42)\n');
  writeFileSync(hook, REPORT_USAGE);
  writeFileSync(log, call(0, 'Skill', { skill: 'totals' }, 'Launching skill: totals'));
  let [bytes, id] = [0, 0];
  const measure = (megabytes: number): { ms: number; memory: number } => {
    while (bytes < megabytes * MEGABYTE) {
      const calls = Array.from({ length: 200 }, () => work(++id)).join('');
      appendFileSync(log, calls);
      bytes += calls.length;
    }
    const { stdout, stderr } = timed([
      ...cli.toSpliced(1, 0, '--require', hook),
      'trace',
      skill,
      log,
      '--format',
      'json',
    ]);
    if (!JSON.parse(stdout).failures[0]?.recovery) throw new Error(`The trace missed the failure: ${stdout}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
    return { ms: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1024 };
  };
  try {
    const [small, large] = [measure(SMALL), measure(LARGE)];
    const [growth, sizes] = [large.ms / small.ms, LARGE / SMALL];
    return [
      {
        work: `Peak memory to trace a log of ${LARGE} MB`,
        result: `${Math.round(large.memory)} MB`,
        target: `< ${MOST_MEMORY} MB`,
        met: large.memory < MOST_MEMORY,
      },
      {
        work: `CPU time to trace ${SMALL} MB, and ${LARGE} MB`,
        result: `${duration(small.ms)}, ${duration(large.ms)}`,
        target: 'in step',
        met: growth < sizes * 1.25,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
