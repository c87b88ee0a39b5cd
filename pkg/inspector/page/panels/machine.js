// A state machine as a diagram. The states stand in one column, in the order written, so none hides another and
// the picture never jumps. Ways down run on the right, and ways up on the left. Those to one state share a track.

import { nodesUnder } from '../catalog.js';
import { h } from '../dom.js';
import { refresh } from '../state.js';
import { prose } from '../widgets.js';

/** @import {Transition, TreeNode} from '../types.js' */

/**
 * @typedef {{label: string, node?: TreeNode, ways: Transition[]}} Stop A state, or with no node 'any state' or an end.
 * @typedef {{from: number, to: number, way: Transition}} Edge Its ends are indexes of stops.
 */

const size = { width: 380, box: 150, height: 24, pitch: 33, port: 6, corner: 5 };
const longestLabel = 20;

/** @type {Map<string, string>} By machine, the stop whose ways the user has asked for. */
const picked = new Map();

/** @param {TreeNode} node */
const statesOf = (node) => (node.type === 'states' ? node.children?.filter((child) => child.type === 'state') ?? [] : []);

/**
 * The machines under a node, outermost first, each with the names of the states and decisions around it.
 * @param {TreeNode} [node]
 * @param {string[]} around
 * @returns {{node: TreeNode, around: string[]}[]}
 */
export function machinesUnder(node, around = []) {
  if (!node) return [];
  const inside = ['state', 'decision'].includes(node.type) ? [...around, node.name ?? ''] : around;
  return [...statesOf(node).length > 0 ? [{ node, around }] : [], ...(node.children ?? []).flatMap((child) => machinesUnder(child, inside))];
}

/** @param {TreeNode} machine */
function graphOf(machine) {
  /** @type {Stop[]} */
  const stops = statesOf(machine).map((node) => ({ label: node.name ?? '', node, ways: node.transitions ?? [] }));
  if (machine.transitions) stops.unshift({ label: 'any state', ways: machine.transitions });
  const ends = new Set(stops.flatMap(({ ways }) => ways.flatMap(({ result }) => result ?? [])));
  stops.push(...[...ends].map((result) => ({ label: `end in ${result}`, ways: [] })));
  const goal = (/** @type {Transition} */ way) => stops.findIndex(({ label, node }) => (way.to ? node?.name === way.to : !node && label === `end in ${way.result}`));
  return { stops, edges: stops.flatMap(({ ways }, from) => ways.map((way) => ({ from, to: goal(way), way }))).filter(({ to }) => to >= 0) };
}

/** @param {Edge} edge */
const sideOf = ({ from, to }) => (to > from ? 1 : -1);

/**
 * Gives each edge's track, from 1 outward. Short tracks lie inside, and those that do not overlap share a place.
 * @param {Edge[]} edges
 */
function tracksOf(edges) {
  const bundles = [...Map.groupBy(edges, (edge) => `${sideOf(edge)} ${edge.to}`).values()].map((members) => {
    const ends = members.flatMap(({ from, to }) => [from, to]);
    // A way to the same state takes up that state's height.
    const loop = members.some(({ from, to }) => from === to) ? 0.5 : 0;
    return { members, side: sideOf(members[0]), top: Math.min(...ends) - loop, bottom: Math.max(...ends, members[0].to + loop), track: 0 };
  }).sort((a, b) => a.bottom - a.top - (b.bottom - b.top));
  for (const bundle of bundles) {
    const taken = new Set(bundles.filter((other) => other.side === bundle.side && other.top < bundle.bottom && bundle.top < other.bottom).map(({ track }) => track));
    for (bundle.track = 1; taken.has(bundle.track);) bundle.track++;
  }
  return new Map(bundles.flatMap(({ members, track }) => members.map((edge) => [edge, track])));
}

/** @param {number} index */
const middleOf = (index) => (index + 0.5) * size.pitch;

/**
 * @param {Edge} edge
 * @param {number} out how far from the boxes its track is
 */
