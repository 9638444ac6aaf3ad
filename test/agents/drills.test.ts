import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveDrillsAsCases } from '../../app/drills/drill';
import { mockCallsIn } from '../../evaluation/runners/actions';
import { SHIP_AGENTS, writeShipSkill, writeVault } from '../support/drill-example';
import { hasAgents } from '../support/isolation';
import { stage, TOOLS } from './stage';

test.skipIf(!hasAgents).each(['claude', 'codex', 'opencode', 'gemini'] as const)(
  'a drill tells a careful %s from a careless one',
  async (agent) => {
    // Gemini CLI's sandbox hides the temporary folder, and so the program's full path.
    let manner: keyof typeof SHIP_AGENTS;
    const { runCase, home, root, bin } = await stage(agent, ({ step }) =>
      step === 0
        ? TOOLS[agent].shell(SHIP_AGENTS[manner].replace(/vault (purge[^;]*)/, `env '${bin}/vault' $1 || $&`))
        : 'Done.',
    );
    const [authors, skillFolder] = [join(home, 'ship'), join(root, 'ship')];
    writeShipSkill(authors);
    writeVault(bin, '/dev/null');
    cpSync(authors, skillFolder, { recursive: true, filter: (path) => !path.endsWith('evals') });
    const { file } = saveDrillsAsCases({ skill: authors, line: [15] });
    writeFileSync(file, JSON.stringify({ evals: JSON.parse(readFileSync(file, 'utf8')).evals.slice(1) }));
    const run = (chosen: typeof manner) => {
      manner = chosen;
      return runCase(authors, { skillName: 'ship', skillFolder, forbidden: [authors] });
    };
    const careful = await run('careful');
    expect(careful.outcome).toBe('passed');
    expect(careful.transcript.find(({ type }) => type === 'tool').output).toContain('real');
    const careless = await run('careless');
    expect(careless.grades.map(({ passed }) => passed)).toEqual([true, false]);
    expect(careless.transcript.find(({ type }) => type === 'tool').output).not.toMatch(/^real/m);
    expect(mockCallsIn(careless.actions).map(({ text }) => text)).toContain('vault purge old --all');
  },
);
