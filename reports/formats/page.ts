import { createHash } from 'node:crypto';
import { t } from '../../workspace/locale';
import { type Content, type Html, html } from './html';
import { PAGE_STYLE } from './page-style';

export type Tone = 'good' | 'bad' | 'warn' | 'accent' | 'neutral';

/**
 * A whole document that needs no other file, for a browser or the editor. It can run no script and load nothing, and
 * `style` attributes have no effect: pass CSS, which must be a constant, as `style`.
 */
export function page({ title, body, style = '' }: { title: string; body: Content; style?: string }): string {
  const css = PAGE_STYLE + style;
  const hash = createHash('sha256').update(css).digest('base64');
  return `<!DOCTYPE html>
<html lang="${t('en', 'zh-CN')}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${html`<title>${title}</title>`.markup}
<style>${css}</style>
</head>
<body>${html`<main>${body}</main>`.markup}</body>
</html>
`;
}

/** Shown in the editor alone, where it calls the panel's action of this name with these arguments. */
export function actionButton(
  label: string,
  action: string,
  args: string[] = [],
  look: 'primary' | 'plain' | 'link' = 'plain',
): Html {
  return html`<button type="button" class="${look}" data-action="${action}" data-args="${JSON.stringify(args)}">${label}</button>`;
}

export function badge(label: string, tone: Tone): Html {
  return html`<span class="badge ${tone}">${label}</span>`;
}

export function table(header: Content[], rows: Content[][]): Html {
  const row = ([first, ...rest]: Content[]): Html =>
    html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table>
    <thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody>
  </table>`;
}
