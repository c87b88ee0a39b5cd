// The Why panel: how each bucket and candidate scored, and what vetoed.

import { findEntry, findGroup, nodesUnder } from '../catalog.js';
import { h } from '../dom.js';
import { chosenWith, count, number, place, score, sentence, target } from '../format.js';
import { activityOf, colorName, mark } from '../palette.js';
import { curve, input } from '../plot.js';
import { change, refresh, state, watched } from '../state.js';
import { bar, breakToggle, empty, icon, prose, withoutAgent } from '../widgets.js';
import { showInTune } from './tune.js';

/** @import {Child} from '../dom.js' */
/** @import {Bucket, Candidate, Consideration, Explained, Rating, Think, TreeNode} from '../types.js' */

const box = { left: 4, top: 4, width: 76, height: 36 };

/** @type {Map<string, boolean>} The rows that the user has opened or closed. The chosen one is open otherwise. */
const opened = new Map();
/** @type {Map<string, string>} The target that the user wants to see of a decision. */
const pinned = new Map();

/**
 * @param {Consideration} result
 * @param {number} group
 */
function scored(result, group) {
  const at = findEntry(result);
  const entry = state.tuning?.entries[at];
  const samples = entry && state.tuning?.shapes[entry.shape]?.samples;
  return h('li.scored', { class: result.vetoed && 'vetoed' },
    h('button.plot', { title: `Tune this curve (${place(result)})`, 'aria-label': `Tune ${result.name}`, disabled: !samples, onclick: () => showInTune(group, at) },
      h('svg', { viewBox: '0 0 84 44' }, samples && curve(box, samples, entry.invert), input(box, result, 3.5))),
    h('div.what', {},
      h('span.name', { title: result.name }, result.name, result.latched && h('span.tag', {}, 'latched')),
      entry && entry.input !== result.name && h('span.detail', { title: entry.input }, h('code', {}, entry.input)),
      h('span.detail', {}, h('b.given', {}, number(result.input)), result.range && ` in ${result.range.map(number).join(' … ')}`),
      result.detail && h('span.detail', {}, result.detail)),
    h('span.figure', {}, result.vetoed ? 'veto' : score(result.score)));
}

/** @param {Consideration} result */
function unscored(result) {
  const applies = result.score > 0;
  const [sign, word] = result.vetoed ? ['failure', 'veto']
    : result.kind === 'modifier' ? [applies ? 'success' : 'aborted', applies ? `= ${number(result.input)}` : 'not now']
      : result.kind === 'setter' ? ['set', ''] : ['success', 'holds'];
  return h('li', { class: result.vetoed && 'vetoed' },
    h('span.sign', { class: sign }, icon(sign)),
    h('div.what', { title: place(result) },
      h('span.name', {}, result.name, result.latched && h('span.tag', {}, 'latched')), result.detail && h('span.detail', { title: result.detail }, result.detail)),
    h('span.figure.word', {}, word));
}

/**
 * @param {Rating} rating
 * @param {number} group
 */
function breakdown(rating, group) {
  const results = rating.considerations ?? [];
  return [
    results.length > 0 && h('ul.considerations', {}, results.map((result) => ('input' in result && result.kind === 'scored' ? scored(result, group) : unscored(result)))),
    h('p.sum', {},
      rating.vetoed_by ? h('span', {}, prose(rating.reason && !results.some(({ vetoed }) => vetoed) ? `Vetoed: ${rating.reason}` : `Vetoed by ${rating.vetoed_by}`))
        : h('span', {}, `score ${score(rating.score)} × weight ${number(rating.weight)}`, rating.inertia ? ` × inertia ${number(1 + rating.inertia)}` : '', ' → ', h('b', {}, score(rating.utility))),
      group >= 0 && h('button.link', { onclick: () => showInTune(group, -1) }, 'Tune')),
  ];
}

/**
 * A line with a bar, which opens to show how it came about.
 * @param {{id: string, kind: string, rating: Rating, top: number, color: string, chosen?: boolean, label: Child[], aside?: Child, details: () => Child[]}} row
 */
function ratedRow({ id, kind, rating, top, color, chosen = false, label, aside, details }) {
  const key = `${kind} ${id}`;
  const open = opened.get(key) ?? (chosen && kind !== 'bucket');
  const onclick = () => {
    opened.set(key, !open);
    refresh();
  };
  return h(`div.rated.${kind}`, { key, 'data-name': id, class: [chosen && 'chosen', rating.vetoed_by && 'vetoed'].filter(Boolean).join(' ') },
    h('div.head', {},
      h('button.summary', { 'aria-expanded': String(open), onclick },
        icon('chevron'),
        h('span.label', {}, ...label),
        rating.vetoed_by ? h('span.veto', { title: rating.reason }, icon('failure'), h('span', {}, vetoWords(rating.vetoed_by))) : bar(rating.utility / top, color),
        h('span.figure.utility', {}, score(rating.utility))),
      aside),
    open && h('div.body', {}, ...details()));
}

/** @param {string} by */
const vetoWords = (by) => new Map([['targets', 'no target'], ['bucket', 'its bucket'], ['retry_after', 'failed lately'], ['claim', 'claimed']]).get(by) ?? by;

