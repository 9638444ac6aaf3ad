/** Each colour is the editor's where there is one, and else follows the browser's light or dark mode. */
export const PAGE_STYLE = `
:root { color-scheme: light dark; }
body {
  --paper: var(--vscode-editor-background, light-dark(#fff, #16181d));
  --ink: var(--vscode-editor-foreground, light-dark(#1d2127, #e3e6eb));
  --muted: color-mix(in srgb, var(--ink) 76%, var(--paper));
  --line: var(--vscode-contrastBorder, color-mix(in srgb, var(--ink) 17%, var(--paper)));
  --tint: color-mix(in srgb, var(--ink) 5%, var(--paper));
  --good: light-dark(#14702f, #5bd07a);
  --bad: light-dark(#bc2429, #ff8b85);
  --warn: light-dark(#855600, #e8b84a);
  --accent: light-dark(#0a5fc2, #6cb2ff);
  --tone: var(--muted);
  margin: 0; padding: 0; background: var(--paper); color: var(--ink);
  font: 14px/1.5 var(--vscode-font-family, system-ui, sans-serif); overflow-wrap: break-word;
}
body.vscode-dark, body.vscode-high-contrast { color-scheme: dark; }
body.vscode-light, body.vscode-high-contrast-light { color-scheme: light; }
body.vscode-high-contrast, body.vscode-high-contrast-light { --muted: var(--ink); --tint: var(--paper); }
* { box-sizing: border-box; }
main { max-width: 1040px; margin: 0 auto; padding: 20px 24px 56px; }
h1 { font-size: 1.55em; line-height: 1.25; margin: 0 0 4px; font-weight: 600; }
h2 { font-size: 1.1em; margin: 28px 0 8px; font-weight: 600; }
h3, h4 { font-size: 1em; margin: 14px 0 6px; font-weight: 600; }
p, ul, ol { margin: 6px 0; }
ul, ol { padding-left: 20px; }
a { color: var(--vscode-textLink-foreground, var(--accent)); }
code, pre { font: 0.9em/1.5 var(--vscode-editor-font-family, ui-monospace, monospace); color: inherit; }
code { background: var(--tint); }
hr { margin: 32px 0; border: 0; border-top: 1px solid var(--line); }
pre {
  margin: 6px 0; padding: 8px 10px; max-height: 22em; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  background: var(--tint); border: 1px solid var(--line); border-radius: 6px;
}
blockquote { margin: 4px 0; padding: 0 10px; border-left: 2px solid var(--line); background: none; color: var(--muted); }
table { width: 100%; border-collapse: collapse; margin: 6px 0; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 12px 6px 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line); }
thead th { color: var(--muted); font-size: 0.88em; font-weight: 600; }
tbody th { font-weight: 400; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--vscode-focusBorder, var(--accent)); outline-offset: 2px; }
.number { text-align: right; }
.figure { font-size: 2.1em; line-height: 1.1; font-weight: 650; }
.small { font-size: 0.9em; }
.muted { color: var(--muted); }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn { --tone: var(--warn); }
.accent { --tone: var(--accent); } .neutral { --tone: var(--muted); }
.toned { color: var(--tone); }
.badge {
  display: inline-block; padding: 0 8px; border: 1px solid; border-radius: 10px; color: var(--tone);
  font-size: 0.85em; font-weight: 600; white-space: nowrap;
}
.card { margin: 10px 0; padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px; }
.callout {
  margin: 10px 0; padding: 8px 14px; border: 1px solid var(--line); border-left: 3px solid var(--tone);
  border-radius: 4px; background: var(--tint);
}
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 0 16px; }
.columns > * { min-width: 0; }
button[data-action] {
  display: none; margin: 6px 8px 0 0; padding: 4px 12px; font: inherit; cursor: pointer; border-radius: 4px;
  border: 1px solid var(--vscode-button-border, var(--line)); color: var(--ink); background: var(--tint);
}
body[class*='vscode-'] button[data-action] { display: inline-block; }
button.primary { color: var(--vscode-button-foreground); background: var(--vscode-button-background); }
button.link { margin: 0; padding: 0; border: 0; background: none; color: var(--vscode-textLink-foreground); }
button.link:focus-visible { outline-offset: 0; }
button[data-action]:hover, body[class*='high-contrast'] button.link { text-decoration: underline; }
`;
