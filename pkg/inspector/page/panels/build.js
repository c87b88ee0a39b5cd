// The Build panel: the outline of one definition, and the form of the thing that is selected in it.

import { byId, h, valueOf } from '../dom.js';
import { messageOf } from '../link.js';
import { editAndSelect, loadOutline, selectThing, shown } from '../outline.js';
import { canWrite, refresh, state, tell } from '../state.js';
import { empty, icon, iconButton } from '../widgets.js';
import { work } from '../work.js';
import { addAnyDefinition, addDefinition, addTo, moveElsewhere, rename, wrap } from './adding.js';
import { form } from './form.js';

/** @import {Child} from '../dom.js' */
/** @import {Edit, Outline, Row} from '../work-types.js' */

/** An outline with more rows than this starts folded. */
const mostUnfolded = 80;

/** @type {Map<string, boolean>} */
const unfolded = new Map();
/** @type {Row | null} */
let dragged = null;
let scrolledTo = '';

const outline = () => /** @type {Outline} */ (shown.outline);

/** @param {Row} row */
const ownerOf = (row) => outline().rows.find(({ slots }) => slots.some(({ address }) => address === row.in));

/** @param {Row} row */
const slotOf = (row) => ownerOf(row)?.slots.find(({ address }) => address === row.in);

/** @param {Row} row */
const siblingsOf = (row) => outline().rows.filter((other) => other.in === row.in);

/** @param {Row} row */
const isListed = (row) => Boolean(row.in) && !slotOf(row)?.single && !slotOf(row)?.by_name;

/**
 * @param {Edit} request
 * @param {string} [otherwise]
 */
const act = (request, otherwise = '') => editAndSelect(request, otherwise).catch((error) => tell(messageOf(error), true));

/**
 * @param {Row} row
 * @param {number} way
 */
function shift(row, way) {
  const siblings = siblingsOf(row);
  const at = siblings.indexOf(row) + way;
  if (isListed(row) && siblings[at]) act({ op: 'move', address: row.address, to: row.in, before: siblings[way > 0 ? at + 1 : at]?.address });
}

/** @param {Row} row */
const remove = (row) => act({ op: 'remove', address: row.address }, ownerOf(row)?.address ?? 'ais');

/**
 * The move that a drop on a row makes: before it or after it, or into it if the drop is on its middle or it is no peer.
 * @param {Row} row
 * @param {DragEvent} event
 * @returns {Edit | undefined}
 */
function dropOn(row, event) {
  const from = dragged;
  if (!from || from.address === row.address) return undefined;
  const { top, height } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  const down = (event.clientY - top) / height;
  const inside = row.slots.find(({ holds, label, single }) => holds === from.kind && !single && (row.kind !== 'node' || !label));
  const isPeer = row.kind === from.kind && isListed(row);
  if (inside && (!isPeer || Math.abs(down - 0.5) < 0.25)) return { op: 'move', address: from.address, to: inside.address };
  const siblings = siblingsOf(row);
  return isPeer ? { op: 'move', address: from.address, to: row.in, before: siblings[siblings.indexOf(row) + (down > 0.5 ? 1 : 0)]?.address } : undefined;
}

/** @param {Row} row */
function isUnfolded(row) {
  const { rows, selected } = outline();
  return unfolded.get(row.address) ?? (row.depth === 0 || rows.length <= mostUnfolded || selected.startsWith(row.address));
}

/**
 * @param {Row} row
 * @param {boolean} open
 */
function fold(row, open) {
  unfolded.set(row.address, open);
  refresh();
}

function visibleRows() {
  let hiddenBelow = Infinity;
  return outline().rows.filter((row) => {
    if (row.depth > hiddenBelow) return false;
    hiddenBelow = isUnfolded(row) ? Infinity : row.depth;
    return true;
  });
}

/**
 * @param {Row} row
 * @param {KeyboardEvent} event
 */
function press(row, event) {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const rows = visibleRows();
  if (way && event.altKey && canWrite()) shift(row, way);
  else if (way) selectThing((rows[rows.indexOf(row) + way] ?? row).address);
  else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') fold(row, event.key === 'ArrowRight');
  else if (event.key === 'Delete' && canWrite()) remove(row);
  else return;
  event.preventDefault();
}

/**
 * @param {Row} row
 * @param {string} caption what to say above it
 * @param {Set<string | undefined>} filled the slots that hold something
 */
function line(row, caption, filled) {
  const isSelected = row.address === outline().selected;
  const holdsAny = row.slots.some(({ address }) => filled.has(address));
  const style = { '--depth': String(row.depth) };
  const ondrop = (/** @type {DragEvent} */ event) => {
    const move = dropOn(row, event);
    event.preventDefault();
    if (move) act(move);
  };
  return [
    caption && h('li.slot', { key: `in ${row.in}`, role: 'none', style }, caption),
    h('li.thing', {
      key: row.address, id: isSelected && 'thing', role: 'treeitem', style, class: row.disabled && 'disabled', 'data-address': row.address, title: row.detail,
      'aria-selected': String(isSelected), 'aria-level': row.depth + 1, 'aria-expanded': holdsAny && String(isUnfolded(row)),
      draggable: String(canWrite() && Boolean(row.in)), onclick: () => selectThing(row.address), ondrop,
      ondragstart: (/** @type {DragEvent} */ event) => {
        event.dataTransfer?.setData('text/plain', row.address);
        dragged = row;
      },
      ondragend: () => (dragged = null),
      ondragover: (/** @type {DragEvent} */ event) => dropOn(row, event) && event.preventDefault(),
    },
    h('span.fold', { onclick: () => fold(row, !isUnfolded(row)) }, holdsAny && icon('chevron')),
    row.name && h('b', {}, row.name), (row.type || !row.name) && h('span.kind', { class: row.type && 'type' }, row.type || (row.detail ? '' : row.kind)),
    row.uses && h('span.tag', {}, row.uses === row.name ? 'reused' : `uses ${row.uses}`), h('span.detail', {}, row.detail)),
  ];
}

