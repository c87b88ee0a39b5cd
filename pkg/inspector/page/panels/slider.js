// One number that can be tuned: a slider, a box to type in, and the way back.

import { editable, h, valueOf } from '../dom.js';
import { place } from '../format.js';
import { canTurn, knobValue, tuning, turn } from '../knobs.js';
import { tell } from '../state.js';
import { icon, iconButton, needsWrites, prose } from '../widgets.js';
import { work } from '../work.js';

/** @type {Map<string, number[]>} How far the slider of each built-in parameter goes. */
const reaches = new Map([['slope', [-3, 3]], ['exponent', [0, 6]], ['x_shift', [-1, 1]], ['y_shift', [-1, 1.5]], ['at', [0, 1]], ['value', [0, 1]], ['below', [0, 1]], ['above', [0, 1]]]);

/**
 * @param {string} label
 * @param {number} saved
 */
function reachOf(label, saved) {
  const most = Math.max(Math.ceil(Math.abs(saved) * 3), 3);
  return reaches.get(label) ?? (/^(point|until) /.test(label) ? [0, 1] : [saved < 0 ? -most : 0, most]);
}

/**
 * @param {number} knob
 * @param {number[]} [reach] the slider's ends, which grow to take in its value
 */
export function slider(knob, reach) {
  const about = tuning().knobs[knob];
  const { label, saved, text, read_only: readOnly } = about;
  const name = h('label', { for: `knob-${knob}`, title: about.default ? 'Left out of the file; saving a change adds it' : place(about) }, label);
  if (readOnly || saved === null) {
    return h('div.knob.fixed', { key: about.address, 'data-knob': label }, name,
      h('span.value', {}, h('code', {}, text ?? saved), h('span.note', {}, icon('lock'), h('span', {}, prose(`Read-only: ${readOnly}`)))));
  }
  const value = knobValue(knob);
  const [from, to] = reach ?? reachOf(label, saved);
  const step = 10 ** Math.floor(Math.log10((to - from) / 100));
  const common = { disabled: !canTurn(knob), title: !canTurn(knob) && needsWrites, value };
  const take = (/** @type {string} */ typed) => {
    if (typed.trim() !== '' && Number.isFinite(Number(typed))) {
      turn([[knob, Number(typed)]]);
      return;
    }
    work.refusals++;
    tell(`“${typed}” is not a number. Write one such as 0.5.`, true);
  };
  return h('div.knob', { key: about.address, 'data-knob': label, class: value !== saved && 'changed' }, name,
    h('input', {
      id: `knob-${knob}`, type: 'range', step, ...common, oninput: (/** @type {Event} */ event) => take(valueOf(event)),
      min: Number((Math.floor(Math.min(from, saved, value) / step) * step).toPrecision(12)), max: Math.max(to, saved, value),
    }),
    h('input', { type: 'text', inputmode: 'decimal', 'aria-label': `${label}, as a number`, ...common, ...editable(take) }),
    iconButton('undo', `Back to ${saved}`, { disabled: value === saved, onclick: () => turn([[knob, saved]]) }));
}
