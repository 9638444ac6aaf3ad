import {
  commands,
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  type ExtensionContext,
  Location,
  languages,
  Range,
  type TextDocument,
  Uri,
  workspace,
} from 'vscode';
import { plural } from '../../rubric/plural';
import type { PlacedFinding, PlacedRelated } from '../../workspace/linting/report';
import { run } from '../app/requests';
import { registerCommand, tell } from '../command';
import { currentSkill, type SkillLocation } from '../current-skill';
import { measuring, runRequest } from '../evaluation/tasks';
import { t } from '../locale';

/** A model's finding, with the words that it quotes. It follows them through edits, and goes when they change. */
interface QuotedFinding {
  skill: string;
  uri: Uri;
  quote: string;
  offset: number;
  diagnostic: Diagnostic;
}

function locationOf(skill: SkillLocation, { path, line, column, endLine, endColumn }: PlacedRelated): Location {
  const uri = path ? Uri.joinPath(Uri.file(skill.folder), path) : Uri.file(skill.file);
  return new Location(uri, new Range(line - 1, column - 1, endLine - 1, endColumn - 1));
}

async function quoted(skill: SkillLocation, finding: PlacedFinding): Promise<QuotedFinding> {
  const { related = [], message, rule } = finding;
  const { uri, range } = locationOf(skill, related.find(({ isFault }) => isFault) ?? finding);
  const diagnostic = new Diagnostic(range, message, DiagnosticSeverity.Information);
  diagnostic.source = 'skillgauge review';
  diagnostic.code = rule;
  diagnostic.relatedInformation = related
    .filter(({ isFault }) => !isFault)
    .map(
      (place) => new DiagnosticRelatedInformation(locationOf(skill, place), t('It conflicts with this', '与此处冲突')),
    );
  const document = await workspace.openTextDocument(uri);
  return { skill: skill.file, uri, quote: document.getText(range), offset: document.offsetAt(range.start), diagnostic };
}

function followQuote(finding: QuotedFinding, document: TextDocument): Diagnostic[] {
  const { quote, offset, diagnostic } = finding;
  const text = document.getText();
  const [nearest] = [text.indexOf(quote, offset), text.lastIndexOf(quote, offset)]
    .filter((at) => at >= 0)
    .sort((a, b) => Math.abs(a - offset) - Math.abs(b - offset));
  if (nearest === undefined) return [];
  diagnostic.range = new Range(document.positionAt(nearest), document.positionAt(nearest + quote.length));
  return [diagnostic];
}

export function registerReview(context: ExtensionContext): void {
  const collection = languages.createDiagnosticCollection('skillgauge-review');
  let shown: QuotedFinding[] = [];
  const follow = (document: TextDocument): void => {
    const own = shown.filter(({ uri }) => uri.toString() === document.uri.toString());
    if (own.length > 0)
      collection.set(
        document.uri,
        own.flatMap((each) => followQuote(each, document)),
      );
  };
  context.subscriptions.push(
    collection,
    workspace.onDidChangeTextDocument(({ document }) => follow(document)),
  );
  registerCommand(context, 'skillgauge.review', async (target?: unknown) => {
    const subject = { context, skill: await currentSkill(target) };
    const { file, name } = subject.skill;
    const task = measuring(subject, t(`Reviewing ${name}`, `正在审阅 ${name}`));
    const { findings, model } = await run(context, 'reviewSkill', await runRequest(subject), task);
    for (const { skill, uri } of shown) if (skill === file) collection.delete(uri);
    const fresh = await Promise.all(findings.map((finding) => quoted(subject.skill, finding)));
    shown = [...shown.filter(({ skill }) => skill !== file), ...fresh];
    for (const document of workspace.textDocuments) follow(document);
    tell(
      t(
        `${plural(findings.length, 'finding')} from ${model}. A model can be wrong, and none counts in the score.`,
        `${model} 给出 ${findings.length} 条发现。模型可能出错，这些发现都不计入得分。`,
      ),
    );
    if (findings.length > 0) await commands.executeCommand('workbench.actions.view.problems');
  });
}
