// Draws a curve, and an input on it.

import { h } from './dom.js';

/** @import {Consideration, Entry} from './types.js' */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 */
export const pixel = (box, x, y) => [box.left + x * box.width, box.top + (1 - y) * box.height];

/**
 * @param {Box} box
 * @param {number[]} samples
 * @param {boolean} invert
 */
export function outline(box, samples, invert) {
  return `M${samples.map((y, i) => pixel(box, i / (samples.length - 1), invert ? 1 - y : y).map((v) => v.toFixed(1))).join('L')}`;
}

/**
 * @param {Box} box
 * @param {number[]} samples
 * @param {boolean} invert
 */
export function curve(box, samples, invert) {
  const d = outline(box, samples, invert);
  return h('g', {}, h('path.area', { d: `${d}L${pixel(box, 1, 0)}L${pixel(box, 0, 0)}Z` }), h('path.line', { d }));
}

/** How far beyond an end of the range, as a share of the width, its fixed score is drawn. */
export const margin = 0.06;

/**
 * The fixed scores of inputs outside the range. Each lies beyond the end, 0 or 1, that it belongs to.
 * @param {Entry} entry
 * @param {(knob: number) => number} valueOf
 * @param {Consideration} [result]
 */
export function fixedScores(entry, valueOf, result) {
  const [from, to] = [0, 1].map((end) => (entry.range.length > 0 && valueOf(entry.range[end])) || (result?.range?.[end] ?? 0));
  const low = from > to ? 1 : 0;
  return [{ name: 'below', knob: entry.below, end: low }, { name: 'above', knob: entry.above, end: 1 - low }]
    .filter(({ knob }) => knob >= 0).map((fixed) => ({ ...fixed, x: fixed.end ? 1 + margin : -margin, y: valueOf(fixed.knob) }));
}

/**
 * @param {Box} box
 * @param {ReturnType<typeof fixedScores>} scores
 */
export const beyond = (box, scores) => scores.map(({ end, x, y }) => h('path.line.beyond', { d: `M${pixel(box, end, y)}L${pixel(box, x, y)}` }));

/**
 * @param {Box} box
 * @param {Consideration | undefined} result
 * @param {number} radius
 * @param {ReturnType<typeof fixedScores>} [scores]
 */
export function input(box, result, radius, scores = []) {
  if (typeof result?.x !== 'number') return null;
  const [given, ends] = [result.input ?? NaN, (result.range ?? []).map(Number)];
  const fixed = scores.find(({ name }) => (name === 'below' ? given < Math.min(...ends) : given > Math.max(...ends)));
  const [cx, cy] = pixel(box, fixed ? (fixed.end + fixed.x) / 2 : result.x, result.score);
  return h('g.input', {}, h('line', { x1: cx, x2: cx, y1: cy, y2: box.top + box.height }), h('circle', { cx, cy, r: radius }));
}
