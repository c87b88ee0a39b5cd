// The Data panel: the selected entity's keys and the globals, to read and to edit.

import { editable, h, valueOf } from '../dom.js';
import { messageOf, post } from '../link.js';
import { canWrite, refresh, state, watched } from '../state.js';
import { needsWrites, prose } from '../widgets.js';
import { claimList } from './claims.js';
import { heldRows, tableList } from './tables.js';

/** @import {Child} from '../dom.js' */
/** @import {Key} from '../types.js' */

/** @type {{agent: number, key: string, text: string} | null} Why the last edit was refused. */
let refusal = null;

/**
 * @param {string} key
 * @param {string} text
 */
async function write(key, text) {
  const agent = state.selected;
  refusal = await post('key', { agent, key, text }).then(() => null, (error) => ({ agent, key, text: messageOf(error) }));
  // The control must show what the key holds, which need not be what was typed. Only a mistake stays, to be mended.
  const box = document.getElementById(`key-${key}`);
  const held = state.frame?.keys.find(({ name }) => name === key);
  const isTyping = box instanceof HTMLInputElement && (box.type === 'checkbox' || refusal || box.dataset.finished === undefined);
  if (box && held && !isTyping && agent === state.selected) Reflect.set(box, 'value', shownValue(held));
  refresh();
}

/** @param {string} digits */
const shorten = (digits) => String(Number(Number(digits) < 1 ? Number(digits).toPrecision(3) : Number(digits).toFixed(3)));

/** @param {Key} key */
const shownValue = ({ type, value }) => (['string', 'entity', 'row', 'enum'].includes(type.of ?? type.kind) ? value : value.replace(/\d+\.\d{4,}/g, shorten));

/** @param {string} name */
const refusalOf = (name) => (refusal?.key === name && refusal.agent === state.selected ? refusal.text : '');

/** @param {Key} key */
function control(key) {
  const { name, type, value, fixed } = key;
  const common = { id: `key-${name}`, disabled: Boolean(fixed) || !canWrite(), title: fixed ? `Read-only: ${fixed}` : !canWrite() && needsWrites };
  if (type.kind === 'bool' || type.kind === 'trigger') {
    const onchange = () => write(name, String(value !== 'true'));
    return h('span.flag', {}, h('input', { ...common, type: 'checkbox', checked: value === 'true', onchange }), value);
  }
  if (type.values && type.kind !== 'list') {
    return h('select', { ...common, value, onchange: (/** @type {Event} */ event) => write(name, valueOf(event)) },
      [...new Set([...type.values, value, ...(type.kind === 'row' ? ['nil'] : [])])].map((option) => h('option', { value: option }, option)));
  }
  return h('input', { ...common, type: 'text', value: shownValue(key), class: value === 'nil' && 'nil', 'aria-invalid': refusalOf(name) !== '' && 'true', ...editable((text) => write(name, text)) });
}

/** @param {Key} key */
function row(key) {
  const { name, type, description } = key;
  return h('div.field', { key: `${state.selected} ${name}` },
    h('label', { for: `key-${name}`, title: description }, h('span.name', {}, name), h('span.type', {}, type.of ? `list of ${type.of}` : type.kind)),
    control(key),
    refusalOf(name) !== '' && h('p.error', { role: 'alert' }, prose(refusalOf(name).replace(/[^?]$/, '$&.')), ` It is still ${shownValue(key)}.`),
    heldRows(key));
}

/** @returns {Child[]} */
export function data() {
  const keys = state.frame?.keys ?? [];
  const [own, globals] = [watched() ? keys.filter((key) => !key.global) : [], keys.filter((key) => key.global)];
  return [
    h('header.subject', {},
      h('h2', { id: 'subject' }, state.selectedName), watched()?.gone && h('span.pill.bad', {}, 'gone'), h('span.grow')),
    own.length > 0 && h('section.card.fields', {}, own.map(row)),
    globals.length > 0 && h('h3', {}, 'Globals'),
    globals.length > 0 && h('section.card.fields', {}, globals.map(row)),
    canWrite() && !state.past && h('p.note', {}, 'Type a value, an entity’s name or an expression such as ', h('code', {}, 'position + vec(1, 0)'), ', and press Enter.'),
    claimList(),
    tableList(),
  ];
}
