// Small parts that several panels use.

import { byId, h, render } from './dom.js';
import { clamp } from './format.js';
import { canBreak, hasBreak, selectedIndex, state, toggleBreak, watched } from './state.js';

/** @import {Child} from './dom.js' */
/** @import {Breakpoint} from './types.js' */

export const needsWrites = 'The game has not allowed writes';

const icons = {
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  play: 'M5 3l8 5-8 5z',
  step: 'M3.5 3.5l6.5 4.5-6.5 4.5zM12.5 3.5v9',
  sun: 'M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7',
  moon: 'M13.5 9.5a5.75 5.75 0 11-7-7 5 5 0 007 7z',
  keys: 'M2 4h12v8H2zM5 9.5h6M5 6.5h.01M8 6.5h.01M11 6.5h.01',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  follow: 'M8 4a4 4 0 100 8 4 4 0 000-8zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4',
  success: 'M3.5 8.5l3 3 6-7',
  failure: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  running: 'M5.5 4l6.5 4-6.5 4z',
  aborted: 'M4 8h8',
  idle: 'M8 8h.01',
  set: 'M4 6.5h8M4 9.5h8',
  back: 'M10 4L6 8l4 4',
  chevron: 'M6 4l4 4-4 4',
  undo: 'M5.5 3L3 5.5 5.5 8M3 5.5h6a3.75 3.75 0 010 7.5H6',
  lock: 'M4 7.5h8V13H4zM5.5 7.5V5.5a2.5 2.5 0 015 0v2',
  warning: 'M8 2.5l6 11H2zM8 7v2.5M8 11.5h.01',
};

/** @param {string} name */
export const icon = (name) => h('svg.icon', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, h('path', { d: Reflect.get(icons, name) }));

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, unknown>} props
 */
export const iconButton = (name, label, props) => h('button.square', { 'aria-label': label, title: label, ...props }, icon(name));

/**
 * @param {number} share from 0 to 1
 * @param {string} color one of the theme's variables
 */
export const bar = (share, color) => h('span.bar', { style: { '--share': clamp(share || 0).toFixed(3), color: `var(${color})` } });

/**
 * @param {string} title
 * @param {...Child} rest
 */
export const empty = (title, ...rest) => h('div.empty', {}, h('strong', {}, title), h('p', {}, ...rest));

/**
 * Shows as code what a message has in backticks.
 * @param {string} text
 */
export const prose = (text) => text.split('`').map((piece, i) => (i % 2 ? h('code', {}, piece) : piece));

/** @param {Breakpoint} at */
export function breakToggle(at) {
  const label = `Pause when ${state.selectedName} starts ${at.path}`;
  return canBreak() && h('button.break', { title: label, 'aria-label': label, 'aria-pressed': String(hasBreak(at)), onclick: () => toggleBreak(at) });
}

/** What to show in place of a panel about an agent, if there is nothing to say of one yet. */
export function withoutAgent() {
  if (state.explained) return null;
  if (state.selected === 0) return empty('No agent yet', 'Once the world has one, its choices are explained here.');
  if (watched()?.gone && state.past) return empty(`${state.selectedName} is not there`, `It is not in the world on tick ${state.past.tick}.`);
  if (watched()?.gone) return empty(`${state.selectedName} is gone`, 'Select another agent on the map or in the list.');
  const unthought = state.frame?.recording?.replaying === false && watched();
  if (state.roster[selectedIndex()]?.ai) return unthought ? empty('No think yet', 'A recording holds only the thinks of utility AIs.') : h('div.empty');
  return empty(`${state.selectedName} has no AI`, 'It chooses nothing. Its keys are under Data.');
}

const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

export const closeDialog = () => dialog.close();

/**
 * @param {string} title
 * @param {...Child} content
 */
export function showDialog(title, ...content) {
  render(dialog);
  render(dialog, h('h2', { id: 'dialog-title' }, title), ...content);
  dialog.showModal();
}
