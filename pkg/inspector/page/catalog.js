// Finds what an explanation mentions among the things that can be tuned.

import { state } from './state.js';

/** @import {Curves, Explained, Place, Think, TreeNode} from './types.js' */

/**
 * Gives the index of the item with a name that is nearest to a place, or -1. The place need not be exact,
 * since tuning may have moved the text since the explanation was made.
 * @param {(Place & {name: string, owner?: string})[]} items
 * @param {string} name
 * @param {Place} at
 */
function nearest(items, name, at) {
  let [best, least] = [-1, Infinity];
  items.forEach((item, i) => {
    if (item.name !== name || item.file !== at.file) return;
    const apart = Math.abs((item.line ?? 0) - (at.line ?? 0)) * 1e4 + Math.abs((item.column ?? 0) - (at.column ?? 0)) + (item.owner === state.explained?.ai ? 0 : 0.5);
    if (apart < least) [best, least] = [i, apart];
  });
  return best;
}

/**
 * @param {Place & {name: string}} consideration
 * @param {Curves | null} among
 */
export const findEntry = (consideration, among = state.tuning) => nearest(among?.entries ?? [], consideration.name, consideration);

/**
 * @param {string} name
 * @param {Place} at
 */
export const findGroup = (name, at) => nearest(state.tuning?.groups ?? [], name, at);

/**
 * @param {TreeNode} [node]
 * @returns {TreeNode[]}
 */
export const nodesUnder = (node) => (node ? [node, ...(node.children ?? []).flatMap(nodesUnder)] : []);

/**
 * An agent's own think, and those of the AIs in its tree.
 * @param {Explained} explained
 * @returns {Think[]}
 */
export const thinksOf = (explained) => [explained, ...nodesUnder(explained.tree).flatMap((node) => node.think ?? [])];

/** @param {Explained} explained */
export const candidatesOf = (explained) => thinksOf(explained).flatMap((think) => think.buckets ?? []).flatMap((bucket) => bucket.candidates);
