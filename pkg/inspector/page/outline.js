// The part of the project that the Build panel shows, fetched again whenever the work or the selection changes.

import { messageOf, post } from './link.js';
import { refresh, state } from './state.js';
import { edit, quoted } from './work.js';

/** @import {Edit, Outline} from './work-types.js' */

/** @type {{outline: Outline | null, failure: string}} */
export const shown = { outline: null, failure: '' };

let wanted = '';
let asked = '';
let selections = 0;
/** @type {Promise<void>} */
let loading = Promise.resolve();

/** Has the outline fetched, unless it is up to date. */
export function loadOutline() {
  wanted ||= state.explained ? `ais/${quoted(state.explained.ai)}` : '';
  const version = `${state.frame?.session} ${state.tuning?.revision}`;
  const edition = () => `${version} ${wanted}`;
  const mine = edition();
  if (mine === asked) return loading;
  asked = mine;
  loading = post('outline', { address: wanted }).then((outline) => ({ outline, failure: '' }), (error) => ({ outline: null, failure: messageOf(error) })).then((answer) => {
    if (asked !== mine) return;
    Object.assign(shown, answer);
    // An address by name outlasts more changes than the one that was asked for may.
    wanted = answer.outline?.selected ?? wanted;
    asked = edition();
    refresh();
  });
  return loading;
}

/** @param {string} address */
export function selectThing(address) {
  wanted = address;
  selections++;
  return loadOutline();
}

/**
 * Makes an edit, and selects what it made. Resolves, once that is shown, with whether it was made.
 * @param {Edit} request
 * @param {string} otherwise what to select if it makes nothing
 */
export async function editAndSelect(request, otherwise) {
  const before = selections;
  const address = await edit(request);
  // Leaving a box by clicking on another thing must not come back.
  await (address === null || selections !== before ? loadOutline() : selectThing(address || otherwise));
  return address !== null;
}
