// The entities on the map. Those that stand on one spot are all seen, and share one label.

import { clamp } from '../format.js';
import { colorName, outlineOf, plainEntity, themed } from '../palette.js';
import { camera } from './camera.js';

/** @import {Figure} from './layers.js' */

/** With more in view than these, entities are not moved apart, and not named. */
const mostSpread = 200;
const mostNamed = 40;

/** @typedef {{x: number, y: number, radius: number, reach: number, members: Figure[]}} Stack Reach is how far it extends. */

/** @param {Figure} figure */
const isPlain = (figure) => figure.activity === plainEntity;

/**
 * Gathers the figures in view by spot, and moves those that would hide one another into a ring.
 * @param {Figure[]} all
 */
export function spread(all) {
  const radius = clamp(camera.scale * 0.34, all.length <= 100 ? 7 : 3, 9);
  const figures = all.filter(({ x, y }) => x > -20 && y > -20 && x < camera.width + 20 && y < camera.height + 20);
  /** @type {Stack[]} */
  const stacks = [];
  for (const figure of [...figures.filter(isPlain), ...figures.filter((one) => !isPlain(one))]) {
    const stack = figures.length <= mostSpread && stacks.find(({ x, y }) => Math.hypot(x - figure.x, y - figure.y) < radius);
    if (stack) stack.members.push(figure);
    else stacks.push({ x: figure.x, y: figure.y, radius, reach: radius, members: [figure] });
  }
  for (const stack of stacks.filter(({ members }) => members.length > 1)) {
    // A plain entity keeps the middle.
    const ring = stack.members.slice(Number(isPlain(stack.members[0])));
    const out = radius * clamp(ring.length / 3, ring.length < stack.members.length ? 1.8 : 1.1, 2.5);
    ring.forEach((figure, i) => {
      const angle = Math.PI * (1 + (2 * i) / ring.length);
      Object.assign(figure, { x: stack.x + out * Math.cos(angle), y: stack.y + out * Math.sin(angle) });
    });
    if (ring.length > 2) stack.reach += out;
  }
  return stacks;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 * @param {number} radius
 */
function drawFigure(context, { x, y, activity, faint }, radius) {
  const outline = outlineOf(activity);
  const hollow = activity === plainEntity;
  context.beginPath();
  if (outline.length === 0) context.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [dx, dy] of outline) context.lineTo(x + dx * radius, y + dy * radius);
  context.closePath();
  context.globalAlpha = faint ? 0.15 : 1;
  context.fillStyle = themed(hollow ? '--ground' : colorName(activity));
  context.fill();
  if (!hollow && radius < 5) return;
  context.strokeStyle = themed(hollow ? '--idle' : '--ground');
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 * @param {number} radius
 * @param {string} color
 */
function drawRing(context, { x, y }, radius, color) {
  context.strokeStyle = themed(color);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Stack[]} stacks
 * @param {Figure} [selected]
 */
export function drawFigures(context, stacks, selected) {
  const figures = stacks.flatMap(({ members }) => members);
  const radius = stacks.at(0)?.radius ?? 0;
  context.lineWidth = 1.5;
  const layer = (/** @type {Figure} */ figure) => (isPlain(figure) ? 0 : 2) + Number(figure === selected);
  for (const figure of figures.sort((a, b) => layer(a) - layer(b))) drawFigure(context, figure === selected ? { ...figure, faint: false } : figure, radius);
  context.globalAlpha = 1;
  for (const figure of figures) if (figure.flapping && !figure.faint) drawRing(context, figure, radius + 3, '--warn');
  context.lineWidth = 2;
  if (selected) drawRing(context, selected, radius + 5, '--text');
  const isSelected = (/** @type {Stack} */ stack) => stack.members.some((figure) => figure === selected);
  const named = stacks.filter((stack) => !isSelected(stack) && stack.members.some(({ faint }) => !faint));
  drawNames(context, [...stacks.filter(isSelected), ...(named.length <= mostNamed ? named : [])], selected);
}

/**
 * @param {Stack} stack
 * @param {Figure} [selected]
 */
export function labelOf({ members }, selected) {
  const names = members.toSorted((a, b) => Number(b === selected) - Number(a === selected)).map(({ name }) => (name.length > 24 ? `${name.slice(0, 23)}…` : name));
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ` +${names.length - 3}` : '');
}

/**
 * Puts a label that would overlap an earlier one above its entities, or else leaves it out.
 * @param {CanvasRenderingContext2D} context
 * @param {Stack[]} stacks
 * @param {Figure} [selected]
 */
function drawNames(context, stacks, selected) {
  Object.assign(context, {
    font: `500 11px ${themed('--font')}`, textAlign: 'center', lineJoin: 'round', lineWidth: 3, strokeStyle: themed('--ground'), fillStyle: themed('--text'),
  });
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  for (const stack of stacks) {
    const text = labelOf(stack, selected);
    const { width } = context.measureText(text);
    const { x } = stack;
    const isFree = (/** @type {number} */ at) => !taken.some((other) => Math.abs(other.y - at) < 13 && Math.abs(other.x - x) < (other.width + width) / 2 + 4);
    const y = [stack.y + stack.reach + 18, stack.y - stack.reach - 10].find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, width });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
