import { diffLines } from 'diff';
import { type CodeAction, CodeActionKind, type CodeActionParams, CodeActionTriggerKind } from 'vscode-languageserver';
import type { Finding, Fix, TextEdit } from '../../rubric/finding';
import { fixAll } from '../../rubric/fix';
import { moveSection } from '../../rubric/focus/move-section';
import type { Span } from '../../rubric/span';
import { suppressionFixes } from '../../rubric/suppression';
import { t } from '../../workspace/locale';
import { BYTE_ORDER_MARK, type CheckedSkill, touches } from '../checked-skill';
import { type Check, pathOf } from '../open-files';
import { findingsOn } from '../other-files';
import type { Session } from '../session';
import type { Fault } from '../side-files';
import { editOfFix } from '../workspace-edit';
import { byteCommand } from './byte-fixes';
import { diagnosticOf } from './diagnostics';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.skillgauge`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract, FIX_ALL];

function actionsOf(session: Session, skill: CheckedSkill, fix: Fix, rest: Partial<CodeAction>): CodeAction[] {
  const command = byteCommand(skill, fix);
  if (command) return [{ title: fix.title, command, ...rest }];
  const edit = editOfFix(session, skill, fix);
  return edit ? [{ title: fix.title, edit, ...rest }] : [];
}

/** Remedies first, then the ways to silence a finding. Findings that share a fix offer it once. */
function quickFixes(session: Session, skill: CheckedSkill, findings: Finding[]): CodeAction[] {
  const { parsed, document, aboutFile } = skill;
  const offers = [
    ...findings.flatMap((finding) => finding.fixes().map((fix, rank) => ({ finding, fix, isPreferred: rank === 0 }))),
    ...findings.flatMap((finding) => {
      const fixes = parsed && !aboutFile.includes(finding) ? suppressionFixes(finding, parsed, t) : [];
      return fixes.map((fix) => ({ finding, fix, isPreferred: false }));
    }),
  ];
  const distinct = new Map(offers.map((offer) => [JSON.stringify(offer.fix), offer]));
  return [...distinct.values()].flatMap(({ finding, fix, isPreferred }) => {
    const diagnostics = [diagnosticOf(finding, { document, skill })];
    return actionsOf(session, skill, fix, { kind: CodeActionKind.QuickFix, diagnostics, isPreferred });
  });
}

/** Unasked, it is offered on the heading alone, so that the light bulb is not lit on every line. */
function sectionMove(session: Session, skill: CheckedSkill, offset: number, isAskedFor: boolean): CodeAction[] {
  const { parsed } = skill;
  const section = parsed?.document.sections.findLast(
    (each) => each.heading && touches(isAskedFor ? each : each.heading, offset),
  );
  const fix = parsed && section && moveSection(section, parsed, t);
  return fix ? actionsOf(session, skill, fix, { kind: CodeActionKind.RefactorExtract }) : [];
}

/** Only the lines that differ, so that the cursor and the folds stay where they are. */
function editsBetween(before: string, after: string, offset: number): TextEdit[] {
  const edits: TextEdit[] = [];
  let start = offset;
  for (const { added, removed, value } of diffLines(before, after)) {
    const end = added ? start : start + value.length;
    const last = edits.at(-1);
    if (added && last?.end === start) last.text += value;
    else if (added || removed) edits.push({ start, end, text: added ? value : '' });
    start = end;
  }
  return edits;
}

function fixAllAction(session: Session, skill: CheckedSkill): CodeAction[] {
  const { text } = fixAll(skill.snapshot, skill.options);
  const shown = skill.hidesMark && text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  const edits = editsBetween(skill.document.getText(), shown, skill.hidesMark ? 1 : 0);
  const title = t('Apply all safe Skillgauge fixes', '应用 Skillgauge 的全部安全修复');
  return edits.length > 0 ? actionsOf(session, skill, { title, safe: true, edits }, { kind: FIX_ALL }) : [];
}

function sideFileFix(fault: Fault, check: Check): CodeAction[] {
  if (!fault.fix) return [];
  const { document } = check;
  const edits = fault.fix.edits.map(({ start, end, text }) => ({
    range: { start: document.positionAt(start), end: document.positionAt(end) },
    newText: text,
  }));
  const rest = { kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOf(fault, check)], isPreferred: true };
  return [{ title: fault.fix.title, edit: { changes: { [document.uri]: edits } }, ...rest }];
}

/** In another of the skill's files, where a comment silences nothing. */
function pageFixes(session: Session, { textDocument: { uri }, range, context }: CodeActionParams): CodeAction[] {
  const check = session.files.check(uri);
  if (!check || (context.only && !context.only.includes(CodeActionKind.QuickFix))) return [];
  const { owner, document } = check;
  const isInRange = ({ start, end }: Span): boolean =>
    start <= document.offsetAt(range.end) && document.offsetAt(range.start) <= end;
  if (!owner) return check.faults.filter(isInRange).flatMap((fault) => sideFileFix(fault, check));
  return findingsOn(owner, pathOf(uri) ?? '')
    .filter(isInRange)
    .flatMap((finding) => {
      const rest = { kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOf(finding, check)] };
      return finding
        .fixes()
        .flatMap((fix, rank) => actionsOf(session, owner, fix, { ...rest, isPreferred: rank === 0 }));
    });
}

function codeActions(session: Session, params: CodeActionParams): CodeAction[] {
  const { textDocument, range, context } = params;
  const skill = session.files.skill(textDocument.uri);
  if (!skill) return pageFixes(session, params);
  const wants = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const [start, end] = [skill.offsetOf(range.start), skill.offsetOf(range.end)];
  // Findings overlap, and a client that asks about one of them expects its fix first.
  const isNamed = ({ rule }: Finding): boolean => context.diagnostics?.some(({ code }) => code === rule);
  const findings = skill.findings
    .filter((finding) => finding.start <= end && start <= finding.end)
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  // Editors ask at every move of the cursor, and fixing everything takes several lints.
  const isIdleRequest = !context.only && context.triggerKind === CodeActionTriggerKind.Automatic;
  return [
    ...(wants(CodeActionKind.QuickFix) ? quickFixes(session, skill, findings) : []),
    ...(wants(CodeActionKind.RefactorExtract) ? sectionMove(session, skill, start, Boolean(context.only)) : []),
    ...(wants(FIX_ALL) && !isIdleRequest ? fixAllAction(session, skill) : []),
  ];
}

export function serveCodeActions(session: Session): void {
  session.connection.onCodeAction((params) => codeActions(session, params));
}
