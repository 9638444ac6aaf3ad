import { dirname } from 'node:path';
import { escapeRegExp } from '../../../rubric/words/escape-regexp';
import { t } from '../../locale';
import type { Suite } from '../suite';
import type { Draft, Test } from './draft';
import type { Field } from './field';
import { anyOf, toolNamed } from './patterns';

const FILE = 'file://';
const VARIABLE = /\{\{\s*(\w+)\s*\}\}/g;
const HARNESS_KEYS = ['threshold', 'outputPath', 'evaluateOptions', 'sharing', 'commandLineOptions', 'tracing', 'env'];

const fileNamed = ({ value }: Field): string | undefined =>
  typeof value === 'string' && value.startsWith(FILE) ? value.slice(FILE.length) : undefined;

/** The text of a field, or of the file that it names, with a test's variables put in. */
type Render = (field: Field) => string;

function renderer(variables: Field[], draft: Draft): Render {
  const textOf = (field: Field): string => {
    const name = fileNamed(field);
    // A list multiplies the test, and a script computes the text.
    const isComputed = typeof field.value === 'object' || /\.([cm]?js|ts|py|json|ya?ml)(:\w+)?$/.test(name ?? '');
    if (isComputed) draft.setAside(field, name);
    return name && !isComputed
      ? draft.suite.textAt(field, [dirname(draft.suite.path)], name)
      : String(field.value ?? '');
  };
  return (field) => {
    const template = textOf(field);
    if (/\{[{%]/.test(template.replace(VARIABLE, ''))) draft.setAside(field, '{{…}}');
    return template.replace(VARIABLE, (_, name) => {
      const variable = variables.find(({ key }) => key === name);
      return variable ? textOf(variable) : '';
    });
  };
}

function testsOf(assertion: Field, written: string, render: Render, draft: Draft): Test[] | undefined {
  const wanted = !written.startsWith('not-');
  const type = written.replace(/^not-/, '');
  const value = assertion.get('value');
  if (!value.isGiven && /contains|regex|starts-with|rubric/.test(type)) value.text();
  const ignoreCase = type.startsWith('icontains');
  const regex = (pattern: string): Test[] => [{ type: wanted ? 'regex' : 'not-regex', value: pattern }];
  const contains = (text: string): Test => ({ type: wanted ? 'contains' : 'not-contains', value: text, ignoreCase });
  const list = (): string[] =>
    Array.isArray(value.value)
      ? value.items().map(render)
      : render(value)
          .split(',')
          .map((each) => each.trim());
  const name = (field: Field): string =>
    (typeof field.value === 'string' ? field : field.get('name', 'pattern')).text();
  switch (ignoreCase ? type.slice(1) : type) {
    case 'contains':
      return [contains(render(value))];
    case 'contains-all':
      return wanted ? list().map(contains) : undefined;
    case 'contains-any':
      return wanted ? [anyOf(list(), ignoreCase ? 'i' : '')] : list().map(contains);
    case 'regex':
      return regex(render(value));
    case 'equals':
      return typeof value.value === 'string' ? regex(`^${escapeRegExp(render(value))}$`) : undefined;
    case 'starts-with':
      return regex(`^${escapeRegExp(render(value))}`);
    case 'llm-rubric':
      return wanted && typeof value.value === 'string' ? [render(value)] : undefined;
    case 'skill-used':
      return value.items().flatMap((skill) => draft.expectSkill(wanted, name(skill)));
    case 'trajectory:tool-used':
      if (value.get('pattern').isGiven) return undefined;
      return value.items().flatMap((tool) => {
        const count = wanted ? { min: tool.get('min').number(), max: tool.get('max').number() } : { max: 0 };
        return draft.toolUse({ tool: toolNamed(name(tool)) }, count);
      });
    case 'trajectory:tool-sequence': {
      const steps = value.get('steps').or(value).items();
      const isExact = value.get('mode').value === 'exact';
      return wanted && !isExact ? draft.toolOrder(steps.map((step) => ({ tool: toolNamed(name(step)) }))) : undefined;
    }
    case 'trajectory:tool-args-match': {
      const args = value.get('args', 'arguments').object();
      if (!args || value.get('mode').value === 'exact' || JSON.stringify(args).includes('{{')) return undefined;
      return draft.toolUse({ tool: toolNamed(name(value)), args }, wanted ? {} : { max: 0 });
    }
    default:
      return undefined;
  }
}

function readProviders(test: Field, defaults: Field, file: Field, render: Render, draft: Draft): void {
  const own = test.get('provider').or(defaults.get('provider'));
  if (own.get('id').value === 'promptfoo:simulated-user') {
    const config = own.get('config');
    const brief = render(config.get('instructions').or(test.get('vars').get('instructions')));
    draft.scenario.simulatedUser = { brief, maxTurns: config.get('maxTurns').number() };
  } else draft.setAside(own);
  // The providers are promptfoo's arms. Ours share the surroundings of the first.
  const config = file.get('providers').items()[0]?.get('config');
  if (!config) return;
  const folder = config.get('working_dir');
  if (folder.isGiven) draft.copy(folder, draft.suite.find(folder), '.');
  for (const key of ['append_system_prompt', 'custom_system_prompt', 'mcp']) draft.setAside(config.get(key));
}

function readTest(test: Field, prompt: Field, file: Field, draft: Draft): void {
  const defaults = file.get('defaultTest');
  const layers = [test, defaults];
  for (const field of [defaults, test.get('vars')]) if (fileNamed(field)) draft.setAside(field);
  const render = renderer(
    layers.flatMap((layer) => layer.get('vars').entries()),
    draft,
  );
  draft.prompt = render(prompt.get('raw', 'id').or(prompt));
  draft.hasWholePrompt = !draft.isSetAside;
  if (!draft.prompt.trim()) test.fault(t('This test has no prompt. Write one.', '此测试没有提示词，请补上。'));
  readProviders(test, defaults, file, render, draft);
  const transform = layers.map((layer) => layer.get('options').get('transform')).some(({ isGiven }) => isGiven);
  for (const assertion of layers.flatMap((layer) => layer.get('assert').items())) {
    const type = assertion.get('type').optionalText() ?? '$ref';
    const seesAnswer = type.endsWith('skill-used') || !(transform || assertion.get('transform').isGiven);
    const tests = seesAnswer ? testsOf(assertion, type, render, draft) : undefined;
    draft.grade(assertion, type, tests, { weight: assertion.get('weight').number() });
  }
  for (const layer of layers) {
    for (const key of ['prefix', 'suffix', 'transformVars']) draft.setAside(layer.get('options').get(key));
  }
  draft.setAside(file.get('extensions'));
  for (const parent of [...layers, file]) draft.nameUnread(parent, HARNESS_KEYS);
}

function testsIn(entry: Field, suite: Suite): Field[] {
  if (typeof entry.value !== 'string') return [entry];
  const pattern = fileNamed(entry) ?? entry.value;
  if (/\.(ya?ml|json)$/.test(pattern)) {
    return suite.filesMatching(entry, dirname(suite.path), pattern).flatMap((path) => suite.open(path)?.items() ?? []);
  }
  suite.draftCase(pattern, entry, (draft) => draft.setAside(entry, pattern));
  return [];
}

/** `promptfooconfig.yaml`. Each test is a case with each of the prompts. */
export function readPromptfoo(file: Field, suite: Suite): void {
  const prompts = file.get('prompts').items();
  if (prompts.length === 0) file.get('prompts').text();
  const tests = file
    .get('tests')
    .items()
    .flatMap((entry) => testsIn(entry, suite));
  for (const [index, test] of tests.entries()) {
    const name = String(test.get('description').value ?? index + 1);
    for (const [number, prompt] of prompts.entries()) {
      const id = prompts.length > 1 ? `${name} (${number + 1})` : name;
      suite.draftCase(id, test, (draft) => readTest(test, prompt, file, draft));
    }
  }
}
