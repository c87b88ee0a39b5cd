// The picture of a curve with its handles, for pointer and keyboard.

import { h } from '../dom.js';
import { clamp, number } from '../format.js';
import { handlesOf } from '../handles.js';
import { canTurn, isDragCancelled, knobValue, tuning, turn } from '../knobs.js';
import { beyond, curve, fixedScores, input, outline, pixel } from '../plot.js';
import { refresh } from '../state.js';

/** @import {Handle} from '../handles.js' */
/** @import {Consideration, Entry, Shape} from '../types.js' */

const box = { left: 44, top: 14, width: 358, height: 170 };
const quarters = [0, 0.25, 0.5, 0.75, 1];

/** @type {{id: string, x: number, y: number} | null} The handle being dragged, and where the pointer has it. */
let held = null;

/**
 * @param {Handle} handle
 * @param {number} x
 * @param {number} y
 */
function moveTo(handle, x, y) {
  turn(handle.move(x, y).map((value, i) => [handle.knobs[i], Math.round(value * 100) / 100]));
}

/**
 * Moves a handle by a step. A number that the step does not concern stays as it is, and the others keep their digits.
 * @param {Handle} handle
 * @param {number} across
 * @param {number} up
 */
function nudge(handle, across, up) {
  const [before, after] = [handle.move(handle.x, handle.y), handle.move(handle.x + across, handle.y + up)];
  turn(handle.knobs.map((knob, i) => {
    const moved = Math.round((after[i] - before[i]) * 1000) / 1000;
    return [knob, moved ? Number((knobValue(knob) + moved).toFixed(12)) : knobValue(knob)];
  }));
}

/**
 * @param {Handle} handle
 * @param {string} id
 * @param {boolean} invert
 */
function grip(handle, id, invert) {
  const flip = (/** @type {number} */ y) => (invert ? 1 - y : y);
  const { x, y } = held?.id === id && !isDragCancelled() && ['slope', 'exponent'].includes(handle.name) ? held : handle;
  const [cx, cy] = pixel(box, x, flip(y));
  const release = () => {
    held = null;
    refresh();
  };
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    held = { id, x, y };
  };
  const onpointermove = (/** @type {PointerEvent} */ event) => {
    const toScreen = /** @type {SVGElement} */ (event.currentTarget).ownerSVGElement?.getScreenCTM();
    if (held?.id !== id || !toScreen) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    held = { id, x: clamp((at.x - box.left) / box.width), y: flip(clamp(1 - (at.y - box.top) / box.height)) };
    moveTo(handle, held.x, held.y);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!way) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.1 : 0.01;
    nudge(handle, way[0] * step, way[1] * (invert ? -step : step));
  };
  const leftward = x > 0.7 || (handle.name === 'slope' && x > 0.15);
  const values = handle.knobs.map((knob) => `${tuning().knobs[knob].label} ${number(knobValue(knob))}`).join(', ');
  return h('g.handle', {
    key: id, 'data-handle': handle.name, class: held?.id === id && 'held', transform: `translate(${cx} ${cy})`, tabindex: 0, role: 'slider',
    'aria-label': handle.name, 'aria-valuenow': knobValue(handle.knobs[0]), 'aria-valuetext': values,
    onpointerdown, onpointermove, onlostpointercapture: release, onkeydown,
  },
  h('circle.reach', { r: 13 }), h('circle.grip', { r: 6 }),
  h('text', { x: leftward ? -12 : 12, y: flip(y) > 0.85 ? 18 : -10, 'text-anchor': leftward ? 'end' : 'start' }, handle.name));
}

/**
 * @param {Entry} entry
 * @param {Consideration} [result]
 */
function axes(entry, result) {
  const [from, to] = [0, 1].map((end) => {
    const value = entry.range.length ? knobValue(entry.range[end]) : end;
    return Number.isNaN(value) ? (result?.range?.[end] ?? NaN) : value;
  });
  return h('g.axes', {}, quarters.flatMap((share) => {
    const [x, y] = pixel(box, share, share);
    return [
      h('line', { x1: x, x2: x, y1: box.top, y2: box.top + box.height }),
      h('line', { x1: box.left, x2: box.left + box.width, y1: y, y2: y }),
      h('text', { x, y: box.top + box.height + 19, 'text-anchor': 'middle' }, Number.isNaN(from + to) ? '' : number(from + (to - from) * share)),
      h('text', { x: box.left - 28, y: y + 4, 'text-anchor': 'end' }, share % 0.5 ? '' : share),
    ];
  }));
}

/**
 * @param {Entry} entry
 * @param {{shape: Shape, from: number, to: number}[]} segments the one being edited, after those that it lies in
 * @param {Consideration} [result] how it scores for the selected agent
 */
export function editor(entry, segments, result) {
  const [shape, segment, fixed] = [tuning().shapes[entry.shape], segments.at(-1), fixedScores(entry, knobValue, result)];
  return h('svg.editor', { viewBox: '0 0 430 210', role: 'group', 'aria-label': `The curve of ${entry.name}` },
    segment && h('rect.segment', { x: box.left + segment.from * box.width, y: box.top, width: (segment.to - segment.from) * box.width, height: box.height }),
    axes(entry, result),
    shape.saved && h('path.saved', { d: outline(box, shape.saved, entry.invert) }),
    curve(box, shape.samples, entry.invert),
    beyond(box, fixed),
    input(box, result, 4.5, fixed),
    handlesOf(shape).map((handle) => grip(handle, handle.name, entry.invert)),
    segments.flatMap((part, depth) => handlesOf(part.shape, part.from, part.to).map((handle) => grip(handle, `${depth} ${handle.name}`, entry.invert))),
    fixed.filter(({ knob }) => canTurn(knob)).map(({ name, knob, x, y }) => grip({ name, knobs: [knob], x, y, move: (_, to) => [clamp(to)] }, name, false)));
}
