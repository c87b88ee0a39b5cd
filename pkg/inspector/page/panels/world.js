// The World panel: the map, its controls and its legend.

import { byId, freshContext, h } from '../dom.js';
import { clamp, score } from '../format.js';
import { activityName, mark, plainEntity } from '../palette.js';
import { change, refresh, select, selectedIndex, state } from '../state.js';
import { iconButton } from '../widgets.js';
import { matches, revealSelected, searchFor } from './agents.js';
import { camera, fit, pan, screenX, screenY, zoom } from './camera.js';
import { claimWords, drawClaims } from './claims.js';
import { drawFigures, spread } from './figures.js';
import { isStale, queryPicker, shownHeat } from './heat.js';
import { areaColor, drawGround, drawHeat, drawTargets, heatSize } from './layers.js';

/** @import {Figure} from './layers.js' */
/** @import {Frame, Member} from '../types.js' */

const canvas = /** @type {HTMLCanvasElement} */ (byId('map'));
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Entities glide from where they were drawn to where the latest frame has them. */
const glide = {
  /** @type {Frame | null} */
  frame: null,
  /** @type {Member[]} */
  roster: [],
  from: new Float64Array(),
  to: new Float64Array(),
  began: 0,
  lasts: 0,
};

/** All that has been on the map since it was last fitted, so that the view does not pulse as entities move. */
let seen = nowhere();
/** @type {Figure[]} */
let figures = [];
/** @type {{x: number, y: number} | null} */
let pointer = null;
/** @type {{travelled: number} | null} */
let drag = null;
let animation = 0;

function nowhere() {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} around
 */
function see(x, y, around) {
  if (Number.isNaN(x + y)) return;
  seen = { left: Math.min(seen.left, x - around), top: Math.min(seen.top, y - around), right: Math.max(seen.right, x + around), bottom: Math.max(seen.bottom, y + around) };
}

/** @param {number} now */
function placesAt(now) {
  const share = clamp((now - glide.began) / glide.lasts || 0);
  return glide.to.map((to, i) => (Number.isNaN(glide.from[i] + to) ? to : glide.from[i] + (to - glide.from[i]) * share));
}

/**
 * @param {Frame} frame
 * @param {number} now
 */
function takeFrame(frame, now) {
  const to = Float64Array.from(frame.bodies.places, (value) => value ?? NaN);
  glide.frame = frame;
  if (glide.roster === state.roster && to.every((value, i) => Object.is(value, glide.to[i]))) return;
  const before = placesAt(now);
  const indexes = new Map(glide.roster.map((member, i) => [member.serial, i]));
  const from = to.slice();
  const sameAim = (/** @type {number} */ was, /** @type {number} */ i) => Math.hypot(to[4 * i + 2] - before[4 * was + 2], to[4 * i + 3] - before[4 * was + 3]) * camera.scale < 60;
  state.roster.forEach((member, i) => {
    const was = indexes.get(member.serial);
    // A line glides with its target, but jumps to another.
    if (was !== undefined) from.set(before.subarray(4 * was, 4 * was + (sameAim(was, i) ? 4 : 2)), 4 * i);
    see(to[4 * i], to[4 * i + 1], state.ground ? 0.5 : 2);
  });
  Object.assign(glide, { roster: state.roster, from, to, began: now, lasts: stillness.matches ? 1 : clamp(now - glide.began, 1, 250) });
}

/** @param {Float64Array} places */
function aimCamera(places) {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  const at = 4 * selectedIndex();
  if (state.ground) [[0, 0], [state.ground.width - 1, state.ground.height - 1]].forEach(([x, y]) => see(x, y, 0.5));
  if (camera.mode === 'fit' && seen.left < seen.right) fit(seen);
  if (camera.mode === 'follow' && Number.isFinite(places[at] + places[at + 1])) Object.assign(camera, { x: places[at], y: places[at + 1] });
}

function paint() {
  const { frame } = state;
  const now = performance.now();
  animation = 0;
  if (!frame) return;
  if (frame !== glide.frame) takeFrame(frame, now);
  const places = placesAt(now);
  aimCamera(places);
  const found = state.search ? new Set(matches()) : null;
  const flapping = new Set(frame.bodies.flapping);
  figures = state.roster.map(({ name }, index) => ({
    index, name, activity: frame.bodies.activities[index], faint: found?.has(index) === false, flapping: flapping.has(index),
    x: screenX(places[4 * index]), y: screenY(places[4 * index + 1]), toX: screenX(places[4 * index + 2]), toY: screenY(places[4 * index + 3]),
  }));
  const stacks = spread(figures);
  const context = freshContext(canvas);
  const [heat, selected] = [shownHeat(), figures[selectedIndex()]];
  drawGround(context, state.ground);
  if (heat) drawHeat(context, heat, isStale(heat));
  drawTargets(context, figures, selected);
  drawClaims(context, figures);
  drawFigures(context, stacks, selected);
  if (now < glide.began + glide.lasts) animation = requestAnimationFrame(paint);
}

