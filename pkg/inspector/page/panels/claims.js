// Who holds what, in words and on the map.

import { h } from '../dom.js';
import { count } from '../format.js';
import { themed } from '../palette.js';
import { state } from '../state.js';
import { camera, screenX, screenY } from './camera.js';

/** @import {Claim} from '../types.js' */
/** @import {Figure} from './layers.js' */

const listedThings = 40;

const all = () => state.frame?.claims ?? [];

/** @param {number} serial */
const nameOf = (serial) => state.roster.find((member) => member.serial === serial)?.name ?? 'an agent that is gone';

/** @param {number} serial */
export const claimsOf = (serial) => all().filter((claim) => claim.holder === serial && serial !== 0);

/** @param {Claim} claim */
export const thingOf = (claim) => (claim.entity ? nameOf(claim.entity) : claim.on ?? '');

/** @param {Claim} claim */
const holderOf = (claim) => nameOf(claim.holder) + (claim.lingers ? ' (lingering)' : '');

/**
 * What the map says of an entity's part in claims.
 * @param {number} serial
 */
export function claimWords(serial) {
  const onIt = Map.groupBy(all().filter((claim) => claim.entity === serial), (claim) => claim.name);
  return [
    ...claimsOf(serial).map((claim) => `holds ${claim.name}`),
    ...[...onIt].map(([name, held]) => `${name} held by ${held.length > 3 ? count(held.length, 'agent') : held.map(holderOf).join(', ')}`),
  ];
}

/** Each claimed thing with its holders, by seniority. Those of the selected entity come first. */
export function claimList() {
  const isOwn = (/** @type {Claim[]} */ held) => held.some((claim) => [claim.holder, claim.entity].includes(state.selected));
  const things = [...Map.groupBy(all(), (claim) => JSON.stringify([claim.name, claim.entity, claim.on])).values()]
    .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  return things.length > 0 && h('section', { id: 'claims' },
    h('h3', {}, 'Claims'),
    h('div.card.grid', {}, h('table', {},
      h('tr', {}, ['claim', 'on', 'held by'].map((title) => h('th', {}, title))),
      things.slice(0, listedThings).map((held) => h('tr', { class: isOwn(held) && 'own' },
        h('td', {}, held[0].name), h('td', {}, thingOf(held[0])),
        h('td', {}, held.slice(0, listedThings).map(holderOf).join(', '), held.length > listedThings && `, of ${held.length}`))))),
    things.length > listedThings && h('p.note', {}, `And ${count(things.length - listedThings, 'more thing')}. Select an entity to see its own.`));
}

/**
 * Draws a dashed ring around each claimed entity and place, and a dashed line to it from each holder.
 * @param {CanvasRenderingContext2D} context
 * @param {Figure[]} figures
 */
export function drawClaims(context, figures) {
  if (all().length === 0) return;
  const bySerial = new Map(figures.map((figure) => [state.roster[figure.index].serial, figure]));
  context.save();
  context.setLineDash([3, 3]);
  context.strokeStyle = themed('--text');
  for (const { holder, entity = 0, at, radius = 0, lingers } of all()) {
    const from = bySerial.get(holder);
    const to = at ? { x: screenX(at[0] ?? NaN), y: screenY(at[1] ?? NaN) } : bySerial.get(entity);
    if (!to || from?.faint) continue;
    const isOwn = [holder, entity].includes(state.selected);
    Object.assign(context, { globalAlpha: lingers ? 0.25 : isOwn ? 0.9 : 0.45, lineWidth: isOwn ? 1.5 : 1 });
    context.beginPath();
    context.arc(to.x, to.y, Math.min(Math.max(radius * camera.scale, at ? 6 : 17), 4000), 0, 2 * Math.PI);
    if (from) {
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
    }
    context.stroke();
  }
  context.restore();
}
