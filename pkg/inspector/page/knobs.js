// Sends changed numbers to the game: one request at a time, with the latest value of each. They go by their
// addresses, so that a drag outlasts a reload.

import { messageOf, post, takeTuning } from './link.js';
import { canWrite, refresh, state, tell } from './state.js';
import { command, inTurn, quoted } from './work.js';

/** @import {Knob, Tuning} from './types.js' */

/** @type {Map<string, number>} Values that the game has not confirmed yet. */
const wanted = new Map();
let waiting = false;
/** @type {{gesture: string, cancelled: boolean} | null} */
let drag = null;

/** `heir` names the AI that is to have its own values for what it inherits, or is empty. */
export const aim = { heir: '' };

/** The panels that ask for this are drawn only once it is there. */
export const tuning = () => /** @type {Tuning} */ (state.tuning);

/** Matches the start of an address in an AI. */
export const inAI = /^ais\/("(\\.|[^"\\])*"|[^/.[]*)/;

/** @param {number} knob */
const addressOf = (knob) => tuning().knobs[knob].address.replace(inAI, (base) => (aim.heir ? `ais/${quoted(aim.heir)}` : base));

/**
 * NaN for an expression.
 * @param {number} knob
 */
export const knobValue = (knob) => wanted.get(addressOf(knob)) ?? tuning().knobs[knob].value ?? NaN;

/** @param {number} knob */
export const canTurn = (knob) => canWrite() && !tuning().knobs[knob].read_only;

/** @param {Knob} knob */
export const isShared = (knob) => knob.uses > 1 || Boolean(knob.aliased);

export const isDragCancelled = () => drag?.cancelled ?? false;

/** @param {[knob: number, value: number][]} changes */
export function turn(changes) {
  if (drag?.cancelled) return;
  for (const [knob, value] of changes) {
    if (canTurn(knob) && Number.isFinite(value) && value !== knobValue(knob)) wanted.set(addressOf(knob), value);
  }
  if (wanted.size > 0 && !waiting) {
    const request = { gesture: drag?.gesture, in: aim.heir && `ais/${quoted(aim.heir)}` };
    waiting = true;
    inTurn(() => send(request)).catch((error) => tell(messageOf(error), true));
  }
}

/** @param {object} request */
async function send(request) {
  const sent = new Map(wanted);
  waiting = false;
  try {
    takeTuning(await post('tune', { ...request, addresses: Object.fromEntries(sent) }));
    if (state.notice?.bad) state.notice = null;
  } finally {
    // One that has been turned again meanwhile is on its way.
    sent.forEach((value, address) => wanted.get(address) === value && wanted.delete(address));
  }
}

addEventListener('pointerdown', ({ target }) => {
  const grips = target instanceof Element && target.closest('.handle, .knob [type=range]');
  drag = grips ? { gesture: crypto.getRandomValues(new Uint32Array(2)).join('-'), cancelled: false } : null;
}, true);

function release() {
  // A slider shows the game's value again only once it has lost the focus.
  if (drag?.cancelled && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  drag = null;
  refresh();
}

// A slider's last value comes after the pointer is up.
addEventListener('pointerup', () => drag && setTimeout(release), true);
addEventListener('pointercancel', release, true);

addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || !drag || drag.cancelled) return;
  event.stopPropagation();
  drag.cancelled = true;
  wanted.clear();
  command('undo', { gesture: drag.gesture });
}, true);