/** Paints the map, unless it is gliding and so is painted on every frame anyway. */
export function drawWorld() {
  if (animation === 0) paint();
}

/** @param {{x: number, y: number}} at */
function figureAt(at) {
  const apart = (/** @type {Figure} */ figure) => Math.hypot(figure.x - at.x, figure.y - at.y);
  const isPlain = (/** @type {Figure} */ figure) => Number(figure.activity === plainEntity);
  // An agent is drawn over a plain entity, so it wins a tie.
  return figures.filter((figure) => apart(figure) < 14).sort((a, b) => apart(a) + isPlain(a) - apart(b) - isPlain(b)).at(0);
}

/** @param {{x: number, y: number}} at */
function describe(at) {
  const [figure, heat] = [figureAt(at), shownHeat()];
  if (figure) return [figure.name, activityName(figure.activity), ...claimWords(state.roster[figure.index]?.serial)].join(' · ');
  if (!heat) return '';
  const reach = heatSize(heat) * 0.8;
  const i = heat.vetoes.findIndex((_, item) => Math.abs(screenX(heat.cells[3 * item]) - at.x) < reach && Math.abs(screenY(heat.cells[3 * item + 1]) - at.y) < reach);
  if (i < 0) return '';
  return heat.vetoes[i] < 0 ? `scores ${score(heat.cells[3 * i + 2])}${i === heat.picked ? ' · picked' : ''}` : `vetoed by ${heat.tests[heat.vetoes[i]]}`;
}

/** @param {'fit' | 'follow' | 'free'} mode */
function setMode(mode) {
  seen = nowhere();
  glide.roster = [];
  glide.frame = null;
  camera.mode = mode;
  refresh();
}

canvas.addEventListener('pointerdown', (event) => {
  drag = { travelled: 0 };
  pointer = { x: event.offsetX, y: event.offsetY };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  const [dx, dy] = pointer ? [event.offsetX - pointer.x, event.offsetY - pointer.y] : [0, 0];
  pointer = { x: event.offsetX, y: event.offsetY };
  if (drag) drag.travelled += Math.hypot(dx, dy);
  if (drag && drag.travelled > 4) pan(dx, dy);
  canvas.style.cursor = !drag && figureAt(pointer) ? 'pointer' : '';
  refresh();
});
canvas.addEventListener('pointerup', () => {
  const clicked = drag && drag.travelled <= 4 && pointer && figureAt(pointer);
  drag = null;
  if (!clicked || !state.roster[clicked.index]) return;
  select(state.roster[clicked.index]);
  revealSelected();
});
canvas.addEventListener('pointerleave', () => {
  [pointer, drag] = [null, null];
  refresh();
});
canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 400), event.offsetX, event.offsetY);
  refresh();
}, { passive: false });
canvas.addEventListener('keydown', (event) => {
  const action = {
    ArrowLeft: () => pan(40, 0), ArrowRight: () => pan(-40, 0), ArrowUp: () => pan(0, 40), ArrowDown: () => pan(0, -40),
    '+': () => zoom(1.25), '=': () => zoom(1.25), '-': () => zoom(0.8), 0: () => setMode('fit'),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
  refresh();
});

function legend() {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const activity of state.frame?.bodies.activities ?? []) counts.set(activity, (counts.get(activity) ?? 0) + 1);
  counts.delete(plainEntity);
  const { ground } = state;
  return h('div.legend', {},
    [...counts].sort(([a], [b]) => a - b).map(([activity, agents]) => {
      const only = searchFor(activity);
      return h('button', { key: activity, title: 'Show only these', 'aria-pressed': String(state.search === only), onclick: () => change({ search: state.search === only ? '' : only }) },
        mark(activity), activityName(activity), h('b', {}, agents));
    }),
    Boolean(state.frame?.claims?.length) && h('span', {}, h('i.patch.claimed'), 'claimed'),
    ground?.areas.map((name, area) => area > 0 && ground.runs.some((value, i) => i % 2 === 0 && value === area) &&
      h('span', { key: name }, h('i.patch', { style: { background: `var(${areaColor(ground, area)})` } }), name)));
}

export function mapControls() {
  const tip = pointer && !drag && describe(pointer);
  return [
    h('div.over', {},
      h('h2', {}, 'World'),
      queryPicker(),
      h('span.grow'),
      iconButton('follow', 'Follow the selected entity', { 'aria-pressed': String(camera.mode === 'follow'), onclick: () => setMode(camera.mode === 'follow' ? 'free' : 'follow') }),
      iconButton('fit', 'Show everything', { 'aria-pressed': String(camera.mode === 'fit'), onclick: () => setMode('fit') })),
    legend(),
    tip && pointer && h('div.tip', { class: pointer.x > camera.width / 2 && 'leftward', style: { left: `${pointer.x}px`, top: `${pointer.y}px` } }, tip),
  ];
}
