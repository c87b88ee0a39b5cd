// Which run of which query the map shows, and the control that picks it.

import { h, valueOf } from '../dom.js';
import { state } from '../state.js';
import { pinnedRun, runsOf, setPin, towardText } from './aim.js';

/** @import {Heat} from '../types.js' */

const freshSeconds = 3;
const none = 'none';

/** @type {string | null | undefined} The query that the user wants, or null for none. Otherwise the page picks. */
let wanted;

export function shownHeat() {
  const all = state.explained?.heat ?? [];
  if (wanted === null) return undefined;
  const named = all.filter(({ name }) => name === wanted);
  const ranked = (named.length > 0 ? named : all).toSorted((a, b) => b.tick - a.tick || Number(b.chosen ?? false) - Number(a.chosen ?? false));
  return ranked.map(pinnedRun).find(Boolean) ?? ranked.at(0);
}

/**
 * Whether a query has not run lately, so that its picture says little about now.
 * @param {Heat} heat
 */
export function isStale(heat) {
  const { tick = 0, time = 0 } = state.explained ?? {};
  return ((tick - heat.tick) * time) / tick > freshSeconds;
}

/** @param {Heat} run */
const title = (run) => (run.for ? `${run.name} for ${run.for.decision}${towardText(run.for)}${run.chosen ? ' (chosen)' : ''}` : `Query: ${run.name}`);

export function queryPicker() {
  const runs = (state.explained?.heat ?? []).flatMap((heat) => runsOf(heat).map((run, index) => ({ run, index, id: `${index} ${run.name}` })));
  const heat = shownHeat();
  const onchange = (/** @type {Event} */ event) => {
    const picked = runs.find(({ id }) => id === valueOf(event));
    wanted = picked?.run.name ?? null;
    setPin({ candidate: picked?.run.for, query: picked?.run.name, run: picked?.index });
  };
  return runs.length > 0 && h('div.query', {},
    h('select', { id: 'query', 'aria-label': 'Query to show', title: heat && title(heat), value: runs.find(({ run }) => run === heat)?.id ?? none, onchange },
      runs.map(({ run, id }) => h('option', { value: id }, title(run))), h('option', { value: none }, 'No query')),
    heat && h('span.ramp', {}, '0', h('i'), '1', h('span', {}, isStale(heat) ? `last ran on tick ${heat.tick}` : '× vetoed')));
}
