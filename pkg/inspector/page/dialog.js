// A dialog whose content changes while it is open.

import { byId, h, render } from './dom.js';
import { refresh } from './state.js';

/** @import {Child} from './dom.js' */

const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

/** @type {{title: string, content: () => Child[], wide?: boolean, closed?: () => void} | null} */
let shown = null;

dialog.addEventListener('close', () => {
  if (dialog.open) return;
  shown?.closed?.();
  shown = null;
  dialog.className = '';
});

/** Draws the page, and the dialog over it, again. */
export function redraw() {
  refresh();
  if (!shown) return;
  dialog.className = shown.wide ? 'wide' : '';
  render(dialog, h('h2', { id: 'dialog-title' }, shown.title), h('div', { key: shown.title }, ...shown.content()));
}

/**
 * @param {string} title
 * @param {() => Child[]} content
 * @param {{wide?: boolean, closed?: () => void}} [options]
 */
export function openDialog(title, content, options) {
  shown = { title, content, ...options };
  redraw();
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector('input, .primary'))?.focus();
}

/**
 * Asks something, in the place of any dialog that is open. Closing it answers with nothing.
 * @param {string} title
 * @param {(answer: (text: string) => void) => Child[]} content
 * @returns {Promise<string>}
 */
export function ask(title, content) {
  const before = dialog.open && shown;
  return new Promise((resolve) => {
    const answer = (/** @type {string} */ text) => {
      resolve(text);
      if (before) openDialog(before.title, before.content, before);
      else dialog.close();
    };
    openDialog(title, () => content(answer), { closed: () => resolve('') });
  });
}
