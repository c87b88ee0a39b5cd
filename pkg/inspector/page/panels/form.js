// The form of the selected thing. Its fields come from the game, which reads them from the schema and the host file.

import { h } from '../dom.js';
import { messageOf } from '../link.js';
import { canWrite, refresh } from '../state.js';
import { icon } from '../widgets.js';
import { editAndSelect } from '../outline.js';
import { addEntry } from './adding.js';
import { box } from './box.js';

/** @import {Sketch} from '../dom.js' */
/** @import {Edit, Field, Row} from '../work-types.js' */

/** @type {Map<string, {text: string, mistake?: string, sent?: boolean}>} What is typed and not yet taken, by address. */
const drafts = new Map();
/** @type {Map<string, boolean>} The groups that have been opened or closed. */
const opened = new Map();

/**
 * @param {Row} row
 * @param {Field} field
 * @param {string} text
 * @returns {Edit}
 */
function editOf(row, field, text) {
  if (text.trim() === '') return { op: 'remove', address: field.address };
  if (field.written && field.address === `${row.address}.name`) return { op: 'rename', address: row.address, name: text.trim() };
  return { op: 'set', address: field.address, value: text };
}

/**
 * @param {Row} row
 * @param {Field} field
 */
async function finish(row, field) {
  const draft = drafts.get(field.address);
  if (!draft || draft.sent) return;
  draft.sent = true;
  try {
    if (draft.text !== field.value && (field.written || draft.text.trim())) await editAndSelect(editOf(row, field, draft.text), row.address);
    if (drafts.get(field.address) === draft) drafts.delete(field.address);
  } catch (error) {
    Object.assign(draft, { mistake: messageOf(error), sent: false });
  }
  refresh();
}

/**
 * @param {Row} row
 * @param {Field} field
 * @returns {Sketch}
 */
function part(row, field) {
  const { address, fields = [] } = field;
  if (field.kind === 'group') {
    const isOpen = opened.get(address) ?? field.written ?? false;
    const onclick = () => {
      opened.set(address, !isOpen);
      refresh();
    };
    return h('div.group', { key: address, 'data-group': field.name, class: field.written && 'written' },
      h('button', { 'aria-expanded': String(isOpen), title: field.help, onclick }, icon('chevron'), field.name),
      isOpen && h('div', {}, fields.map((inner) => part(row, inner)),
        field.open && canWrite() && h('button.link', { onclick: () => addEntry(field, row.address) }, '+ entry')));
  }
  const draft = drafts.get(address);
  return box({
    id: `field-${address}`, field, text: draft?.text ?? field.value, mistake: draft?.mistake,
    editWith: (text) => editOf(row, field, text),
    typed: (text) => drafts.set(address, { text }),
    checked: (mistake) => Object.assign(drafts.get(address) ?? {}, { mistake }),
    finished: () => finish(row, field),
    dropped: () => drafts.delete(address),
  });
}

/**
 * @param {Row} row
 * @param {Field[]} fields
 */
export const form = (row, fields) => h('div.boxes', { key: row.address }, fields.map((field) => part(row, field)));
