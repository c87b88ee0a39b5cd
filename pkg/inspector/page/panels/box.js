// A box of a form. It completes names and expressions, and checks what is typed as the game would.

import { redraw } from '../dialog.js';
import { h, valueOf } from '../dom.js';
import { post } from '../link.js';
import { canWrite } from '../state.js';
import { prose } from '../widgets.js';
import { check } from '../work.js';

/** @import {Edit, Field, Suggestion} from '../work-types.js' */

/**
 * @typedef {object} Box
 * @property {string} id
 * @property {Field} field
 * @property {string} text
 * @property {string} [mistake]
 * @property {(text: string) => Edit} editWith gives the edit that would write some text here
 * @property {(text: string) => void} typed
 * @property {(mistake: string) => void} [checked]
 * @property {(text: string) => void} [finished] is called on Enter, and on leaving the box
 * @property {() => void} [dropped] is called on Escape
 */

/** The server completes at this character. */
const caret = '\u2038';
const mostShown = 7;
const pauseMilliseconds = 120;

/** @type {{id: string, replaces: string, items: Suggestion[], at: number} | null} */
let offered = null;
/** Counts what is typed, so that a late answer is known. */
let keystrokes = 0;

function withdraw() {
  keystrokes++;
  offered = null;
  redraw();
}

/**
 * @param {Box} about
 * @param {HTMLInputElement} input
 */
async function assist(about, input) {
  const mine = ++keystrokes;
  await new Promise((resolve) => setTimeout(resolve, pauseMilliseconds));
  if (mine !== keystrokes) return;
  const { value: text, selectionStart } = input;
  const at = selectionStart ?? text.length;
  /** @type {[{replaces?: string, items?: Suggestion[]}, string]} */
  const [{ replaces = '', items }, mistake] = await Promise.all([
    about.field.kind === 'code' ? post('complete', about.editWith(text.slice(0, at) + caret + text.slice(at))).catch(() => ({})) : {},
    about.checked && text.trim() ? check(about.editWith(text)) : '',
  ]);
  if (mine !== keystrokes) return;
  const fitting = (items ?? []).filter(({ label }) => label.toLowerCase().startsWith(replaces.toLowerCase()) && label !== replaces);
  const isWanted = fitting.length > 0 && text.slice(0, at).endsWith(replaces) && !/(^|[^\w.])[\d.]+$/.test(text.slice(0, at));
  offered = isWanted ? { id: about.id, replaces, items: fitting, at: -1 } : null;
  // A name that is half typed is no mistake yet.
  about.checked?.(offered && replaces ? '' : mistake);
  redraw();
}

/**
 * @param {Box} about
 * @param {Suggestion} item
 */
function take(about, item) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(about.id));
  const at = input.selectionStart ?? input.value.length;
  input.setRangeText(item.insert || item.label, at - (offered?.replaces.length ?? 0), at, 'end');
  about.typed(input.value);
  withdraw();
  assist(about, input);
}

/**
 * @param {Box} about
 * @param {KeyboardEvent} event
 */
function press(about, event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const list = offered?.id === about.id ? offered : null;
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (list && way) {
    list.at = Math.min(Math.max(list.at + way, 0), list.items.length - 1);
    redraw();
  } else if (list && ((event.key === 'Tab' && !event.shiftKey && list.replaces) || (['Enter', 'Tab'].includes(event.key) && list.at >= 0))) {
    take(about, list.items[Math.max(list.at, 0)]);
  } else if (way || (event.key === ' ' && event.ctrlKey)) {
    assist(about, input);
  } else if (event.key === 'Escape' && (list || about.dropped)) {
    if (!list) input.dataset.finished = '';
    if (!list) about.dropped?.();
    withdraw();
  } else if (event.key === 'Enter' && about.finished) {
    input.dataset.finished = '';
    withdraw();
    about.finished(input.value);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Box} about */
function suggestions(about) {
  if (offered?.id !== about.id) return null;
  const { items, at } = offered;
  const first = Math.max(at + 1 - mostShown, 0);
  return h('ul.suggestions', { role: 'listbox', id: 'suggestions' }, items.slice(first, first + mostShown).map((item, i) => h('li', {
    role: 'option', 'aria-selected': String(first + i === at), title: item.description,
    onmousedown: (/** @type {Event} */ event) => {
      event.preventDefault();
      take(about, item);
    },
  }, h('code', {}, item.label), h('span.note', {}, item.detail || item.kind))));
}

/** @param {Box} about */
function control(about) {
  const { id, field, text } = about;
  const common = { id, value: text, disabled: !canWrite(), 'aria-invalid': Boolean(about.mistake) && 'true' };
  const words = field.kind === 'bool' ? ['true', 'false'] : field.words;
  if (words) {
    const onchange = (/** @type {Event} */ event) => {
      about.typed(valueOf(event));
      about.finished?.(valueOf(event));
    };
    return h('select', { ...common, onchange }, [...new Set(['', ...words, text])].map((word) => h('option', { value: word }, word)));
  }
  return h('input', {
    ...common, type: 'text', class: field.kind !== 'text' && 'code', placeholder: field.hint, autocomplete: 'off', spellcheck: 'false',
    role: 'combobox', 'aria-expanded': String(offered?.id === id), 'aria-controls': 'suggestions',
    oninput: (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      delete input.dataset.finished;
      offered = null;
      about.typed(input.value);
      assist(about, input);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => press(about, event),
    onblur: (/** @type {Event} */ event) => {
      // A box that is taken away loses the focus while the page is being drawn.
      queueMicrotask(withdraw);
      about.finished?.(valueOf(event));
    },
  });
}

/** @param {Box} about */
export function box(about) {
  const { id, field, mistake } = about;
  return h('div.box', { key: id, 'data-field': field.name, class: field.written && 'written' },
    h('label', { for: id, title: field.help }, field.name, field.required && ' *'),
    h('div.control', {}, control(about), suggestions(about)),
    mistake ? h('p.mistake', { role: 'alert' }, prose(mistake)) : field.help && h('p.help', {}, prose(field.help)));
}
