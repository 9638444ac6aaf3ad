import { join } from 'node:path';
import {
  type Disposable,
  FileCoverage,
  Position,
  StatementCoverage,
  type TestController,
  type TestRunProfile,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
} from 'vscode';
import type { Trace, TracePlace } from '../../library/trace/trace';
import { showingErrors } from '../command';
import type { SkillLocation } from '../current-skill';
import { t } from '../locale';

export function uriOf(skill: SkillLocation, { path }: TracePlace): Uri {
  return Uri.file(path ? join(skill.folder, path) : skill.file);
}

/** A trace as test coverage, which VS Code draws in the gutter, the Explorer and the Test Coverage view. */
export class TraceCoverage implements Disposable {
  private testing?: { controller: TestController; profile: TestRunProfile };
  private readonly details = new WeakMap<FileCoverage, StatementCoverage[]>();

  /** `again` answers a request for coverage from the Testing view. */
  constructor(private readonly again: () => Promise<void>) {}

  /** Not before the first trace, so that nobody else gets a coverage button. */
  private start(): { controller: TestController; profile: TestRunProfile } {
    const label = t('What agents did', '智能体做了什么');
    const controller = tests.createTestController('skillgauge.trace', label);
    const profile = controller.createRunProfile(label, TestRunProfileKind.Coverage, () => showingErrors(this.again));
    profile.loadDetailedCoverage = async (_, file) => this.details.get(file) ?? [];
    return { controller, profile };
  }

  show(skill: SkillLocation, { conversations, lines }: Trace): void {
    if (conversations === 0 || lines.length === 0) return;
    this.testing ??= this.start();
    const { controller, profile } = this.testing;
    const run = controller.createTestRun(new TestRunRequest([], undefined, profile, false, true), skill.name, false);
    for (const path of new Set(lines.map((line) => line.path))) {
      const statements = lines
        .filter((line) => line.path === path)
        .map(({ used, line }) => new StatementCoverage(used, new Position(line - 1, 0)));
      const file = FileCoverage.fromDetails(uriOf(skill, { path, line: 1 }), statements);
      this.details.set(file, statements);
      run.addCoverage(file);
    }
    run.end();
  }

  dispose(): void {
    this.testing?.controller.dispose();
  }
}
