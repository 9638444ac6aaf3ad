/**
 * Runs in every page of the editor, after a `keepsPlace` constant. It passes clicks on, and keeps the reader's place
 * when the same page is drawn again. A button is known by its turn among those of its action, since pressing one may
 * change its arguments.
 */
export const PAGE_SCRIPT = `
const editor = acquireVsCodeApi();
const folds = () => [...document.querySelectorAll('details[id]')];
const buttonsOf = (action) => [...document.querySelectorAll('button')].filter(({ dataset }) => dataset.action === action);

// The editor hands the focus back to the page as a whole, after an input box or a dialog.
let focused;
const refocus = () => document.activeElement === document.body && focused?.focus({ preventScroll: true });
addEventListener('focusin', ({ target }) => { if (target !== document.body) focused = target; });
addEventListener('focus', refocus);

const place = editor.getState();
editor.setState(undefined);
addEventListener('DOMContentLoaded', () => {
  if (!place || !keepsPlace) return;
  editor.setState(place);
  for (const fold of folds()) fold.open = place.open[fold.id] ?? fold.open;
  scrollTo(0, place.y);
  focused = buttonsOf(place.action)[place.turn];
  if (document.hasFocus()) refocus();
});
const keepPlace = (button) => {
  const open = Object.fromEntries(folds().map((fold) => [fold.id, fold.open]));
  editor.setState({ ...editor.getState(), open, y: scrollY, ...button });
};
addEventListener('scrollend', () => keepPlace());
addEventListener('toggle', () => keepPlace(), true);
addEventListener('click', ({ target }) => {
  const button = target.closest('button[data-action]');
  if (!button) return;
  const { action, args } = button.dataset;
  keepPlace({ action, turn: buttonsOf(action).indexOf(button) });
  editor.postMessage({ action, args: JSON.parse(args) });
});`;
