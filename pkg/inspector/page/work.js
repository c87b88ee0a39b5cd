// The unsaved work, which the game keeps: sending edits in order, and undoing them.

import { h } from './dom.js';
import { messageOf, post, takeTuning } from './link.js';
import { refresh, state, tell } from './state.js';
import { ask } from './dialog.js';

/** @import {Edit, Question} from './work-types.js' */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** `variant` is the address of the one that takes edits, or is empty. `refusals` counts what has been turned down. */
export const work = { variant: '', refusals: 0 };

export const hasUnsaved = () => Boolean(state.tuning?.unsaved.length);

/**
 * Does something once all that was asked before is done.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => work.refusals++).then(refresh);
  return done;
}

/** Resolves once the game has everything, and so does the box that is being typed in. False if some was refused. */
export async function settle() {
  const { refusals } = work;
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  for (let last; last !== queue;) await (last = queue);
  return work.refusals === refusals;
}

/** @param {string} address */
const shortName = (address) => address.replace(/^.*\//, '');

/** @param {Question} question */
function askWhere({ base, copies }) {
  return ask('Change the base, or only this one?', (answer) => [
    h('p', {}, h('code', {}, copies[0]), ' takes this from ', h('code', {}, base), '. A change there reaches all that use it.'),
    h('footer', {},
      h('button', { onclick: () => answer('') }, 'Cancel'),
      h('button', { id: 'in-base', onclick: () => answer('base') }, `Change ${shortName(base)}`),
      copies.map((copy, i) => h('button.primary', { id: i === 0 && 'in-copy', onclick: () => answer(copy) }, `Only ${shortName(copy)}`))),
  ]);
}

/**
 * Makes an edit, and gives the address of what it made, or null if its author thought better of it.
 * It rejects with a message for the user.
 * @param {Edit} request
 * @returns {Promise<string | null>}
 */
export function edit(request) {
  return inTurn(async () => {
    const variant = state.tuning?.variants?.includes(work.variant) ? `variants/${quoted(work.variant)}` : '';
    let reply = await post('edit', { in: variant, ...request });
    if (reply.question) {
      const where = await askWhere(reply.question);
      if (!where) return null;
      reply = await post('edit', { ...request, in: where });
    }
    takeTuning(reply.tuning);
    return reply.address;
  });
}

/**
 * A name as an address spells it.
 * @param {string} name
 */
export const quoted = (name) => (/[/.[=*"]/.test(name) ? `"${name.replace(/["\\]/g, '\\$&')}"` : name);

/**
 * Gives the mistake that an edit would leave, or nothing.
 * @param {Edit} request
 */
export const check = (request) => post('edit', { ...request, in: 'base', check: true }).then(() => '', messageOf);

/**
 * @param {'undo' | 'redo' | 'revert' | 'dismiss'} action
 * @param {object} [request]
 */
export function command(action, request = {}) {
  return inTurn(async () => {
    const words = { undo: state.tuning?.undo && `Undid: ${state.tuning.undo}`, redo: state.tuning?.redo && `Redid: ${state.tuning.redo}`, revert: 'Reverted. Ctrl-Z brings the work back.', dismiss: '' }[action];
    takeTuning(await post(action, request));
    if (words && !('gesture' in request)) tell(words);
  }).catch((error) => tell(messageOf(error), true));
}
