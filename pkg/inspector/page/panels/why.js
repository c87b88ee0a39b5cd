// The Why panel: how each bucket and candidate scored, and what vetoed.

import { findEntry, findGroup, nodesUnder } from '../catalog.js';
import { h } from '../dom.js';
import { count, number, place, score, sentence } from '../format.js';
import { activityOf, colorName, mark } from '../palette.js';
import { beyond, curve, fixedScores, input } from '../plot.js';
import { change, refresh, shownCurves, state } from '../state.js';
import { bar, breakToggle, empty, icon, prose, withoutAgent } from '../widgets.js';
import { aimOf, isSame, pin, setPin } from './aim.js';
import { diagram, machinesUnder } from './machine.js';
import { heading, originOf } from './subject.js';
import { transition } from './tree.js';
import { showInTune } from './tune.js';
import { inHand, toward, verdict, whyNot } from './verdict.js';

/** @import {Child} from '../dom.js' */
/** @import {Bucket, Candidate, Consideration, Rating, Think, TreeNode} from '../types.js' */

const box = { left: 4, top: 4, width: 76, height: 36 };

/** @type {Map<string, boolean>} The rows that the user has opened or closed. The chosen one is open otherwise. */
const opened = new Map();

/**
 * @param {Consideration} result
 * @param {number} group
 */
function scored(result, group) {
  const at = findEntry(result);
  const curves = shownCurves();
  const entry = curves?.entries[findEntry(result, curves)];
  const samples = entry && curves?.shapes[entry.shape]?.samples;
  const fixed = entry ? fixedScores(entry, (knob) => curves?.knobs[knob].value ?? NaN, result) : [];
  return h('li.scored', { class: result.vetoed && 'vetoed' },
    h('button.plot', { title: `Tune this curve (${place(result)})`, 'aria-label': `Tune ${result.name}`, disabled: !samples, onclick: () => showInTune(group, at) },
      h('svg', { viewBox: '0 0 84 44' }, samples && curve(box, samples, entry.invert), beyond(box, fixed), input(box, result, 3.5, fixed))),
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

/** @param {Rating} rating */
function product({ score: rated, weight, inertia, bucket_score: bucketScore, utility }) {
  return h('span', { title: 'A decision’s weight includes its bucket’s' },
    `score ${score(rated)} × weight ${number(weight)}`,
    bucketScore !== undefined && ` × bucket’s score ${score(bucketScore)}`,
    inertia !== undefined && ` × inertia ${number(1 + inertia)}`,
    ' → ', h('b', {}, score(utility)));
}

/**
 * What besides its utility decides a row's fate. It shows even while the row is closed.
 * @param {Rating} rating
 */
function factors({ utility, hysteresis, note }) {
  const words = [hysteresis !== undefined && `with hysteresis ${number(hysteresis)} it counts as ${score(utility + hysteresis)}`, note].filter(Boolean).join('; ');
  return words !== '' && h('p.factors', {}, words.startsWith('switch_') ? words : sentence(words));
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
        : product(rating),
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
    factors(rating),
    open && h('div.body', {}, ...details()));
}

/** @param {string} by */
const vetoWords = (by) => new Map([['targets', 'no target'], ['bucket', 'its bucket'], ['retry_after', 'failed lately'], ['claim', 'claimed']]).get(by) ?? by;

/**
 * @param {Candidate[]} candidates one decision's, best first
 * @param {Think} think
 * @param {number} top
 * @param {string | undefined} ai
 */
function decision(candidates, think, top, ai) {
  const path = candidates[0].decision;
  const best = candidates.find((c) => isSame(think.chosen, c)) ?? candidates[0];
  const shown = candidates.find((c) => isSame(pin().candidate, c)) ?? best;
  const [activity, total, origin] = [activityOf(path), state.explained?.targets[path] ?? 1, originOf(ai, path)];
  const others = () => total > 1 && h('div.chips', {},
    candidates.map((c) => h('button', { 'aria-pressed': String(c === shown), title: aimOf(c), onclick: () => setPin({ candidate: c }) }, aimOf(c), h('b', {}, score(c.utility)))),
    total > candidates.length && h('span', {}, `of ${count(total, shown.with ? 'combination' : 'target')}`));
  return ratedRow({
    id: path, kind: 'decision', rating: best, top, color: colorName(activity), chosen: think.chosen?.decision === path,
    label: [mark(activity), h('span', { title: path }, path.replace(/^.*\//, ''), toward(best))],
    aside: breakToggle({ kind: 'decision', path }),
    details: () => [
      others(), ...breakdown(shown, findGroup(path, shown)),
      shown.steals_from && h('p.note', {}, `It takes the claim from ${shown.steals_from.join(', ')}.`),
      origin !== '' && h('p.note.origin', {}, `${sentence(origin)} · ${place(best)}`),
    ],
  });
}

/**
 * @param {Think} think
 * @param {string | undefined} ai
 */
function buckets(think, ai) {
  const all = think.buckets ?? [];
  const topOf = (/** @type {Rating[]} */ ratings) => Math.max(1, ...ratings.map(({ utility }) => utility));
  const top = topOf([...all, ...all.flatMap((bucket) => bucket.candidates)]);
  const lost = (/** @type {Bucket} */ bucket) => bucket.note && !bucket.candidates.some((c) => c.decision === think.chosen?.decision);
  const card = (/** @type {Bucket} */ bucket) => h('section.card', { key: bucket.name, class: lost(bucket) && 'lost' },
    bucket.name !== '' && ratedRow({
      id: bucket.name, kind: 'bucket', rating: bucket, top, color: '--idle', label: [h('span', {}, bucket.name)],
      details: () => breakdown(bucket, findGroup(bucket.name, bucket)),
    }),
    [...Map.groupBy(bucket.candidates, (c) => c.decision).values()].map((candidates) => decision(candidates, think, top, ai)));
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
  const { think } = node;
  if (think) {
    const when = think.thought_at !== state.explained?.tick && `this is its think of tick ${think.thought_at}`;
    const note = [node.status !== 'running' && 'it is not running', when, think.note].filter(Boolean).join('; ');
    return [h('h3', {}, `AI ${node.text}`), note !== '' && h('p.note', {}, sentence(note)), buckets(think, node.text), whyNot(think, node.why_not)];
  }
  return node.children?.some((child) => child.rating) ? [h('h3', {}, `Utility selector ${node.name ?? ''}`), options(node)] : [];
}

/** @returns {Child[]} */
export function why() {
  const { explained } = state;
  if (!explained) return [withoutAgent()];
  const machines = machinesUnder(explained.tree).filter(({ node }) => node.status === 'running').map((machine) => diagram(machine, transition));
  const inner = [...machines, ...nodesUnder(explained.tree).flatMap(nested)];
  if (explained.buckets?.length) {
    return [heading(explained), verdict(explained), inHand(explained), buckets(explained, explained.ai), whyNot(explained, explained.why_not), ...inner];
  }
  // A think of which only the choice was kept, or none yet.
  if (explained.thought_at) return [heading(explained), verdict(explained), inHand(explained), ...inner];
  if (explained.note && inner.length === 0) return [heading(explained), inHand(explained), empty('No think to show', `${sentence(explained.note)}.`)];
  const toTree = h('button.link', { onclick: () => change({ tab: 'tree' }) }, 'See its tree');
  return [heading(explained), inHand(explained), ...(inner.length ? inner : [empty('It weighs nothing', 'This agent runs a behavior tree. ', toTree)])];
}
