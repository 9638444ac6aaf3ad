import {
  CodeAction,
  CodeActionKind,
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  languages,
  type Range,
  type TextDocument,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { Trace, TracedFailure, TracedLine } from '../../library/trace/trace';
import { plural } from '../../rubric/plural';
import type { SkillLocation } from '../current-skill';
import { withoutIcons } from '../escaping';
import { t } from '../locale';
import { nearestLine } from '../nearest-line';
import { columnOf } from './column';
import { uriOf } from './coverage';

export const ADD_ROW_COMMAND = 'skillgauge.addFailureRow';
const SHOWS_TRACE = 'skillgauge.showsTrace';
const LONGEST_TITLE = 60;

/** A traced line in its document. It is found again by its text, as the author edits around it. */
interface Mark {
  skill: SkillLocation;
  uri: string;
  /** From 0, when it was traced. */
  line: number;
  text: string;
  caption: string;
  /** Those that the skill does not answer yet. */
  failures: TracedFailure[];
}

function captionOf({ observed, used, failed }: TracedLine): string {
  const use = t(`used in ${used} of ${observed}`, `${observed} 个会话中 ${used} 个用到`);
  return failed > 0 ? use + t(`, failed in ${failed}`, `，${failed} 个失败`) : use;
}

function diagnosticOf({ name, count, error, recovery }: TracedFailure, range: Range): Diagnostic {
  const message = t(
    `${name} failed in ${plural(count, 'conversation')}, and the skill does not say what to do: ${error}`,
    `${name} 在 ${count} 个会话中失败，而技能没有说明如何处理：${error}`,
  );
  const cure = recovery ? t(`\nIt worked after: ${recovery}`, `\n随后成功的做法：${recovery}`) : '';
  return Object.assign(new Diagnostic(range, message + cure, DiagnosticSeverity.Information), {
    source: 'skillgauge trace',
  });
}

function quickFixOf(skill: SkillLocation, failure: TracedFailure, range: Range): CodeAction {
  const { error, name } = failure;
  const words = withoutIcons(error.length > LONGEST_TITLE ? `${error.slice(0, LONGEST_TITLE)}…` : error || name);
  const title = t(`Add to the failure table: ${words}`, `加入失败处理表：${words}`);
  const action = new CodeAction(title, CodeActionKind.QuickFix);
  action.diagnostics = [diagnosticOf(failure, range)];
  action.command = { command: ADD_ROW_COMMAND, title, arguments: [skill, failure] };
  return action;
}

/** The last trace on the text: the counts after each line, and each unanswered failure with its quick-fix. */
export class TraceMarks implements Disposable {
  private marks: Mark[] = [];
  private readonly diagnostics = languages.createDiagnosticCollection('skillgauge-trace');
  private readonly captions = window.createTextEditorDecorationType({
    after: { color: new ThemeColor('editorCodeLens.foreground'), margin: '0 0 0 2em', fontStyle: 'italic' },
  });
  private listeners?: Disposable;

  async show(skill: SkillLocation, { conversations, lines, failures }: Trace): Promise<void> {
    this.clear();
    if (conversations === 0) return;
    const documents = new Set<TextDocument>();
    for (const line of lines) {
      const document = await workspace.openTextDocument(uriOf(skill, line));
      if (line.line > document.lineCount) continue;
      documents.add(document);
      this.marks.push({
        skill,
        uri: document.uri.toString(),
        line: line.line - 1,
        text: document.lineAt(line.line - 1).text,
        caption: captionOf(line),
        failures: failures.filter((each) => each.path === line.path && each.line === line.line && !each.answeredAt),
      });
    }
    void commands.executeCommand('setContext', SHOWS_TRACE, true);
    this.listeners = Disposable.from(
      workspace.onDidChangeTextDocument(({ document }) => this.draw(document)),
      window.onDidChangeVisibleTextEditors((editors) => editors.map(({ document }) => this.draw(document))),
      languages.registerCodeActionsProvider(
        { scheme: 'file' },
        { provideCodeActions: (document, range) => this.quickFixes(document, range) },
        { providedCodeActionKinds: [CodeActionKind.QuickFix] },
      ),
    );
    const main = await workspace.openTextDocument(skill.file);
    await window.showTextDocument(main, columnOf(main));
    for (const document of documents) this.draw(document);
  }

  /** The skill now has a row for this failure. */
  answer(skill: SkillLocation, failure: TracedFailure): void {
    for (const mark of this.marks) mark.failures = mark.failures.filter((each) => each !== failure);
    const uri = uriOf(skill, failure).toString();
    for (const document of workspace.textDocuments) if (document.uri.toString() === uri) this.draw(document);
  }

  clear(): void {
    void commands.executeCommand('setContext', SHOWS_TRACE, false);
    this.marks = [];
    this.listeners?.dispose();
    this.diagnostics.clear();
    for (const editor of window.visibleTextEditors) editor.setDecorations(this.captions, []);
  }

  dispose(): void {
    this.clear();
    this.diagnostics.dispose();
    this.captions.dispose();
  }

  private placed(document: TextDocument): (Mark & { range: Range })[] {
    const uri = document.uri.toString();
    return this.marks.flatMap((mark) => {
      const line = mark.uri === uri && nearestLine(document, mark.line, mark.text);
      if (!line) return [];
      const start = line.range.start.translate(0, line.firstNonWhitespaceCharacterIndex);
      return { ...mark, range: line.range.with(start) };
    });
  }

  private draw(document: TextDocument): void {
    if (!this.marks.some(({ uri }) => uri === document.uri.toString())) return;
    const placed = this.placed(document);
    const diagnostics = placed.flatMap(({ failures, range }) => failures.map((each) => diagnosticOf(each, range)));
    this.diagnostics.set(document.uri, diagnostics);
    const captions = placed.map(({ range, caption }) => ({
      range,
      renderOptions: { after: { contentText: caption } },
    }));
    for (const editor of window.visibleTextEditors)
      if (editor.document === document) editor.setDecorations(this.captions, captions);
  }

  private quickFixes(document: TextDocument, { start, end }: Range): CodeAction[] {
    return this.placed(document)
      .filter(({ range }) => start.line <= range.start.line && range.start.line <= end.line)
      .flatMap(({ skill, failures, range }) => failures.map((failure) => quickFixOf(skill, failure, range)));
  }
}