/**
 * @param {Candidate[]} candidates one decision's, best first
 * @param {Think} think
 * @param {number} top
 */
function decision(candidates, think, top) {
  const path = candidates[0].decision;
  const chosen = think.chosen?.decision === path;
  const withTarget = (/** @type {string | undefined} */ name) => candidates.find((c) => aimOf(c) === name);
  const shown = withTarget(pinned.get(path)) ?? withTarget(chosen && think.chosen ? aimOf(think.chosen) : undefined) ?? candidates[0];
  const [activity, total] = [activityOf(path), state.explained?.targets[path] ?? 1];
  const pin = (/** @type {Candidate} */ c) => {
    pinned.set(path, aimOf(c));
    refresh();
  };
  const others = () => total > 1 && h('div.chips', {},
    candidates.map((c) => h('button', { 'aria-pressed': String(c === shown), onclick: () => pin(c) }, aimOf(c), h('b', {}, score(c.utility)))),
    total > candidates.length && h('span', {}, `of ${count(total, shown.with ? 'combination' : 'target')}`));
  return ratedRow({
    id: path, kind: 'decision', rating: shown, top, color: colorName(activity), chosen,
    label: [mark(activity), h('span', { title: path }, path.replace(/^.*\//, ''), toward(shown))],
    aside: breakToggle({ kind: 'decision', path }),
    details: () => [others(), ...breakdown(shown, findGroup(path, shown))],
  });
}

/** @param {Pick<Candidate, 'target' | 'with'>} c */
const aimOf = (c) => (target(c.target) + chosenWith(c.with)).trim();

/** @param {Pick<Candidate, 'target' | 'with'>} c */
function toward(c) {
  const text = (c.target !== null && c.target !== state.explained?.agent ? ` → ${target(c.target)}` : '') + chosenWith(c.with);
  return text !== '' && h('span.target', { title: text.trim() }, text);
}

/** @param {Think} think */
function buckets(think) {
  const all = think.buckets ?? [];
  const topOf = (/** @type {Rating[]} */ ratings) => Math.max(1, ...ratings.map(({ utility }) => utility));
  const top = topOf([...all, ...all.flatMap((bucket) => bucket.candidates)]);
  const card = (/** @type {Bucket} */ bucket) => h('section.card', { key: bucket.name },
    bucket.name !== '' && ratedRow({
      id: bucket.name, kind: 'bucket', rating: bucket, top, color: '--idle', label: [h('span', {}, bucket.name)],
      details: () => breakdown(bucket, findGroup(bucket.name, bucket)),
    }),
    [...Map.groupBy(bucket.candidates, (c) => c.decision).values()].map((candidates) => decision(candidates, think, top)));
  return h('div', {}, all.map(card));
}

/** @param {TreeNode} selector */
function options(selector) {
  const rated = (selector.children ?? []).flatMap((node) => (node.rating ? [{ node, rating: node.rating }] : []));
  const top = Math.max(1, ...rated.map(({ rating }) => rating.utility));
  return h('section.card', {}, rated.map(({ node, rating }) => {
    const name = node.name ?? (node.type === 'tree' ? node.text : undefined) ?? node.type;
    return ratedRow({
      id: node.path, kind: 'option', rating, top, color: '--accent', chosen: node.status === 'running',
      label: [h('span', {}, name)], details: () => breakdown(rating, findGroup(name, node)),
    });
  }));
}

/** @param {TreeNode} node */
function nested(node) {
  if (node.think) return [h('h3', {}, `AI ${node.text}`), buckets(node.think)];
  return node.children?.some((child) => child.rating) ? [h('h3', {}, `Utility selector ${node.name ?? ''}`), options(node)] : [];
}

/**
 * Says which agent a panel is about, and when.
 * @param {Explained} explained
 */
export function heading(explained) {
  return h('header.subject', {},
    h('h2', { id: 'subject' }, explained.agent),
    h('span.tag', {}, explained.ai),
    watched()?.gone && h('span.pill.bad', {}, 'gone'),
    h('span.grow'),
    state.past && h('button.pill.warn', { title: 'Back to the present', onclick: () => change({ past: null }) }, `tick ${explained.tick}`, icon('failure')));
}

/** @param {Explained} explained */
function verdict({ chosen, note = '' }) {
  return h('div.verdict', {},
    chosen ? h('p', {}, mark(activityOf(chosen.decision)), h('span', {}, h('b', { id: 'chosen' }, chosen.decision), toward(chosen)), h('span.figure', {}, score(chosen.utility)))
      : h('p', {}, mark(-1), h('b', { id: 'chosen' }, 'Nothing scores above 0')),
    h('p.note', { title: note }, prose(sentence(note || 'chosen on this tick'))));
}

/** @returns {Child[]} */
export function why() {
  const { explained } = state;
  if (!explained) return [withoutAgent()];
  const inner = nodesUnder(explained.tree).flatMap(nested);
  if (explained.buckets?.length) return [heading(explained), verdict(explained), buckets(explained), ...inner];
  const toTree = h('button.link', { onclick: () => change({ tab: 'tree' }) }, 'See its tree');
  return [heading(explained), ...(inner.length ? inner : [empty('It weighs nothing', 'This agent runs a behavior tree. ', toTree)])];
}
