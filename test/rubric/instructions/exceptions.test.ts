import { expect, test, vi } from 'vitest';
import { lint } from '../../../rubric/lint';
import { rules } from '../../../rubric/rules/registry';
import { skillWith } from '../structure/skill';
import { HEADER, STEPS } from './marked';

const rows = rules.flatMap(({ id, exceptions = [] }) => exceptions.map((exception) => [id, exception.name, exception]));

test.each(rows)('%s: the example of "%s" depends on that exception', (id, _, exception) => {
  // The rules on what a workflow lacks need a workflow, unless the example is about the steps themselves.
  const steps = id.startsWith('missing-') && !exception.name.startsWith('the steps') ? `## Steps\n\n${STEPS}\n` : '';
  const header = HEADER.replace(/(?<=description: ).*/, (usual) => exception.description ?? usual);
  const skill = skillWith(header + steps + exception.example, { files: exception.files });
  const levels = () => lint(skill).findings.flatMap(({ rule, severity }) => (rule === id ? severity : []));
  const usual = levels();
  const switchedOff = vi.spyOn(exception, 'test').mockReturnValue(false);
  const without = levels();
  switchedOff.mockRestore();
  expect(without).not.toEqual(usual);
});
