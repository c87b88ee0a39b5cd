// What heads a panel about an agent: who it is, and which definitions it runs on.

import { h } from '../dom.js';
import { state, watched } from '../state.js';

/** @import {Explained} from '../types.js' */

/** @param {string | undefined} ai */
const archetypeOf = (ai) => state.project?.archetypes.find(({ name }) => name === ai);

/**
 * Words where an archetype has a decision from, or gives nothing for an AI that uses no other.
 * @param {string | undefined} ai
 * @param {string} path
 */
export function originOf(ai, path) {
  const origin = archetypeOf(ai)?.decisions.find((one) => one.path === path);
  if (!origin) return '';
  if (origin.from === ai) return `added by ${ai}`;
  return `from ${origin.from}${origin.changed_by ? `, changed by ${origin.changed_by.join(', then ')}` : ''}`;
}

function inForce() {
  const { variants = [], changes = [] } = state.project ?? {};
  return variants.length + changes.length > 0 && h('p.in-force', {}, 'In force:',
    variants.map((name) => h('span.tag', { title: 'A variant' }, name)), changes.map((text) => h('code', { title: text }, text)));
}

/** @param {Explained} explained */
export function heading(explained) {
  const uses = archetypeOf(explained.ai)?.uses.join(', which uses ');
  return h('div', {},
    h('header.subject', {},
      h('h2', { id: 'subject' }, explained.agent),
      h('span.tag', {}, explained.ai),
      uses && h('span.note.uses', { title: `${explained.ai} uses ${uses}` }, `uses ${uses}`),
      watched()?.gone && h('span.pill.bad', {}, 'gone')),
    inForce());
}
