// The Timeline panel: what the selected agent did and how each decision scored, with the logs.

import { byId, freshContext, h, valueOf } from '../dom.js';
import { clamp } from '../format.js';
import { activityName, activityOf, colorName, themed } from '../palette.js';
import { indexOf, position, scrubTo } from '../player.js';
import { refresh, selectedIndex, showMoment, state, watched } from '../state.js';
import { loopsOf } from './agents.js';
import { momentButtons } from './moment.js';
import { changeControls } from './recording.js';

/** @import {Moment, Span} from '../types.js' */

/** The lanes widen from the first of these to the second, as there is more to show. */
const [leastSeconds, mostSeconds] = [30, 60];
const gutter = { left: 150, right: 18, bottom: 18, top: 2 };
const leastLaneHeight = 13;
/** Until the logs are scrolled, only so many lines are laid out: a crowd may replace them all on every tick. */
const firstLogs = 20;

let shownSeconds = leastSeconds;
/** The time at the right edge. Both stand still while the user looks back. */
let end = shownSeconds;
let everyonesLogs = true;
let logsScrolled = false;

const canvas = () => /** @type {HTMLCanvasElement} */ (byId('lanes'));

/** @param {number} time */
const xOf = (time) => gutter.left + (1 - (end - time) / shownSeconds) * (canvas().clientWidth - gutter.left - gutter.right);

/** @param {PointerEvent} event */
function scrubAt(event) {
  if (event.buttons !== 1) return;
  canvas().setPointerCapture(event.pointerId);
  const x = clamp(event.offsetX, gutter.left, canvas().clientWidth);
  scrubTo(state.moments.findLastIndex((moment) => xOf(moment.time) <= x));
}

function logs() {
  const lines = (everyonesLogs ? state.logs : state.ownLogs).slice(logsScrolled ? 0 : -firstLogs);
  const onscroll = () => {
    logsScrolled = byId('logs').scrollTop > 0;
    refresh();
  };
  const toggle = () => {
    everyonesLogs = !everyonesLogs;
    refresh();
  };
  return h('div.logs', {},
    h('header', {}, h('h2', {}, 'Logs'), h('span.grow'), h('label', {}, h('input', { type: 'checkbox', checked: !everyonesLogs, onchange: toggle }), 'selected only')),
    lines.length === 0 ? h('p.note', {}, 'What ', h('code', {}, 'log'), state.frame?.recording ? ' nodes said is not recorded.' : ' nodes say appears here.')
      : h('ol', { id: 'logs', tabindex: 0, 'aria-label': 'Logs, latest first', onscroll }, lines.toReversed().map((line) =>
        h('li', { key: line.serial }, h('span.when', {}, line.tick), h('span', {}, h('b', {}, line.name), ' ', line.text)))));
}

function scrubber() {
  const { past, moments, frame } = state;
  const kept = (moments.at(-1)?.time ?? 0) - (moments.at(0)?.time ?? 0);
  return h('div.scrubber', {},
    h('span.note', { id: 'kept' }, frame?.recording ? `${kept.toFixed(0)} s recorded` : `the last ${kept.toFixed(0)} s`),
    h('input', {
      id: 'scrub', type: 'range', 'aria-label': 'Look back', 'aria-valuetext': past ? `tick ${past.tick}` : 'now', min: 0, max: Math.max(moments.length - 1, 0),
      disabled: moments.length < 2, value: position(), oninput: (/** @type {Event} */ e) => scrubTo(Number(valueOf(e))),
    }),
    !frame?.recording && h('button', { id: 'now', class: past && 'primary', disabled: !past, onclick: () => showMoment(null) }, 'Now'));
}

export function timeline() {
  const flaps = watched()?.spans.some((span) => span.flapping && span.since > end - shownSeconds && span.since <= (state.past?.time ?? Infinity));
  const loops = loopsOf(selectedIndex());
  const { recording } = state.frame ?? {};
  return [
    h('div.history', {},
      h('header', {},
        h('h2', {}, 'Timeline'),
        flaps && h('span.flaps', { title: 'It goes back and forth, staying with each for less than a second' }, 'flapping'),
        loops.length > 0 && h('span.flaps', { id: 'loops', title: loops.join('\n') }, loops[0]),
        recording ? changeControls(recording) : h('span.note.grow', {}, loops.length > 0 ? '' : 'Bars: what ran. Shading: utility.'),
        momentButtons()),
      h('canvas', { id: 'lanes', role: 'img', 'aria-label': 'The selected agent’s decisions over time', onpointerdown: scrubAt, onpointermove: scrubAt }),
      scrubber()),
    logs(),
  ];
}

/**
 * Marks the thinks of a recording that the files would change: the selected agent's, and along the axis anyone's.
 * @param {CanvasRenderingContext2D} context
 * @param {number} bottom
 */
