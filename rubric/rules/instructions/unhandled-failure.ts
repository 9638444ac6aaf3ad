import { type UnhandledStep, unhandledStepsOf } from '../../failures/coverage';
import { addFailureRows, rowsFor, symptomOf } from '../../failures/table';
import { lacksFailureHandling } from '../../instructions/failures/handling';
import { plural } from '../../plural';
import type { Example, Report, Rule, RuleContext } from '../../rule';
import { withWorkflow } from './workflow-example';

function report({ name, step, failures, isCostly, points }: UnhandledStep, context: RuleContext): Report {
  const { t } = context;
  const others = failures.length - 1;
  const more = t(` It has ${plural(others, 'more way')} to fail with no answer.`, `另有 ${others} 种失败也没有对策。`);
  const symptom = symptomOf(name, failures[0], t);
  const message = t(
    `${symptom}, and no step says what to do, so the agent will improvise. Add the remedy.`,
    `${symptom}，而没有任何一步说明该怎么办，智能体只能自行发挥。请写明对策。`,
  );
  const title = t(`Add the failures of ${name} to the failure table`, `把 ${name} 的失败情形加入失败处理表`);
  return {
    start: step.start,
    end: step.end,
    message: others > 0 ? message + more : message,
    severity: isCostly ? 'warning' : 'info',
    loss: { dimension: 'failure-modes', points },
    related: failures.flatMap(({ start, end }) =>
      start === undefined || end === undefined ? [] : { path: step.script, start, end },
    ),
    fixes: () => [{ title, safe: false, edits: [addFailureRows(context, rowsFor(name, failures, context))] }],
  };
}

function totalling(failures: string): Example {
  const steps = '1. Read the CSV.\n2. Run `python scripts/total.py`.\n3. Check the total.';
  const script = 'import sys\nif "amount" not in input():\n    print("column amount is missing")\n    sys.exit(3)\n';
  return { ...withWorkflow({ steps, failures }), files: { 'scripts/total.py': script } };
}

export const unhandledFailure: Rule = {
  id: 'unhandled-failure',
  severity: 'warning',
  docs: {
    what: "A step of a workflow that can fail in a known way, which the skill never answers. The ways are read from a shipped script's exits, or known of a common program that changes something, such as `git push`. A failure is answered by its exit code, by its message or words like it, by handling for the whole step, or by a pointer to a troubleshooting file. It is a warning, and costs 2 points, where the script has an exit code of its own (above 2) that the text never mentions and whose message gives no remedy, or where its step writes, sends or deletes and has no handling at all. Otherwise it is an `info`, and costs 1 point for a script. The fix writes the rows, and leaves the remedy to fill in.",
    why: 'The script tells the agent what went wrong, and only the skill can tell it what to do then.',
    basis: 'study',
    bad: totalling('If the file is not a CSV, ask for another export.'),
    good: totalling('If `total.py` exits with 3, ask which column holds the amounts.'),
  },
  check: (context) =>
    unhandledStepsOf(context)
      // `unfilled-template` speaks for a drafted row, and `missing-failure-modes` for programs in a skill with no handling.
      .filter(({ step, isDrafted }) => !isDrafted && (step.script || !lacksFailureHandling(context)))
      .map((unhandled) => report(unhandled, context)),
};
