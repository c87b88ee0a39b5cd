// Which of a decision's candidates, and which run of a query, the user has asked to see in place of the chosen one.

import { chosenWith, target } from '../format.js';
import { refresh, showMoment, state } from '../state.js';

/** @import {Choice, Heat} from '../types.js' */

/** @typedef {{candidate?: Choice, query?: string, run?: number}} Pin A run is an index in runsOf. */

/** @type {Pin & {think: string}} */
let pinned = { think: '' };

/** A pin is about one think of one agent, and goes with it. */
const shownThink = () => `${state.selected} ${state.explained?.thought_at ?? state.explained?.tick}`;

/** @returns {Pin} */
export const pin = () => (pinned.think === shownThink() ? pinned : {});

/** @param {Pin} wanted */
export function setPin(wanted) {
  pinned = { ...wanted, think: shownThink() };
  const { explained, frame, past } = state;
  const isOther = wanted.candidate ? !isSame(explained?.chosen, wanted.candidate) && wanted.run !== 0 : Boolean(wanted.run);
  // In a world that plays, the next think would take it away before it was read.
  if (isOther && explained && !past && !frame?.pace.paused) showMoment(explained);
  refresh();
}

/** @param {Choice} c */
export const aimOf = (c) => (target(c.target) + chosenWith(c.with)).trim();

/**
 * @param {Choice | null | undefined} a
 * @param {Choice} b
 */
export const isSame = (a, b) => a?.decision === b.decision && JSON.stringify([a.target, a.with]) === JSON.stringify([b.target, b.with]);

/**
 * What follows a decision's name, as in ' → ogre {spell: bolt}'.
 * @param {Choice} c
 */
export const towardText = (c) => (c.target !== null && c.target !== state.explained?.agent ? ` → ${target(c.target)}` : '') + chosenWith(c.with);

/** @param {Heat} heat */
export const runsOf = (heat) => [heat, ...heat.others ?? []];

/**
 * How much of a candidate a run was made for: 0 if it was for another.
 * @param {Heat} run
 * @param {Choice} c
 */
function kinship({ for: served }, c) {
  if (served?.decision !== c.decision) return 0;
  if (isSame(served, c)) return Infinity;
  const shared = Object.entries(served.with ?? {}).findIndex(([name, value]) => JSON.stringify(value) !== JSON.stringify(c.with?.[name]));
  return served.with ? Math.max(shared, 0) : Number(served.target === null);
}

/**
 * The run that is pinned, or that served the pinned candidate.
 * @param {Heat} heat
 */
export function pinnedRun(heat) {
  const { candidate, query, run } = pin();
  if (query === heat.name) return runsOf(heat)[run ?? 0];
  const kin = candidate ? runsOf(heat).map((one) => kinship(one, candidate)) : [0];
  return Math.max(...kin) > 0 ? runsOf(heat)[kin.indexOf(Math.max(...kin))] : undefined;
}
