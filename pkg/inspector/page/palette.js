// The theme, and the mark of each activity. A mark has a shape as well as a color, so color is never the only cue.

import { h } from './dom.js';
import { store, stored } from './kept.js';
import { refresh, state } from './state.js';

export const plainEntity = -2;
const noActivity = -1;
const hues = 7;

/** Outlines about the origin, of roughly equal weight. The first is a circle. */
const outlines = [
  [],
  [[-0.88, -0.88], [0.88, -0.88], [0.88, 0.88], [-0.88, 0.88]],
  [[0, -1.2], [1.15, 0.85], [-1.15, 0.85]],
  [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
];

/** @param {number} activity */
export const outlineOf = (activity) => outlines[activity === plainEntity ? 1 : Math.max(activity, 0) % outlines.length];

/** @param {number} activity */
export const colorName = (activity) => (activity < 0 ? '--idle' : `--hue-${activity % hues}`);

/** @param {number} activity */
export function activityName(activity) {
  if (activity === plainEntity) return 'no AI';
  return activity === noActivity ? 'nothing' : (state.frame?.activities[activity] ?? '');
}

/** @param {string} name */
export const activityOf = (name) => state.frame?.activities.indexOf(name) ?? noActivity;

/** @param {number} activity */
export function mark(activity) {
  const outline = outlineOf(activity);
  return h('svg.mark', { viewBox: '-1.4 -1.4 2.8 2.8', 'aria-hidden': 'true', class: activity === plainEntity && 'hollow', style: { color: `var(${colorName(activity)})` } },
    outline.length ? h('path', { d: `M${outline.join('L')}Z` }) : h('circle', { r: 1 }));
}

/** @type {Map<string, string>} */
const resolved = new Map();

/**
 * The value of one of the theme's variables, for a canvas.
 * @param {string} name
 */
export function themed(name) {
  if (!resolved.has(name)) resolved.set(name, getComputedStyle(document.documentElement).getPropertyValue(name).trim());
  return resolved.get(name) ?? '';
}

export const isDark = () => document.documentElement.dataset.theme === 'dark';

/** @param {boolean} dark */
function applyTheme(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  resolved.clear();
  refresh();
}

export function toggleTheme() {
  applyTheme(!isDark());
  store('localStorage', 'uai theme', isDark());
}

/** Follows the system's theme, until the user chooses one. */
export function followSystemTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const follow = () => applyTheme(stored('localStorage', 'uai theme') ?? system.matches);
  system.onchange = follow;
  follow();
}
