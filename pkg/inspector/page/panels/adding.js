// The dialogs that add a thing from a palette, name one, or move one.

import { openDialog, redraw } from '../dialog.js';
import { h, valueOf } from '../dom.js';
import { messageOf, post } from '../link.js';
import { editAndSelect } from '../outline.js';
import { tell } from '../state.js';
import { closeDialog, prose } from '../widgets.js';
import { box } from './box.js';

/** @import {Choice, Edit, Field, Row, Slot} from '../work-types.js' */

const mostListed = 200;

/**
 * @param {string} name
 * @returns {Field}
 */
const plainField = (name, value = '') => ({ name, address: '', path: [], kind: 'text', value, required: true });

/**
 * Asks for some fields, and makes the edit that they come to. A mistake keeps the dialog open.
 * @param {{title: string, help?: string, button: string, fields: Field[], editOf: (answers: string[]) => Edit, otherwise?: string}} about
 */
function fillIn({ title, help, button, fields, editOf, otherwise = '' }) {
  const answers = fields.map((field) => field.value);
  let [mistake, busy] = ['', false];
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    const missing = fields.find((field, i) => field.required && !answers[i].trim());
    [mistake, busy] = [missing ? `It needs \`${missing.name}\`.` : '', true];
    try {
      if (!missing && await editAndSelect(editOf(answers), otherwise)) closeDialog();
    } catch (error) {
      mistake = messageOf(error);
    }
    busy = false;
    redraw();
  };
  openDialog(title, () => [h('form.boxes', { onsubmit },
    help && h('p.note', {}, prose(help)),
    fields.map((field, i) => box({
      id: `ask-${i}`, field, text: answers[i], editWith: (text) => editOf(answers.with(i, text)), typed: (text) => (answers[i] = text),
    })),
    mistake && h('p.callout.bad', { role: 'alert' }, h('span', {}, prose(mistake))),
    h('footer', {}, h('button', { type: 'button', onclick: closeDialog }, 'Cancel'), h('button.primary', { id: 'confirm' }, button)))]);
  /** @type {HTMLInputElement | null} */ (document.querySelector('dialog input'))?.select();
}

/**
 * Lets the user pick one of many things, by typing part of its name.
 * @template {{group: string, label: string, help?: string}} T
 * @param {string} title
 * @param {T[]} all
 * @param {(one: T) => void} take
 */
function pick(title, all, take) {
  let search = '';
  const fitting = () => all.filter(({ label }) => label.toLowerCase().includes(search)).sort((a, b) => Number(b.label === search) - Number(a.label === search));
  const oninput = (/** @type {Event} */ event) => {
    search = valueOf(event).trim().toLowerCase();
    redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' || fitting().length === 0) return;
    event.preventDefault();
    take(fitting()[0]);
  };
  openDialog(title, () => [
    h('input', { id: 'palette-search', type: 'search', placeholder: 'Search', 'aria-label': 'Search', autocomplete: 'off', oninput, onkeydown }),
    h('div.palette', {}, [...Map.groupBy(fitting().slice(0, mostListed), ({ group }) => group)].map(([group, some]) => h('section', { key: group },
      h('h3', {}, group),
      h('div.chips', {}, some.map((one) => h('button', { 'data-choice': one.label, title: one.help, onclick: () => take(one) }, one.label)))))),
    h('footer', {}, h('button', { onclick: closeDialog }, 'Cancel')),
  ], { wide: true });
}

/**
 * Gives a value with another put at the end of a path. A bare name becomes a mapping.
 * @param {unknown} value
 * @param {string[]} path
 * @param {unknown} inner
 * @returns {unknown}
 */
function withAt(value, [first, ...rest], inner) {
  if (first === undefined) return inner;
  const fields = typeof value === 'object' && value ? value : {};
  return { ...fields, [first]: withAt(Object.hasOwn(fields, first) ? Reflect.get(fields, first) : null, rest, inner) };
}

