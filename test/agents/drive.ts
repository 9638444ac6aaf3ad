// Bundled and started on an isolated machine: one run, one graded case or one question, with its outcome as JSON.
import { gradeByChecks } from '../../evaluation/grading/grade-run';
import { openBackend } from '../../evaluation/runners/open';
import { Budget } from '../../evaluation/running/budget';
import { runCase } from '../../evaluation/running/run-case';
import { loadCases } from '../../workspace/cases/load';

const { choice, request, question, skillFolder } = JSON.parse(process.argv[2] as string);
const { signal } = new AbortController();
const { runner, adviser } = await openBackend({ choice, folder: process.cwd(), keyVariables: [] });

function run() {
  if (!skillFolder) return runner.run({ ...request, signal });
  const [each] = loadCases(skillFolder);
  const [slot, executor] = [
    { caseId: each.id, arm: 'with', number: 1 },
    { runner, retries: 0, budget: new Budget({}) },
  ];
  return runCase(each, slot, { ...request, signal }, executor, (made, raw) =>
    gradeByChecks(made, each, 'checks', { ...raw, timeoutMs: request.timeoutMs, signal }),
  );
}

const outcome = await (question ? adviser.ask({ ...question, signal }) : run());
console.log(JSON.stringify({ ...outcome, identity: runner.identity, permissions: runner.permissions }));
