// The Tune panel: one decision's, bucket's or query's numbers, beside what they make the selected agent do.

import { candidatesOf, findEntry, findGroup, nodesUnder, thinksOf } from '../catalog.js';
import { h, valueOf } from '../dom.js';
import { number, place, score } from '../format.js';
import { aim, inAI, isShared, knobValue, tuning } from '../knobs.js';
import { activityOf, colorName, mark } from '../palette.js';
import { canWrite, change, state } from '../state.js';
import { bar, empty, icon } from '../widgets.js';
import { quoted } from '../work.js';
import { editor } from './editor.js';
import { reach } from './save.js';
import { slider } from './slider.js';

/** @import {Child} from '../dom.js' */
/** @import {Entry, Group, Rating, Shape} from '../types.js' */

const rankedShown = 3;

/** What is being tuned. The group goes by name, to outlast a reload; the others are places within it. */
const focus = { group: '', entry: 0, segments: /** @type {number[]} */ ([]) };

/**
 * Counts among the groups of the same name, since a tree's options need no names of their own.
 * @param {Group} group
 */
function idOf(group) {
  const alike = tuning().groups.filter(({ kind, owner, name }) => name === group.name && kind === group.kind && owner === group.owner);
  return JSON.stringify([group.kind, group.owner, group.name, alike.indexOf(group)]);
}

function focusedGroup() {
  const [, , name] = JSON.parse(focus.group || '[]');
  return tuning().groups.find((group) => group.name === name && idOf(group) === focus.group);
}

/**
 * @param {number} groupIndex or -1 for whichever has the entry
 * @param {number} entry or -1 for the group's first
 */
export function showInTune(groupIndex, entry) {
  const { groups } = tuning();
  const group = groups[groupIndex] ?? groups.find(({ entries }) => entries.includes(entry));
  if (group) Object.assign(focus, { group: idOf(group), entry: Math.max(group.entries.indexOf(entry), 0), segments: [] });
  change({ tab: 'tune' });
}

/** At first the panel shows what the selected agent has chosen. */
function firstGroup() {
  const { groups } = tuning();
  const chosen = state.explained && candidatesOf(state.explained).find((c) => c.decision === state.explained?.chosen?.decision);
  const group = (chosen && groups[findGroup(chosen.decision, chosen)]) || groups.find(({ entries }) => entries.length) || groups[0];
  if (state.explained) focus.group = idOf(group);
  return group;
}

/** @param {Group} current */
function picker(current) {
  const { groups } = tuning();
  const sections = Map.groupBy(groups.keys(), (i) => groups[i].owner || (groups[i].kind === 'query' ? 'Queries' : 'Named curves'));
  return h('header.picker', {},
    h('select', { id: 'group', 'aria-label': 'What to tune', value: groups.indexOf(current), onchange: (/** @type {Event} */ e) => showInTune(Number(valueOf(e)), -1) },
      [...sections].map(([label, members]) => h('optgroup', { label }, members.map((i) => h('option', { value: i }, groups[i].name))))),
    h('span.tag', {}, current.owner ? `${current.kind} in ${current.owner}` : current.kind));
}

/**
 * How an entry scores for the selected agent: in the group itself if it can, else wherever its curve is used.
 * @param {Group} group
 * @param {Entry} entry
 */
function resultOf(group, entry) {
  const { explained } = state;
  if (!explained) return undefined;
  const buckets = thinksOf(explained).flatMap((think) => think.buckets ?? []);
  const candidates = candidatesOf(explained);
  /** @type {Rating[]} */
  const ratings = group.kind === 'decision' ? candidates.filter((c) => c.decision === group.name)
    : group.kind === 'bucket' ? buckets.filter((bucket) => bucket.name === group.name)
      : [...candidates, ...buckets, ...nodesUnder(explained.tree).flatMap((node) => node.rating ?? [])];
  return ratings.flatMap((rating) => rating.considerations ?? []).find((result) => {
    const found = tuning().entries[findEntry(result)];
    return typeof result.x === 'number' && (group.kind === 'curve' ? found?.shape === entry.shape && !found.invert : found === entry);
  });
}

/** @param {number[]} knobs */
function sharing(knobs) {
  const shared = knobs.map((knob) => tuning().knobs[knob]).filter(isShared).sort((a, b) => b.uses - a.uses).at(0);
  return shared && h('p.callout.warn.sharing', { title: reach(shared) }, icon('warning'), h('span', {}, h('b', {}, 'Shared. '), reach(shared)));
}

/** @param {Shape} shape */
const knobsOf = (shape) => [...shape.params, ...shape.points.flat(), ...shape.segments.map(({ until }) => until).filter((knob) => knob >= 0)];

/**
 * The segment that is being edited at each depth, with the part of the picture that it spans.
 * @param {Shape} outer
 */
function focusedSegments(outer) {
  const found = [];
  for (let [shape, from, to] = [outer, 0, 1]; shape.segments.length > 0;) {
    const among = shape.segments;
    const at = Math.min(focus.segments[found.length] ?? 0, among.length - 1);
    const ends = [at > 0 ? knobValue(among[at - 1].until) : 0, among[at].until < 0 ? 1 : knobValue(among[at].until)];
    [from, to] = ends.map((share) => from + share * (to - from));
    shape = tuning().shapes[among[at].shape];
    found.push({ at, among, shape, from, to });
  }
  return found;
}

