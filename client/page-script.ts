/** Passes clicks on, and keeps the reader's place when the same page is drawn again. */
export const PAGE_SCRIPT = `
const editor = acquireVsCodeApi();
const folds = () => [...document.querySelectorAll('details[id]')];
const selectorOf = ({ action, args }) => '[data-action="' + CSS.escape(action) + '"][data-args="' + CSS.escape(args) + '"]';
addEventListener('DOMContentLoaded', () => {
  const place = editor.getState();
  if (!place || !keepsPlace) return;
  for (const fold of folds()) fold.open = place.open[fold.id] ?? fold.open;
  scrollTo(0, place.y);
  if (document.hasFocus()) document.querySelector(place.button)?.focus();
  editor.setState(undefined);
});
addEventListener('click', ({ target }) => {
  const button = target.closest('button[data-action]');
  if (!button) return;
  const open = Object.fromEntries(folds().map((fold) => [fold.id, fold.open]));
  editor.setState({ open, y: scrollY, button: selectorOf(button.dataset) });
  editor.postMessage({ action: button.dataset.action, args: JSON.parse(button.dataset.args) });
});`;