/** @param {Row} selected */
function tree(selected) {
  const rows = visibleRows();
  const captions = new Map(rows.flatMap(({ slots }) => slots.map(({ address, label }) => [address, label])));
  const filled = new Set(outline().rows.map((row) => row.in));
  /** @type {Row[]} The last row at each depth. */
  const last = [];
  if (scrolledTo !== selected.address) requestAnimationFrame(() => byId('thing')?.scrollIntoView({ block: 'nearest' }));
  scrolledTo = selected.address;
  return h('ul.outline', { role: 'tree', tabindex: 0, 'aria-label': 'Outline', 'aria-activedescendant': 'thing', onkeydown: (/** @type {KeyboardEvent} */ event) => press(selected, event) },
    rows.flatMap((row) => {
      const above = last[row.depth];
      last[row.depth] = row;
      return line(row, (above?.in !== row.in && captions.get(row.in ?? '')) || '', filled);
    }));
}

function picker() {
  const { sections, rows } = outline();
  const variants = state.tuning?.variants ?? [];
  const onchange = (/** @type {Event} */ event) => selectThing(valueOf(event));
  return h('header.picker', {},
    h('select', { id: 'definition', 'aria-label': 'Definition', value: rows[0]?.address, onchange },
      sections.filter(({ definitions }) => definitions.length).map(({ name, definitions }) =>
        h('optgroup', { label: name }, definitions.map((address) => h('option', { value: address }, address))))),
    canWrite() && variants.length > 0 && h('select', { id: 'variant', 'aria-label': 'Where edits go', value: work.variant, onchange: (/** @type {Event} */ event) => (work.variant = valueOf(event)) },
      h('option', { value: '' }, 'Edit where it is written'), variants.map((name) => h('option', { value: name }, `Edit only in ${name}`))),
    canWrite() && h('button', { id: 'add-key', onclick: () => addDefinition('keys') }, '+ key'),
    canWrite() && h('button', { id: 'add-definition', onclick: () => addAnyDefinition(sections.filter((s) => s.by_name).map(({ name }) => name)) }, '+ definition'));
}

/** @param {Row} row */
function actions(row) {
  const [slot, siblings, listed] = [slotOf(row), siblingsOf(row), isListed(row)];
  const at = siblings.indexOf(row);
  const isEntry = slot?.by_name || (row.depth === 0 && row.address.includes('/'));
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) => h('button', { 'data-action': label, onclick }, label);
  const enabled = `${row.address}.enabled`;
  return [
    h('div.actions', {},
      listed && iconButton('chevron', 'Move up (Alt-↑)', { id: 'move-up', disabled: at === 0, onclick: () => shift(row, -1) }),
      listed && iconButton('chevron', 'Move down (Alt-↓)', { id: 'move-down', disabled: at === siblings.length - 1, onclick: () => shift(row, 1) }),
      slot && !slot.by_name && button('Move', () => moveElsewhere(row)),
      row.kind === 'node' && button('Wrap', () => wrap(row)),
      slot?.single && button('Replace', () => addTo(slot)),
      isEntry && button('Rename', () => rename(row)),
      (listed || isEntry) && button('Duplicate', () => act({ op: 'duplicate', address: row.address })),
      row.can_disable && button(row.disabled ? 'Enable' : 'Disable', () => act(row.disabled ? { op: 'remove', address: enabled } : { op: 'set', address: enabled, value: false }, row.address)),
      (slot || isEntry) && button('Delete', () => remove(row))),
    h('div.chips.adds', {},
      row.slots.filter((one) => !one.single || !outline().rows.some((other) => other.in === one.address)).map((one) =>
        h('button', { 'data-add': one.label || one.holds, class: !one.label && 'main', onclick: () => addTo(one) }, `+ ${one.label || `${one.holds} inside`}`)),
      listed && slot && h('button.main', { 'data-add': 'after', onclick: () => addTo(slot, siblings[at + 1]?.address) }, `+ ${row.kind} after`)),
  ];
}

/** @returns {Child[]} */
export function build() {
  if (state.tuning) loadOutline();
  if (!shown.outline) return [shown.failure && empty('Nothing to build on', shown.failure)];
  const { rows, selected, fields } = outline();
  const row = rows.find(({ address }) => address === selected);
  return [
    picker(),
    row && tree(row),
    row && h('section.form', { 'aria-label': 'The selected thing' },
      h('p.caption', {}, h('span', { id: 'address', title: row.address }, h('b', {}, row.type || row.kind), ' ', h('code', {}, row.address))),
      ...(canWrite() ? actions(row) : []),
      form(row, fields)),
  ];
}