/**
 * Offers the choice of where an heir's inherited numbers are changed.
 * @param {Group} group
 */
function inheritance(group) {
  const own = `ais/${quoted(group.owner)}`;
  const knobs = [group.weight, ...group.entries.map((at) => tuning().entries[at]).flatMap((entry) => [entry.modifier, ...entry.range, ...(entry.shape < 0 ? [] : knobsOf(tuning().shapes[entry.shape]))])];
  const base = knobs.map((knob) => tuning().knobs[knob]?.address.match(inAI)?.[0]).find((ai) => ai && ai !== own);
  if (aim.heir !== group.owner) aim.heir = '';
  const choose = (/** @type {string} */ heir) => {
    aim.heir = heir;
    change({});
  };
  const chip = (/** @type {string} */ heir, /** @type {string} */ words) => h('button', { 'aria-pressed': String(aim.heir === heir), onclick: () => choose(heir) }, words);
  const isHeir = base && tuning().groups.some((other) => other !== group && other.name === group.name && `ais/${quoted(other.owner)}` === base);
  return isHeir && canWrite() && h('div.chips', { id: 'heir' }, 'Change', chip('', `the base, ${base.slice('ais/'.length)}`), chip(group.owner, `only ${group.owner}`));
}

/**
 * @param {string[]} names
 * @param {number} current
 * @param {(at: number) => Partial<typeof focus>} changes
 */
function choices(names, current, changes) {
  const choose = (/** @type {number} */ at) => {
    Object.assign(focus, changes(at));
    change({});
  };
  return h('div.chips', {}, names.map((name, at) => h('button', { 'aria-pressed': String(at === current), title: name, onclick: () => choose(at) }, name)));
}

/** @param {Entry} entry */
function rangeSliders({ range }) {
  const ends = range.flatMap((knob) => tuning().knobs[knob].saved ?? []);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const span = most - least || Math.abs(most) || 1;
  return range.map((knob) => slider(knob, [least < 0 ? least - span : Math.max(least - span, 0), most + span]));
}

/**
 * @param {Group} group
 * @param {Entry} entry
 */
function entryCard(group, entry) {
  if (entry.shape < 0) return h('section.card.knobs', {}, slider(entry.modifier), sharing([entry.modifier]));
  const shape = tuning().shapes[entry.shape];
  const [segments, result] = [focusedSegments(shape), resultOf(group, entry)];
  const knobs = [...new Set([...knobsOf(shape), ...segments.flatMap((part) => knobsOf(part.shape)), entry.below, entry.above])].filter((knob) => knob >= 0);
  return h('section.card.knobs', { key: `${focus.group} ${focus.entry}` },
    h('p.caption', {},
      h('span', { title: place(entry) }, h('b', {}, shape.name || shape.type), entry.invert && ', inverted', entry.input && ' of ', h('code', {}, entry.input)),
      result && h('span.reading', {}, `${number(result.input)} → `, h('b', {}, score(result.score)))),
    sharing([...knobs, ...entry.range]),
    editor(entry, segments, result),
    h('div.segments', {}, segments.map(({ among, at }, depth) => choices(among.map((part, i) => `${i + 1} · ${tuning().shapes[part.shape].type}`), at,
      (chosen) => ({ segments: [...segments.slice(0, depth).map((part) => part.at), chosen] })))),
    h('div', {}, knobs.map((knob) => slider(knob))),
    h('div', {}, rangeSliders(entry)));
}

function ranking() {
  const { explained } = state;
  if (!explained) return null;
  const chosen = thinksOf(explained).find((think) => think.chosen)?.chosen?.decision;
  const best = [...Map.groupBy(candidatesOf(explained), (c) => c.decision).values()].map(([first]) => first);
  const shown = best.sort((a, b) => Number(b.decision === chosen) - Number(a.decision === chosen) || b.utility - a.utility).slice(0, rankedShown);
  const top = Math.max(1, ...shown.map((c) => c.utility));
  return shown.length > 0 && h('section.ranking', { 'aria-label': `What ${explained.agent} favors` },
    h('h3', {}, explained.agent, state.past && ` on tick ${explained.tick}`),
    h('ol', {}, shown.map(({ decision, utility }) => h('li', { class: decision === chosen && 'chosen' },
      mark(activityOf(decision)), h('span', { id: decision === chosen && 'chosen' }, decision), bar(utility / top, colorName(activityOf(decision))), h('span.figure', {}, score(utility))))));
}

/** @returns {Child[]} */
export function tune() {
  if (!state.tuning?.groups.length) return [empty('Nothing to tune', 'The weights, ranges and curves of decisions, queries and utility selectors appear here.')];
  const group = focusedGroup() ?? firstGroup();
  const entries = group.entries.map((at) => tuning().entries[at]);
  const at = Math.min(focus.entry, entries.length - 1);
  return [
    h('div.scroll', {},
      picker(group),
      inheritance(group),
      group.weight >= 0 && h('div.weight', {}, slider(group.weight), sharing([group.weight])),
      entries.length > 1 && choices(entries.map(({ name }) => name), at, (entry) => ({ entry, segments: [] })),
      at >= 0 ? entryCard(group, entries[at]) : h('p.note', {}, 'It has no scored consideration, and so no curve.')),
    ranking(),
  ];
}
