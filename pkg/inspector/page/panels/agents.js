// The list of entities, and the search. Only the rows in view exist.

import { byId, h, valueOf } from '../dom.js';
import { clamp, count } from '../format.js';
import { activityName, mark } from '../palette.js';
import { change, refresh, select, state } from '../state.js';
import { wouldChange } from './recording.js';

const rowHeight = 42;
let scrolled = 0;

/**
 * The restart loops that an entity is in, in words.
 * @param {number} index in the roster
 */
export function loopsOf(index) {
  return state.frame?.bodies.restarting[index] ?? [];
}

/**
 * The search for the agents that do just one thing.
 * @param {number} activity
 */
export const searchFor = (activity) => `doing:${activityName(activity)}`;

/** The roster's indexes of the entities that have every word of the search. */
export function matches() {
  const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
  const { activities = [], flapping = [] } = state.frame?.bodies ?? {};
  const flaps = new Set(flapping);
  if (state.search.startsWith('doing:')) return [...state.roster.keys()].filter((i) => searchFor(activities[i]) === state.search.trimEnd());
  return [...state.roster.keys()].filter((i) => words.every((word) => {
    const { name, ai, team } = state.roster[i];
    const troubles = `${flaps.has(i) ? 'flapping' : ''} ${loopsOf(i).length > 0 ? 'restarting' : ''}`;
    return `${name} ${ai} ${team} ${activityName(activities[i])} ${troubles}`.toLowerCase().includes(word);
  }));
}

/** @param {number} by */
export function selectNext(by) {
  const shown = matches();
  if (shown.length === 0) return;
  const at = clamp(shown.findIndex((i) => state.roster[i].serial === state.selected) + by, 0, shown.length - 1);
  select(state.roster[shown[at]]);
  revealSelected();
}

export function revealSelected() {
  const list = byId('entities');
  const top = matches().findIndex((i) => state.roster[i].serial === state.selected) * rowHeight;
  if (top >= 0) list.scrollTop = clamp(list.scrollTop, top + rowHeight - list.clientHeight, top);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key === 'Escape') {
    byId('entities').focus();
    change({ search: '' });
  }
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Enter: 0 }[event.key];
  if (by === undefined) return;
  event.preventDefault();
  selectNext(by);
  if (by === 0) byId('entities').focus();
}

/** @param {number} index in the roster */
function badge(index) {
  if (wouldChange(state.roster[index].serial)) return h('span.flaps.bad', { title: 'The files would change this think' }, 'changes');
  if (loopsOf(index).length > 0) return h('span.flaps', { title: loopsOf(index).join('\n') }, 'restarting');
  return state.frame?.bodies.flapping.includes(index) ? h('span.flaps', {}, 'flapping') : null;
}

/**
 * @param {number} index in the roster
 * @param {number} position in the list
 */
function row(index, position) {
  const member = state.roster[index];
  const activity = state.frame?.bodies.activities[index] ?? -1;
  return h('div.entity', {
    key: member.serial, id: `entity-${member.serial}`, role: 'option', 'aria-selected': String(member.serial === state.selected),
    title: [member.name, member.ai, member.team].filter(Boolean).join(' · '), style: { top: `${position * rowHeight}px` }, onclick: () => select(member),
  },
  mark(activity),
  h('span.name', {}, member.name),
  badge(index) ?? h('span.team', {}, member.team),
  h('span.doing', {}, activityName(activity)));
}

export function agents() {
  const shown = matches();
  const first = Math.max(Math.floor(scrolled / rowHeight) - 2, 0);
  const inView = shown.slice(first, first + Math.ceil(innerHeight / rowHeight) + 4);
  const total = count(state.roster.length, 'entity', 'entities');
  const onscroll = () => {
    scrolled = byId('entities').scrollTop;
    refresh();
  };
  return [
    h('input', {
      id: 'search', type: 'search', placeholder: 'Name, AI, team, decision', 'aria-label': 'Search entities', autocomplete: 'off',
      value: state.search, oninput: (/** @type {Event} */ e) => change({ search: valueOf(e) }), onkeydown,
    }),
    h('h2', {}, state.search ? `${shown.length} of ${total}` : total),
    h('div', { id: 'entities', role: 'listbox', tabindex: 0, 'aria-label': 'Entities', 'aria-activedescendant': `entity-${state.selected}`, onkeydown, onscroll },
      h('div', { role: 'presentation', style: { height: `${shown.length * rowHeight}px` } }, inView.map((index, i) => row(index, first + i)))),
  ];
}
