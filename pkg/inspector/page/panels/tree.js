// The Tree panel: how each node last did, and the order in which the tick visited them.

import { candidatesOf, nodesUnder } from '../catalog.js';
import { h } from '../dom.js';
import { place, score } from '../format.js';
import { canWrite, hasBreak, state, toggleBreak } from '../state.js';
import { breakToggle, empty, icon, prose, withoutAgent } from '../widgets.js';
import { diagram, machinesUnder } from './machine.js';
import { heading } from './subject.js';

/** @import {Child, Sketch} from '../dom.js' */
/** @import {Breakpoint, Explained, Transition, TreeNode} from '../types.js' */

/**
 * @param {Transition} way
 * @param {boolean} recent whether its state or machine is running, or ended on this tick
 * @returns {Sketch}
 */
export function transition(way, recent) {
  const taken = recent && way.taken;
  const verdict = taken ? 'taken' : recent && way.reason;
  return h('li', {},
    h('div.node.transition', { class: taken ? 'success' : '', title: place(way) },
      h('span.sign', { 'aria-hidden': 'true' }, '→'),
      h('div.what', {},
        h('span.name', {}, h('b', {}, way.to ?? `end in ${way.result}`), way.text && h('code', { title: way.text }, way.text)),
        verdict && h('span.detail', {}, prose(verdict)))));
}

/**
 * @param {TreeNode} node
 * @param {number} tick
 * @param {number[]} visits the orders of the visited nodes that are shown, rising
 * @returns {Sketch}
 */
function branch(node, tick, visits) {
  const status = node.status || 'idle';
  const earlier = status !== 'running' && node.tick !== tick;
  const when = status === 'idle' ? 'not seen to run' : earlier ? `${status} on tick ${node.tick}` : status;
  const values = node.values !== node.text && node.values;
  // A stand-in's arguments are written as the action's parameters, which says nothing.
  const text = (node.stand_in && values) || node.text;
  return h('li', { key: node.path },
    h('div.node', { class: `${status} ${earlier ? 'earlier' : ''}`, 'data-path': node.path, title: `${when} · ${place(node)}` },
      h('span.sign', { class: status, role: 'img', 'aria-label': when }, icon(status)),
      h('div.what', {},
        h('span.name', {}, h('b', {}, node.name ?? node.type), node.name && h('span.type', {}, node.type), text && h('code', { title: text }, text)),
        values && !node.stand_in && h('span.detail.values', { title: values }, values),
        node.interrupted && h('span.detail.job', {}, 'the job will go on here'),
        node.reason && h('span.detail', { title: node.reason }, prose(node.reason))),
      node.rating && h('span.figure', { title: 'Its utility' }, score(node.rating.utility)),
      Boolean(node.order) && h('span.order', { title: 'The order of its visit on this tick' }, visits.indexOf(node.order ?? 0) + 1),
      breakToggle({ kind: 'node', path: node.path })),
    node.transitions && h('ul', { 'aria-label': 'Transitions' }, node.transitions.map((way) => transition(way, !earlier))),
    node.children && h('ul', { class: node.children[0]?.stand_in && !node.stand_in && 'stand-in' }, node.children.map((child) => branch(child, tick, visits))));
}

/** @param {Explained} explained */
function breakpoints(explained) {
  /** @type {Breakpoint[]} */
  const decisions = [...new Set(candidatesOf(explained).map((c) => c.decision))].map((path) => ({ kind: 'decision', path }));
  const all = [...decisions, ...state.breaks.filter((b) => !decisions.some((d) => d.kind === b.kind && d.path === b.path))];
  return canWrite() && h('section.breaks', {},
    h('h3', {}, 'Pause when it starts'),
    h('div.chips', {}, all.map((at) => h('button', { 'aria-pressed': String(hasBreak(at)), onclick: () => toggleBreak(at) }, at.path))),
    h('p.note', {}, 'To pause on a node, press the circle beside it.'));
}

/** @returns {Child[]} */
export function tree() {
  const { explained } = state;
  if (!explained) return [withoutAgent()];
  const roots = [...explained.wind_downs ?? [], ...explained.tree ? [explained.tree] : []];
  const visits = roots.flatMap((root) => nodesUnder(root)).flatMap(({ order }) => order || []).sort((a, b) => a - b);
  // One that is idle inside another would only push the rest out of view.
  const machines = roots.flatMap((root) => machinesUnder(root)).filter(({ node }, i) => node.status === 'running' || i === 0);
  return [
    heading(explained),
    h('div', {}, machines.map((machine) => diagram(machine, transition))),
    h('p.key', {}, ['running', 'success', 'failure', 'aborted'].map((status) => h('span', {}, h('span.sign', { class: status }, icon(status)), status)),
      h('span', {}, h('span.order', {}, 1), 'visit order')),
    explained.wind_downs && h('p.note', {}, 'A wind-down runs first on each tick, and new actions wait for it.'),
    roots.length > 0 ? h('ul.nodes', {}, roots.map((root) => branch(root, explained.tick, visits))) : empty('Nothing is running', 'A decision’s actions appear here while it runs.'),
    breakpoints(explained),
  ];
}
