import type { InlayHint } from 'vscode-languageserver';
import { tokenCost } from '../../rubric/focus/token-cost';
import { lineAt } from '../../rubric/lines';
import { t } from '../../workspace/locale';
import type { ReadableSkill } from '../checked-skill';
import type { Session } from '../session';

/** The tilde is there because each model counts tokens in its own way. */
export function tokensText(tokens: number): string {
  const figure = tokens.toLocaleString('en');
  return t(`~${figure} tokens`, `约 ${figure} token`);
}

function hintsOf(skill: ReadableSkill): InlayHint[] {
  const { listing, body, sections } = tokenCost(skill.parsed);
  const hint = (offset: number, label: string): InlayHint => ({
    position: skill.rangeOf(lineAt(skill.snapshot.text, offset)).end,
    label,
    paddingLeft: true,
  });
  const { block } = skill.parsed.frontmatter;
  // VS Code cuts a hint off after 43 characters.
  const whole = t(
    `${tokensText(listing)} listed, ${tokensText(body)} on use`,
    `列表中${tokensText(listing)}，使用时${tokensText(body)}`,
  );
  return [
    ...(block ? [hint(block.open.start, whole)] : []),
    ...sections.map(({ section, tokens }) => hint(section.start, tokensText(tokens))),
  ];
}

export function serveTokenHints(session: Session): void {
  const { connection, files, abilities } = session;
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const skill = session.settings.showTokenCost ? files.readable(textDocument.uri) : undefined;
    const hints = skill ? hintsOf(skill) : [];
    return hints.filter(({ position: { line } }) => range.start.line <= line && line <= range.end.line);
  });
  if (abilities.refreshesHints) files.onOutdated(() => connection.languages.inlayHint.refresh().catch(() => {}));
}
