import { existsSync } from 'node:fs';
import {
  type Disposable,
  type ExtensionContext,
  Range,
  type TestController,
  type TestItem,
  TestRunProfileKind,
  tests,
  Uri,
  workspace,
} from 'vscode';
import type { SkillCases } from '../../app/cases/list';
import { read } from '../app/requests';
import { showingErrors } from '../command';
import { isSkillFile, SKILL_FILES, skillAt } from '../current-skill';
import { withoutIcons } from '../escaping';
import { rootOf, workspaceRoots } from '../folders';
import { t } from '../locale';
import { watch } from '../watching';
import { runTests } from './test-run';

const SETTLE_MS = 500;
const LONGEST_LABEL = 80;

/** A skill's item has the path of its SKILL.md as its id, and a case's item the case's id. */
function skillItem(controller: TestController, { path, cases, fault }: SkillCases): TestItem {
  const { name, folder } = skillAt(path);
  const item = controller.createTestItem(path, withoutIcons(name), Uri.file(path));
  const place = workspace.asRelativePath(folder);
  item.description = place === name ? undefined : place;
  item.error = fault;
  for (const [index, { id, prompt, origin, blockingKeys }] of cases.entries()) {
    const label = `${id}: ${prompt.replace(/\s+/g, ' ')}`;
    const child = controller.createTestItem(
      id,
      withoutIcons(label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label),
      Uri.file(origin.file),
    );
    child.range = new Range(origin.line - 1, 0, origin.line - 1, 0);
    child.description = blockingKeys && withoutIcons(`${t('Set aside', '已搁置')}: ${blockingKeys.join(', ')}`);
    child.sortText = String(index).padStart(6, '0');
    item.children.add(child);
  }
  return item;
}

const isLoneSkill = (uri: Uri): boolean => isSkillFile(uri) && !rootOf(uri.fsPath);

async function listCases(context: ExtensionContext): Promise<SkillCases[]> {
  const lone = workspace.textDocuments.map(({ uri }) => uri).filter(isLoneSkill);
  const paths = [...workspaceRoots(), ...lone.map(({ fsPath }) => fsPath)].filter(existsSync);
  if (paths.length === 0) return [];
  const skills = await read(context, 'listCases', { paths });
  return skills.filter(({ cases, fault }) => cases.length > 0 || fault);
}

/** Every case of the workspace in the Test Explorer. Nothing is read until the editor asks for tests. */
export function caseTests(context: ExtensionContext): Disposable[] {
  const controller = tests.createTestController('skillgauge', 'Skillgauge');
  let listing: Promise<SkillCases[]> | undefined;
  let timer: NodeJS.Timeout | undefined;
  const refresh = (): Promise<void> =>
    showingErrors(async () => {
      const mine = listCases(context);
      listing = mine;
      const skills = await mine;
      if (listing === mine) controller.items.replace(skills.map((skill) => skillItem(controller, skill)));
    });
  const refreshSoon = (): void => {
    clearTimeout(timer);
    if (listing) timer = setTimeout(refresh, SETTLE_MS);
  };
  controller.resolveHandler = refresh;
  controller.refreshHandler = refresh;
  controller.createRunProfile(
    t('With and without the skill', '使用与不用技能'),
    TestRunProfileKind.Run,
    async (request, token) => {
      if (!listing) await refresh();
      await runTests(context, controller, request, token);
    },
    true,
  );
  const touched = ({ path }: Uri): unknown => /\/(\.skillgauge|node_modules)\//.test(path) || refreshSoon();
  return [
    controller,
    watch('**/{evals,evals/**,tasks/*.yaml,tests/**/*.yaml,graders/*.md,test-prompts.json}', touched),
    watch('**/{*eval.yaml,*eval.yml,wazaEval.*,promptfooconfig.*,case.yaml,prompt.md,plugin.json}', touched),
    watch(SKILL_FILES, touched, { ignoreEdits: true }),
    workspace.onDidChangeWorkspaceFolders(refreshSoon),
    workspace.onDidOpenTextDocument(({ uri }) => isLoneSkill(uri) && refreshSoon()),
  ];
}
