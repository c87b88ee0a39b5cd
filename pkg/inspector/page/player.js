// Moves among the moments that are kept, and plays those of a recording.

import { clamp } from './format.js';
import { refresh, showMoment, state } from './state.js';

/** How a recording is being played. `time` is the recording's, as of the page's clock `at`. */
const player = { playing: false, speed: 1, serial: 0, time: 0, at: 0 };

/**
 * The index of the last moment that is not after a serial, or 0.
 * @param {number} serial
 */
export function indexOf(serial) {
  let [low, high] = [0, state.moments.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (state.moments[middle].serial <= serial) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The index of the moment that the user has asked for. */
export const position = () => indexOf(state.wanted || Infinity);

/** @param {number} index The last is the present. */
export function scrubTo(index) {
  showMoment(index >= state.moments.length - 1 ? null : state.moments[Math.max(index, 0)]);
}

/** @param {number} by */
export const scrubBy = (by) => scrubTo(position() + by);

export const isPaused = () => (state.frame?.recording ? !player.playing : (state.frame?.pace.paused ?? false));

export const shownSpeed = () => (state.frame?.recording ? player.speed : (state.frame?.pace.speed ?? 1));

/** @param {{paused?: boolean, step?: boolean, speed?: number}} pace */
export function paceRecording({ paused = !player.playing, step = false, speed = player.speed }) {
  Object.assign(player, { playing: !paused && !step, speed, serial: 0 });
  if (step) scrubBy(1);
  refresh();
}

/** Moves a recording that is playing on by the time that has passed. */
export function playRecording() {
  const [from, now] = [position(), performance.now()];
  if (!player.playing || state.moments.length === 0) return;
  // The user may have moved it meanwhile.
  if (player.serial !== state.wanted) Object.assign(player, { time: state.moments[from].time, at: now });
  player.time += ((now - player.at) / 1000) * player.speed;
  const to = clamp(state.moments.findLastIndex((moment) => moment.time <= player.time), from, Infinity);
  scrubTo(to);
  Object.assign(player, { playing: to < state.moments.length - 1, serial: state.wanted, at: now });
}
