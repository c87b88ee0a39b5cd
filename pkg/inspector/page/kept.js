// What the user has chosen, kept by the browser so that it outlasts a reload.

import { change, state } from './state.js';

/** The address has the inspector's token, or the playground's example, so what is kept under it is of this very world. */
const name = `uai ${location.pathname}${location.search}`;

/**
 * Gives null if there is nothing, or the browser allows no storage.
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} key
 */
export function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {'localStorage' | 'sessionStorage'} storage
 * @param {string} key
 * @param {unknown} value
 */
export function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}

/** @param {string} session the one that `state.wanted` is a moment of */
export function keep(session) {
  const { selected, selectedName, breaks, otherBreaks, wanted, tab, search } = state;
  store('sessionStorage', name, { session, chosen: { selected, selectedName, breaks, otherBreaks, wanted, tab, search } });
}

/** Undoes a reload, and gives the session that was kept. */
export function restore() {
  const { session = '', chosen = {} } = stored('sessionStorage', name) ?? {};
  change(chosen);
  return String(session);
}
