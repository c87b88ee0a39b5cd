// What the map draws under its entities, from the ground up.

import { clamp } from '../format.js';
import { colorName, themed } from '../palette.js';
import { camera, screenX, screenY } from './camera.js';

/** @import {Ground, Heat} from '../types.js' */

/**
 * An entity on the screen. Its target's place is NaN if it has none.
 * @typedef {{index: number, name: string, activity: number, x: number, y: number, toX: number, toY: number, faint: boolean, flapping: boolean}} Figure
 */

/** From a low score to a high one: lightness alone tells them apart. */
const heatColors = ['#440154', '#46327e', '#365c8d', '#277f8e', '#1fa187', '#4ac16d', '#a0da39', '#fde725'];

/**
 * @param {Ground} ground
 * @param {number} area
 */
export function areaColor(ground, area) {
  return ['--ground', '--wall'][area] ?? (/water|river|lake|sea/.test(ground.areas[area]) ? '--area-water' : `--area-${area % 3}`);
}

/** The ground with a pixel for each cell, made again only when it or the theme changes. */
const picture = { canvas: document.createElement('canvas'), ground: /** @type {Ground | null} */ (null), color: '' };

/** @param {Ground} ground */
function pictureOf(ground) {
  if (picture.ground === ground && picture.color === themed('--ground')) return picture.canvas;
  Object.assign(picture, { ground, color: themed('--ground') });
  const { width, height, runs } = ground;
  const context = /** @type {CanvasRenderingContext2D} */ (Object.assign(picture.canvas, { width, height }).getContext('2d'));
  for (let i = 0, cell = 0; i < runs.length; i += 2) {
    context.fillStyle = themed(areaColor(ground, runs[i]));
    for (const end = cell + runs[i + 1]; cell < end;) {
      const length = Math.min(end - cell, width - (cell % width));
      context.fillRect(cell % width, Math.floor(cell / width), length, 1);
      cell += length;
    }
  }
  return picture.canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Ground | null} ground
 */
export function drawGround(context, ground) {
  const { scale, width, height } = camera;
  const [left, top, across, down] = ground ? [screenX(-0.5), screenY(-0.5), ground.width * scale, ground.height * scale] : [0, 0, width, height];
  context.imageSmoothingEnabled = false;
  context.fillStyle = themed('--ground');
  if (ground) context.drawImage(pictureOf(ground), left, top, across, down);
  else context.fillRect(0, 0, width, height);
  context.strokeStyle = themed('--line');
  if (ground) context.strokeRect(left, top, across, down);
  if (ground && scale < 10) return;
  const gap = ground ? scale : scale * 10 ** Math.ceil(Math.log10(16 / scale));
  const [originX, originY] = ground ? [left, top] : [screenX(0), screenY(0)];
  const [fromX, fromY, toX, toY] = [Math.max(left, 0), Math.max(top, 0), Math.min(left + across, width), Math.min(top + down, height)];
  const first = (/** @type {number} */ origin, /** @type {number} */ from) => from + ((((origin - from) % gap) + gap) % gap);
  context.fillStyle = themed('--grid');
  for (let x = first(originX, fromX); x < toX; x += gap) context.fillRect(Math.round(x), fromY, 1, Math.max(toY - fromY, 0));
  for (let y = first(originY, fromY); y < toY; y += gap) context.fillRect(fromX, Math.round(y), Math.max(toX - fromX, 0), 1);
}

/**
 * The side of a query's cells in pixels: the least gap among its first items.
 * @param {Heat} heat
 */
export function heatSize({ cells }) {
  let gap = Infinity;
  for (let i = 3; i < Math.min(cells.length, 90); i += 3) gap = Math.min(gap, Math.hypot(cells[i] - cells[i - 3], cells[i + 1] - cells[i - 2]) || Infinity);
  return clamp(Math.min(gap, 4) * camera.scale * 0.62, 3, 40);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Heat} heat
 * @param {boolean} faded
 */
export function drawHeat(context, heat, faded) {
  const size = heatSize(heat);
  const vetoed = new Path2D();
  const arm = clamp(size / 8, 1, 3);
  context.globalAlpha = faded ? 0.2 : 0.6;
  heat.vetoes.forEach((veto, i) => {
    const [x, y] = [screenX(heat.cells[3 * i]), screenY(heat.cells[3 * i + 1])];
    if (veto < 0) {
      context.fillStyle = heatColors[Math.round(clamp(heat.cells[3 * i + 2]) * (heatColors.length - 1))];
      context.fillRect(x - size / 2, y - size / 2, size, size);
      return;
    }
    for (const lean of [arm, -arm]) {
      vetoed.moveTo(x - arm, y - lean);
      vetoed.lineTo(x + arm, y + lean);
    }
  });
  context.strokeStyle = themed('--idle');
  context.stroke(vetoed);
  context.globalAlpha = 1;
  if (heat.picked < 0 || faded) return;
  Object.assign(context, { strokeStyle: themed('--text'), lineWidth: 2 });
  context.strokeRect(screenX(heat.cells[3 * heat.picked]) - size / 2, screenY(heat.cells[3 * heat.picked + 1]) - size / 2, size, size);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure[]} figures
 * @param {Figure} [selected]
 */
export function drawTargets(context, figures, selected) {
  const aiming = figures.filter((figure) => !figure.faint && !Number.isNaN(figure.toX));
  context.globalAlpha = clamp(6 / Math.sqrt(aiming.length), 0.15, 0.55);
  context.lineWidth = 1;
  // A canvas draws many short paths much faster than one that crosses itself often.
  for (const figure of aiming) drawLine(context, figure);
  context.globalAlpha = 1;
  context.lineWidth = 2;
  if (selected && !Number.isNaN(selected.toX)) drawLine(context, selected);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 */
function drawLine(context, { x, y, toX, toY, activity }) {
  context.strokeStyle = themed(colorName(activity));
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(toX, toY);
  context.stroke();
}
