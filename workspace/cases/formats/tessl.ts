import { dirname, join } from 'node:path';
import { kindOf } from '../../skills';
import type { Suite } from '../suite';
import type { Field } from './field';

/** A Tessl scenario: `task.md`, and the weighted checklist in `criteria.json`. */
export function readTessl(criteria: Field, suite: Suite, id: string): void {
  const folder = dirname(suite.path);
  suite.draftCase(id, criteria, (draft) => {
    // Inputs that are written into the task stay there: it asks the agent to extract them.
    draft.prompt = suite.textAt(criteria, [folder], 'task.md').trim();
    draft.expected = criteria.get('context').optionalText();
    for (const item of criteria.get('checklist').items()) {
      const text = [item.get('name').optionalText(), item.get('description').text()].filter(Boolean).join(': ');
      draft.grade(item, 'checklist', [text], { weight: item.get('max_score').number() });
    }
    draft.nameUnread(criteria, ['type']);
    for (const name of ['inputs', 'resources'].filter((each) => kindOf(join(folder, each)))) {
      draft.copy(criteria, suite.find(criteria, [folder], name), name === 'inputs' ? name : '.');
    }
    if (kindOf(join(folder, 'setup.sh')))
      draft.scenario.setup.push(`bash ${draft.scriptWord(join(folder, 'setup.sh'))}`);
    const scenario = kindOf(join(folder, 'scenario.json')) && suite.open(join(folder, 'scenario.json'));
    if (!scenario) return;
    for (const path of scenario.get('include').items()) draft.copy(path, suite.find(path), path.text());
    draft.nameUnread(scenario);
  });
}
