import { basename, dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import * as z from 'zod';
import { t } from '../../locale';
import { kindOf } from '../../skills';
import type { MockTool, ToolPattern } from '../case';
import { bodyOf } from '../data-text';
import { evalsFolderAround } from '../places';
import type { Suite } from '../suite';
import type { Draft, Test } from './draft';
import type { Field } from './field';
import { loadsSkill, toolNamed } from './patterns';

const HARNESS_KEYS = ['runs', 'model', 'plugins'];
const toolList = z.array(
  z.object({
    name: z.string(),
    description: z.string().optional(),
    inputSchema: z.record(z.string(), z.unknown()).optional(),
  }),
);

const filesIn = (cwd: string, pattern: string): string[] =>
  globSync(pattern, { cwd, followSymbolicLinks: false })
    .sort()
    .map((name) => join(cwd, name));

function callOf(field: Field): ToolPattern {
  if (typeof field.value === 'string') return { tool: toolNamed(field.value) };
  return { tool: toolNamed(field.get('tool').text()), args: field.get('input_match').optionalText() };
}

/** A grader that is a Markdown file may have its pattern or its criteria as its body. */
function keyOrBody(grader: Field, key: string): string {
  const body = grader.data.path.endsWith('.md') ? bodyOf(grader.data.text) : '';
  return !grader.get(key).isGiven && body ? body : grader.get(key).text();
}

function regexTests(grader: Field): Test[] | undefined {
  const pattern = { value: keyOrBody(grader, 'pattern'), flags: grader.get('flags').optionalText() };
  const match = grader.get('match').optionalText() ?? 'contains';
  const target = grader.get('target');
  if (!['contains', 'not_contains'].includes(match)) return undefined;
  const wanted = match === 'contains';
  if ((target.value ?? 'last_message') === 'last_message')
    return [{ type: wanted ? 'regex' : 'not-regex', ...pattern }];
  if (target.get('source').value !== 'file') return undefined;
  return [{ type: wanted ? 'file-regex' : 'file-not-regex', path: target.get('path').text(), ...pattern }];
}

function testsOf(grader: Field, type: string, draft: Draft): Test[] | undefined {
  if (type === 'regex') return regexTests(grader);
  if (type === 'tool_order') return draft.toolOrder([callOf(grader.get('before')), callOf(grader.get('after'))]);
  if (type === 'tool_used') {
    return draft.toolUse(callOf(grader), { min: grader.get('min').number() ?? 1, max: grader.get('max').number() });
  }
  if (type === 'file_exists') {
    const exists = grader.get('exists').flag() ?? true;
    return [{ type: exists ? 'file-exists' : 'file-not-exists', path: grader.get('path').text() }];
  }
  if (type !== 'llm') return undefined;
  const sentence = keyOrBody(grader, 'criteria');
  const path = grader.get('focus').get('path').optionalText();
  return [path ? `${path}: ${sentence}` : sentence];
}

function readGrader(grader: Field, draft: Draft): void {
  const type = grader.get('type').text();
  const name = `${grader.get('name').optionalText() ?? basename(grader.data.path, '.md')} (${type})`;
  const isInvocation = type === 'tool_used' && loadsSkill(callOf(grader));
  // Such a grader is no part of either arm's score in Claude Code too.
  if (grader.get('arm').value === 'with-only' && !isInvocation) return;
  draft.grade(grader, name, testsOf(grader, type, draft), { weight: grader.get('weight').number() });
}

function mockTool(file: Field, draft: Draft): MockTool {
  const body = bodyOf(file.data.text);
  if (file.get('type').value === 'agent') draft.setAside(file.get('type'), 'type: agent');
  if (body.includes('{{')) draft.setAside(file.bodyField(), '{{…}}');
  draft.setAside(file.get('abort_when'));
  if (file.get('expect').isGiven) draft.cannotGrade(file.get('expect'));
  const listPath = join(dirname(file.data.path), '_tools.json');
  const list = kindOf(listPath) && draft.suite.open(listPath);
  const tools = list ? list.get('tools').or(list).read(toolList) : [];
  const { description, inputSchema } = tools?.find(({ name }) => `${name}.md` === basename(file.data.path)) ?? {};
  return { description, inputSchema, replies: [file.get('error').value ? { error: body } : { result: body }] };
}

/** A case's own mock takes the place of the suite's. */
function readMocks(folders: string[], draft: Draft): void {
  const servers: Record<string, Record<string, MockTool>> = {};
  const paths = folders.flatMap((folder) => filesIn(folder, 'mocks/*/*.md'));
  for (const path of new Map(paths.map((each) => [basename(dirname(each)) + basename(each), each])).values()) {
    const file = draft.suite.open(path);
    const [server, tool] = [basename(dirname(path)), basename(path, '.md')];
    if (file && tool === '_server') draft.setAside(file.bodyField(), '_server.md');
    else if (file) servers[server] = { ...servers[server], [tool]: mockTool(file, draft) };
  }
  draft.scenario.mcpMocks = servers;
}

function readContext(context: Field, draft: Draft): void {
  const scaffold = context.get('scaffold_script');
  const script = scaffold.isGiven && draft.suite.find(scaffold);
  if (script) draft.scenario.setup.push(`bash ${draft.scriptWord(script)}`);
  for (const folder of context.get('add_dirs').items()) draft.copy(folder, draft.suite.find(folder), folder.text());
  for (const other of context.unread()) draft.setAside(other);
}

/** A case of `claude plugin eval`: a folder with `prompt.md`, `case.yaml` or both, and its `graders/`. */
export function readClaudeCase(file: Field, suite: Suite, id: string): void {
  const folder = dirname(suite.path);
  suite.draftCase(id, file, (draft) => {
    const promptPath = join(folder, 'prompt.md');
    const header = suite.path === promptPath ? file : kindOf(promptPath) && suite.open(promptPath);
    const execution = file.get('execution');
    const layers = [header || [], execution, file].flat();
    const setting = (key: string): Field =>
      layers.map((layer) => layer.get(key)).reduce((first, next) => first.or(next));
    const written = setting('prompt').optionalText();
    draft.prompt = (header && bodyOf(header.data.text)) || written || '';
    if (!draft.prompt) file.fault(t('This case has no prompt. Write one.', '此用例没有提示词，请补上。'));
    draft.expected = setting('expected_outcome').optionalText();
    draft.labels.push(...setting('tags').texts());
    draft.scenario.timeoutSeconds = setting('timeout_seconds').number();
    for (const { key, value } of setting('env').entries()) draft.scenario.env[key] = String(value);
    for (const key of ['scaffold_script', 'append_system_prompt_file']) draft.setAside(setting(key));
    readContext(file.get('context'), draft);
    const inFiles = filesIn(folder, 'graders/*.md').flatMap((path) => suite.open(path) ?? []);
    for (const grader of [...file.get('graders').items(), ...inFiles]) readGrader(grader, draft);
    readMocks([evalsFolderAround(suite.path, suite.skillFolder) ?? folder, folder], draft);
    for (const layer of new Set(layers)) draft.nameUnread(layer, HARNESS_KEYS);
  });
}
