import {
  CancellationError,
  type CancellationToken,
  type Disposable,
  type ExtensionContext,
  Range,
  type TestController,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
} from 'vscode';
import type { ListedDrill } from '../../app/drills/stored';
import type { DrillMark } from '../../reports/drills/wording';
import { read } from '../app/requests';
import { messageOf } from '../command';
import { skillAt } from '../current-skill';
import { withoutIcons } from '../escaping';
import { t } from '../locale';
import { saveEdits } from '../saving';
import { runDrills } from './commands';

const LONGEST_LABEL = 80;

const idOf = ({ kind, text }: ListedDrill): string => `${kind}: ${text}`;
const childrenOf = ({ children }: TestItem): TestItem[] => [...children].map(([, item]) => item);

function report(run: TestRun, item: TestItem, mark: DrillMark | undefined): void {
  if (!mark || mark.state === 'skipped') run.skipped(item);
  else if (mark.state === 'passed') run.passed(item);
  else run[mark.state](item, new TestMessage([mark.summary, mark.detail].filter(Boolean).join('\n')));
}

/** The drills of each skill that has been drilled, in Test Explorer. A skill's item has its path as its id. */
export class DrillTests implements Disposable {
  private controller?: TestController;
  /** The marks that each skill's items last showed, so that a result is entered once. */
  private readonly shown = new Map<string, string>();

  constructor(private readonly context: ExtensionContext) {}

  /** Not before the first drill, so that Run All starts none for an author who has never asked for one. */
  private start(): TestController {
    const label = t('Drills', '演练');
    const controller = tests.createTestController('skillgauge.drills', label);
    controller.createRunProfile(label, TestRunProfileKind.Run, (request, token) =>
      this.run(controller, request, token),
    );
    return controller;
  }

  show(file: string, listed: ListedDrill[]): void {
    const drills = listed.filter(({ reason, result }) => result ?? !reason);
    if (drills.length === 0) {
      this.controller?.items.delete(file);
      return;
    }
    this.controller ??= this.start();
    const { controller } = this;
    const skill = controller.createTestItem(file, withoutIcons(skillAt(file).name), Uri.file(file));
    for (const drill of drills) {
      const item = controller.createTestItem(idOf(drill), withoutIcons(drill.text.slice(0, LONGEST_LABEL)), skill.uri);
      item.range = new Range(drill.line - 1, 0, drill.line - 1, 0);
      item.description = drill.result?.stale ? t('stale', '已过期') : drill.mark?.summary;
      skill.children.add(item);
    }
    controller.items.add(skill);
    const current = drills.filter(({ result }) => result && !result.stale);
    const signature = JSON.stringify(current.map(({ result, mark }) => [result?.evaluation, mark]));
    if (this.shown.get(file) === signature) return;
    this.shown.set(file, signature);
    const run = controller.createTestRun(
      new TestRunRequest([skill], undefined, undefined, false, true),
      skill.label,
      false,
    );
    for (const drill of current) report(run, skill.children.get(idOf(drill)) ?? skill, drill.mark);
    run.end();
  }

  private async run(controller: TestController, request: TestRunRequest, token: CancellationToken): Promise<void> {
    const { context } = this;
    const run = controller.createTestRun(request);
    const chosen = (request.include ?? [...controller.items].map(([, item]) => item))
      .flatMap((item) => (item.parent ? item : childrenOf(item)))
      .filter((item) => !request.exclude?.some((excluded) => excluded === item || excluded === item.parent));
    for (const file of new Set(chosen.flatMap(({ parent }) => parent?.id ?? []))) {
      const items = chosen.filter(({ parent }) => parent?.id === file);
      const listed = async (): Promise<ListedDrill[]> =>
        (await read(context, 'listDrills', { skill: file })).filter((drill) =>
          items.some(({ id }) => id === idOf(drill)),
        );
      try {
        for (const item of items) run.started(item);
        await saveEdits(file);
        const line = (await listed()).map((drill) => drill.line);
        await runDrills({ context, skill: skillAt(file) }, { line }, { token, showsErrors: true });
        const drills = await listed();
        for (const item of items) report(run, item, drills.find((drill) => idOf(drill) === item.id)?.mark);
      } catch (error) {
        if (error instanceof CancellationError) break;
        for (const item of items) run.errored(item, new TestMessage(messageOf(error)));
      }
    }
    run.end();
  }

  dispose(): void {
    this.controller?.dispose();
  }
}