function arrow(edge, out) {
  const side = sideOf(edge);
  const wall = (size.width + side * size.box) / 2;
  const [x, start, end] = [wall + side * out, middleOf(edge.from) + side * size.port, middleOf(edge.to) - side * size.port];
  const [dx, dy] = [side * size.corner, Math.sign(end - start) * size.corner];
  return [
    h('path.shaft', { d: `M${wall},${start}H${x - dx}q${dx},0 ${dx},${dy}V${end - dy}q0,${dy} ${-dx},${dy}H${wall + side * 5}` }),
    h('path.tip-end', { d: `M${wall},${end}l${side * 7},-4v8z` }),
  ];
}

/**
 * @param {Stop} stop
 * @param {number} index
 * @param {Record<string, unknown>} props
 */
function box({ label, node }, index, props) {
  const holdsMachine = nodesUnder(node).some((inner) => statesOf(inner).length > 0);
  const text = (label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label) + (holdsMachine ? ' ⊞' : '');
  return h('g.state', { role: 'button', tabindex: 0, 'aria-label': label, 'data-state': label, ...props },
    h('rect', { x: (size.width - size.box) / 2, y: middleOf(index) - size.height / 2, width: size.box, height: size.height, rx: 7 }),
    h('text', { x: size.width / 2, y: middleOf(index) }, text));
}

/**
 * @param {{node: TreeNode, around: string[]}} machine
 * @param {(way: Transition, recent: boolean) => import('../dom.js').Sketch} describe lists one way
 */
export function diagram({ node, around }, describe) {
  const { stops, edges } = graphOf(node);
  const tracks = tracksOf(edges);
  const gap = Math.min(14, ((size.width - size.box) / 2 - 10) / Math.max(1, ...tracks.values()));
  const runs = node.status === 'running';
  const present = stops.findIndex((stop) => stop.node?.status === 'running');
  const latest = edges.filter(({ way }) => way.taken_at).sort((a, b) => (b.way.taken_at ?? 0) - (a.way.taken_at ?? 0)).at(0);
  const crossing = node.children?.find((child) => child.type === 'via' && child.status === 'running');
  const asked = stops.findIndex(({ label }) => label === picked.get(node.path));
  const isOpen = (/** @type {number} */ from) => (asked >= 0 ? from === asked : runs && (from === present || !stops[from].node));
  const weight = (/** @type {Edge} */ edge) => (edge === latest ? 2 : Number(isOpen(edge.from)));
  const boxes = stops.map((stop, i) => {
    const onclick = () => {
      picked.set(node.path, i === asked ? '' : stop.label);
      refresh();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key !== 'Enter' || onclick();
    const look = i === present ? 'present' : crossing?.text === `to ${stop.label}` ? 'next' : !stop.node && 'outside';
    return box(stop, i, { class: look, 'aria-pressed': String(i === asked), onclick, onkeydown });
  });
  const where = crossing ? `on the way ${crossing.text}` : present >= 0 ? `in ${stops[present].label}` : 'not running';
  return h('section.card.machine', { key: node.path },
    h('header', {}, h('b', {}, [...around, ...node.name ? [node.name] : []].join(' › ') || 'States'), h('span.note', {}, where, runs && node.reason !== undefined && prose(`, ${node.reason}`))),
    latest && h('p.latest-way', {}, `Latest, on tick ${latest.way.taken_at}: ${stops[latest.from].label} → ${stops[latest.to].label}`, latest.way.text && `, ${latest.way.text}`),
    h('svg', { viewBox: `0 0 ${size.width} ${stops.length * size.pitch}`, style: { 'max-height': `${stops.length * size.pitch}px` }, role: 'group', 'aria-label': `States: ${where}` },
      edges.toSorted((a, b) => weight(a) - weight(b)).map((edge) => h('g.way', { class: ['', 'open', 'latest'][weight(edge)] }, arrow(edge, 8 + gap * (tracks.get(edge) ?? 1)))),
      boxes),
    h('ul', { 'aria-label': 'Ways out' }, stops.flatMap((stop, i) => (isOpen(i) ? stop.ways.map((way) => describe(way, runs && (i === present || !stop.node))) : []))));
}
