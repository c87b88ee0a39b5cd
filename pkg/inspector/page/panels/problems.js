// The Problems panel: the last reload's diagnostics, and the warnings that unsaved work brings or that come while running.

import { h } from '../dom.js';
import { count } from '../format.js';
import { state } from '../state.js';
import { empty, icon, prose } from '../widgets.js';

/** @import {Child} from '../dom.js' */
/** @import {Diagnostic} from '../types.js' */

const mostShown = 100;
/** How many characters of a long line are shown on each side of the fault. */
const around = 120;

const ofWork = () => state.tuning?.warnings ?? [];

export function problemCount() {
  const { refused, diagnostics, running } = state.problems;
  const total = diagnostics.length + running.length + ofWork().length;
  return total > 0 && h('span.count', { class: refused ? 'bad' : 'warn' }, total);
}

/** @param {Diagnostic} diagnostic */
function sourceLine({ source, line, column, length }) {
  if (!source) return null;
  const characters = [...source];
  const from = Math.max(column - 1, 0);
  const to = from + (length || 1);
  const piece = (/** @type {number} */ start, /** @type {number} */ end) => characters.slice(Math.max(start, 0), end).join('');
  return h('pre', {}, h('span.when', {}, line), h('span', {}, piece(from - around, from).trimStart(), h('mark', {}, piece(from, to) || ' '), piece(to, to + around)));
}

/** @param {Diagnostic} diagnostic */
function problem(diagnostic) {
  const { severity, code, file, line, column, message, hint } = diagnostic;
  return h('li.card.problem', { class: severity },
    h('p.message', {}, h('span.pill', { class: severity === 'error' ? 'bad' : 'warn' }, severity), h('b', {}, prose(message))),
    h('p.where', {}, h('span', {}, line ? `${file}:${line}:${column}` : file), h('span.tag', {}, code)),
    sourceLine(diagnostic),
    hint && h('p.hint', {}, prose(hint)));
}

/** @param {Diagnostic[]} all */
function list(all) {
  const sorted = [...all.filter((d) => d.severity === 'error'), ...all.filter((d) => d.severity !== 'error')];
  return h('ul', {}, sorted.slice(0, mostShown).map(problem), all.length > mostShown && h('li.note', {}, `And ${count(all.length - mostShown, 'more', 'more')}.`));
}

/** @returns {Child[]} */
export function problems() {
  const { refused, diagnostics, running } = state.problems;
  if (diagnostics.length + running.length + ofWork().length === 0) return [empty('No problems', 'Mistakes in a saved file appear here, and the game plays on without them.')];
  return [
    refused && h('p.callout.bad', {}, icon('warning'), h('span', {}, h('b', {}, 'The last save was refused. '), 'The last good definitions play on.')),
    list(diagnostics),
    ofWork().length > 0 && h('h3', {}, 'From unsaved work'),
    list(ofWork()),
    running.length > 0 && h('h3', {}, 'While running'),
    list(running),
  ];
}
