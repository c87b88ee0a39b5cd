// Numbers, targets and places as the page words them.

/** @import {Place, Target, With} from './types.js' */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least = 0, most = 1) => Math.min(Math.max(value, least), most);

/**
 * A number with no more digits than matter. The server sends an infinity as the largest number.
 * @param {number | null | undefined} value
 */
export function number(value) {
  if (value === null || value === undefined) return 'nil';
  if (Math.abs(value) === Number.MAX_VALUE) return value > 0 ? '∞' : '−∞';
  return String(Math.abs(value) >= 100 ? Math.round(value * 10) / 10 : Number(value.toPrecision(3)));
}

/**
 * A score or a utility, to line up in a column.
 * @param {number | null} value
 */
export const score = (value) => (value !== null && (value === 0 || (value >= 0.005 && value < 100)) ? value.toFixed(2) : number(value));

/** @param {Target} value */
export function target(value) {
  return Array.isArray(value) ? `[${value.slice(0, value[2] === 0 ? 2 : 3).map(number).join(', ')}]` : (value ?? '');
}

/**
 * The values that a decision chose with `over`, after a space.
 * @param {With} [values]
 */
export function chosenWith(values) {
  const shown = (/** @type {With[string]} */ value) => (Array.isArray(value) ? target(value) : typeof value === 'number' ? number(value) : String(value ?? 'nil'));
  return values ? ` {${Object.entries(values).map(([name, value]) => `${name}: ${shown(value)}`).join(', ')}}` : '';
}

/**
 * Starts a message with a capital, unless it starts with a name.
 * @param {string} text
 */
export const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

/** @param {string} path */
export const fileName = (path) => path.replace(/^.*[/\\]/, '');

/** @param {Place} at */
export const place = (at) => (at.file ? `${fileName(at.file)}:${at.line}` : '');

/**
 * @param {number} n
 * @param {string} one
 * @param {string} many
 */
export const count = (n, one, many = `${one}s`) => `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