/**
 * @param {Edit} request all of the edit but its value
 * @param {Choice} choice
 * @param {boolean} [byName]
 */
function begin(request, choice, byName) {
  /** @type {Field[]} A key is asked for by its name and its value. */
  const asks = (choice.asks ?? []).flatMap((ask) => (ask.kind === 'key' ? [{ ...ask, kind: 'text' }, { ...ask, kind: 'code', name: 'value' }] : [ask]));
  const fields = byName ? [plainField('name'), ...asks] : asks;
  const editOf = (/** @type {string[]} */ answers) => {
    let { value } = choice;
    fields.forEach(({ path }, i) => {
      const isKey = fields[i + 1]?.path === path;
      const under = fields[i - 1]?.path === path ? [answers[i - 1].trim()] : [];
      if (path.length > 0 && answers[i].trim() && !isKey) value = withAt(value, [...path, ...under], answers[i]);
    });
    return { ...request, value, name: byName ? answers[0].trim() : '' };
  };
  if (fields.length > 0) {
    fillIn({ title: `Add: ${choice.label}`, help: choice.help, button: 'Add', fields, editOf });
    return;
  }
  closeDialog();
  editAndSelect(editOf([]), '').catch((error) => tell(messageOf(error), true));
}

/**
 * @param {string} title
 * @param {Edit} request
 * @param {boolean} [byName]
 */
async function offer(title, request, byName) {
  try {
    /** @type {Choice[]} */
    const all = await post('palette', { address: request.address });
    const choices = all.filter(({ wraps }) => wraps || request.op !== 'wrap');
    if (choices.length === 1) begin(request, choices[0], byName);
    else pick(title, choices, (choice) => begin(request, choice, byName));
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/**
 * @param {Slot} slot
 * @param {string} [before] the item that is to follow
 */
export function addTo({ address, holds, single, by_name: byName }, before) {
  return offer(`${single ? 'Choose' : 'Add'}: ${holds}`, { op: single ? 'set' : 'add', address, before }, byName);
}

/** @param {Row} row */
export const wrap = ({ address }) => offer('Wrap this node in', { op: 'wrap', address });

/** @param {string} section */
export const addDefinition = (section) => addTo({ address: section, label: section, holds: section, by_name: true });

/** @param {string[]} sections */
export function addAnyDefinition(sections) {
  pick('Add a definition', sections.map((label) => ({ group: 'Under', label })), ({ label }) => addDefinition(label));
}

/**
 * @param {Field} group
 * @param {string} owner
 */
export function addEntry(group, owner) {
  fillIn({
    title: `Add to ${group.name}`, help: group.help, button: 'Add', otherwise: owner, fields: [plainField('name'), { ...plainField('value'), kind: 'code' }],
    editOf: ([name, value]) => ({ op: 'add', address: group.address, name: name.trim(), value }),
  });
}

/** @param {Row} row */
export function rename(row) {
  fillIn({
    title: `Rename ${row.name}`, help: 'Every use of it changes too.', button: 'Rename', fields: [plainField('name', row.name)],
    editOf: ([name]) => ({ op: 'rename', address: row.address, name: name.trim() }),
  });
}

/** @param {Row} row */
export async function moveElsewhere(row) {
  const fail = (/** @type {unknown} */ error) => tell(messageOf(error), true);
  /** @type {Slot[]} */
  const slots = await post('destinations', { holds: row.kind }).catch(fail) ?? [];
  const others = slots.filter(({ address }) => address !== row.in && !address.startsWith(`${row.address}.`) && !address.startsWith(`${row.address}/`));
  pick(`Move this ${row.kind} to`, others.map(({ address }) => ({ group: address.split(/[/.]/, 2).join('/'), label: address })), ({ label }) => {
    closeDialog();
    editAndSelect({ op: 'move', address: row.address, to: label }, row.address).catch(fail);
  });
}