function drawChanges(context, bottom) {
  const timeOf = (/** @type {number} */ serial) => state.moments[indexOf(serial)]?.time ?? NaN;
  context.fillStyle = themed('--bad');
  for (const { agent, first, last } of state.changes) {
    const [from, to] = [Math.max(timeOf(first), end - shownSeconds), Math.min(timeOf(last), end)];
    if (!(from <= to)) continue;
    const width = Math.max(xOf(to) - xOf(from), 2);
    context.fillRect(xOf(from), bottom, width, 3);
    context.globalAlpha = 0.16;
    if (agent === state.selected) context.fillRect(xOf(from), gutter.top, width, bottom - gutter.top);
    context.globalAlpha = 1;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} bottom
 */
function drawAxis(context, bottom) {
  context.textAlign = 'center';
  // Labels need about 40 pixels each.
  const step = 5 * Math.max(Math.ceil(40 / (xOf(5) - xOf(0))), 1);
  for (let time = Math.max(Math.ceil((end - shownSeconds) / step) * step, 0); time <= end; time += step) {
    context.fillStyle = themed('--grid');
    context.fillRect(Math.round(xOf(time)), gutter.top, 1, bottom - gutter.top);
    context.fillStyle = themed('--muted');
    context.fillText(`${time}s`, xOf(time), bottom + 10);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} activity
 * @param {{top: number, height: number, spans: (Span & {until: number})[], moments: Moment[], most: number}} lane
 */
function drawLane(context, activity, { top, height, spans, moments, most }) {
  const name = activityName(activity);
  const [color, floor] = [themed(colorName(activity)), top + height - 1];
  const isCurrent = spans.findLast((span) => span.since <= (state.past?.time ?? Infinity))?.activity === activity;
  Object.assign(context, { textAlign: 'right', fillStyle: themed(isCurrent ? '--text' : '--muted') });
  context.fillText(name.length > 22 ? `…${name.slice(-21)}` : name, gutter.left - 8, top + height / 2, gutter.left - 12);
  context.fillStyle = themed('--grid');
  context.fillRect(gutter.left, Math.round(floor), xOf(end) - gutter.left, 1);
  Object.assign(context, { fillStyle: color, globalAlpha: 0.25 });
  context.beginPath();
  for (const { time, utilities } of moments) context.lineTo(xOf(time), floor - clamp(Number(utilities[name]) / most || 0) * (height - 3));
  for (const edge of [moments.at(-1), moments.at(0)]) if (edge) context.lineTo(xOf(edge.time), floor);
  context.fill();
  context.globalAlpha = 1;
  for (const span of spans.filter((s) => s.activity === activity)) {
    const thickness = Math.min(height - 5, 10);
    context.beginPath();
    context.roundRect(xOf(span.since), top + (height - thickness) / 2, Math.max(xOf(span.until) - xOf(span.since), 2), thickness, 2);
    context.fill();
  }
}

export function drawTimeline() {
  const { frame, past } = state;
  const context = freshContext(canvas());
  if (!frame) return;
  if (!past || frame.recording) shownSeconds = clamp(frame.present.time - (state.moments.at(0)?.time ?? 0), leastSeconds, mostSeconds);
  end = Math.max(past ? clamp(end, past.time, past.time + shownSeconds) : frame.time, shownSeconds);
  const bottom = canvas().clientHeight - gutter.bottom;
  const spans = (watched()?.spans ?? [])
    .map((span, i, all) => ({ ...span, since: Math.max(span.since, end - shownSeconds), until: Math.min(all[i + 1]?.since ?? span.until ?? frame.present.time, end) }))
    .filter((span) => span.since <= span.until);
  const moments = state.moments.filter(({ time }) => time >= end - shownSeconds && time <= end);
  // Where there is not room for all, those that it has done lately come first.
  const lanes = [...new Set([...spans.map((span) => span.activity).reverse(), ...Object.keys(moments.at(-1)?.utilities ?? {}).map(activityOf).filter((activity) => activity >= 0)])]
    .slice(0, Math.floor((bottom - gutter.top) / leastLaneHeight)).sort((a, b) => a - b);
  const height = Math.min((bottom - gutter.top) / lanes.length, 28);
  const most = moments.reduce((top, { utilities }) => Math.max(top, ...Object.values(utilities).map(Number)), 0);
  Object.assign(context, { font: `11px ${themed('--font')}`, textBaseline: 'middle' });
  drawAxis(context, bottom);
  for (const { since, until } of spans.filter((span) => span.flapping)) {
    context.fillStyle = themed('--warn-soft');
    context.fillRect(xOf(since), gutter.top, xOf(until) - xOf(since) + 0.5, bottom - gutter.top);
    context.fillStyle = themed('--warn');
    context.fillRect(xOf(since), bottom, xOf(until) - xOf(since) + 0.5, 3);
  }
  drawChanges(context, bottom);
  lanes.forEach((activity, i) => drawLane(context, activity, { top: gutter.top + i * height, height, spans, moments, most }));
  context.fillStyle = themed(past ? '--warn' : '--muted');
  context.fillRect(xOf(past?.time ?? frame.time) - 0.5, gutter.top, past ? 2 : 1, bottom - gutter.top);
}
