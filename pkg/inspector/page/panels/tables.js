// The project's tables, and the rows of them that a key holds.

import { h } from '../dom.js';
import { count } from '../format.js';
import { refresh, state } from '../state.js';

/** @import {Key, Table} from '../types.js' */

/** @type {Set<string>} */
const opened = new Set();

/**
 * @param {Table} table
 * @param {string[][]} rows
 */
const grid = (table, rows) => h('div.grid', {}, h('table', {},
  h('tr', {}, [table.name, ...table.columns].map((title) => h('th', {}, title))),
  rows.map((row) => h('tr', {}, row.map((cell) => h('td', {}, cell))))));

/**
 * The cells of the row, or of the list of rows, that a key holds.
 * @param {Key} key
 */
export function heldRows({ type, value }) {
  const table = state.project?.tables.find(({ name }) => name === type.table);
  const names = type.kind === 'list' ? value.slice(1, -1).split(', ') : [value];
  const rows = table?.rows.filter(([name]) => names.includes(name)) ?? [];
  return table && rows.length > 0 && grid(table, rows);
}

/** @param {Table} table */
function folded(table) {
  const open = opened.has(table.name);
  const onclick = () => {
    if (!opened.delete(table.name)) opened.add(table.name);
    refresh();
  };
  return h('div.card.table', { key: table.name, 'data-table': table.name },
    h('button.link', { 'aria-expanded': String(open), onclick }, `${table.name}: ${count(table.count, 'row')}`),
    open && grid(table, table.rows),
    open && table.count > table.rows.length && h('p.note', {}, `These are the first ${table.rows.length}.`));
}

export function tableList() {
  const tables = state.project?.tables ?? [];
  return tables.length > 0 && h('section', {}, h('h3', {}, 'Tables'), tables.map(folded));
}
