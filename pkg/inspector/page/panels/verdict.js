// The sentences of the Why panel: what the agent does, what else it has in hand, and why not the rest.

import { nodesUnder, thinksOf } from '../catalog.js';
import { h } from '../dom.js';
import { score, sentence } from '../format.js';
import { activityOf, mark } from '../palette.js';
import { canWrite, state } from '../state.js';
import { prose } from '../widgets.js';
import { towardText } from './aim.js';
import { claimsOf, thingOf } from './claims.js';

/** @import {Choice, Explained, Think, WhyNot} from '../types.js' */

/** @param {Choice} c */
export const toward = (c) => towardText(c) !== '' && h('span.target', { title: towardText(c).trim() }, towardText(c));

/**
 * @param {Choice} choice
 * @param {string} figure
 */
const headline = (choice, figure) => h('p', {}, mark(activityOf(choice.decision)), h('span', {}, h('b', { id: 'chosen' }, choice.decision), toward(choice)), h('span.figure', {}, figure));

/** @param {string} words */
const nothing = (words) => h('p', {}, mark(-1), h('b', { id: 'chosen' }, words));

/**
 * The candidate that is running. If its target is gone, only the tree knows of it.
 * @param {Explained} explained
 * @returns {Choice | undefined}
 */
function running({ buckets, tree }) {
  const candidate = buckets?.flatMap((bucket) => bucket.candidates).find((c) => c.running);
  return candidate ?? (tree?.status === 'running' ? { decision: tree.name ?? tree.type, target: null, utility: 0 } : undefined);
}

/**
 * With no think to show, the scores are a forecast, which must not pass for what the agent does.
 * @param {Explained} explained
 */
function withoutThink(explained) {
  const [doing, { chosen }] = [running(explained), explained];
  const would = chosen ? `${chosen.decision}${towardText(chosen)}` : 'nothing';
  return h('div.verdict', {},
    doing ? headline(doing, 'running') : nothing('Nothing is running'),
    h('p.note', { id: 'forecast' }, `It has not been seen to think on these definitions. Below is a forecast: if it thought now, it would choose ${would}.`));
}

/** @param {Explained} explained */
export function verdict(explained) {
  const { chosen, note = '', thought_at: thoughtAt, buckets } = explained;
  if (!thoughtAt) return withoutThink(explained);
  const anyScores = buckets?.some((bucket) => bucket.candidates.some((c) => c.utility > 0));
  return h('div.verdict', {},
    chosen ? headline(chosen, score(chosen.utility)) : nothing(anyScores ? 'The selector picked nothing' : 'Nothing scores above 0'),
    h('p.note', {}, prose(sentence(note || (state.frame?.recording ? 'as the files score this think' : 'chosen on this tick')))));
}

/**
 * The wind-downs, interrupted jobs and claims that the agent has beside what it runs.
 * @param {Explained} explained
 */
export function inHand(explained) {
  const jobs = nodesUnder(explained.tree).filter((node) => node.interrupted && !node.children?.some((child) => child.interrupted));
  // A think's candidates are as it found them, so the job that it has just taken up is among them.
  const waiting = new Map(thinksOf(explained).flatMap(({ buckets, chosen }) => (buckets ?? []).flatMap((bucket) => bucket.candidates)
    .flatMap(({ decision, job }) => (job && decision !== chosen?.decision ? [/** @type {const} */ ([decision, job])] : []))));
  const lines = [
    ...[...waiting].map(([decision, job]) => [`The job of ${decision} was interrupted at`, job]),
    ...(explained.wind_downs ?? []).map((node) => ['Winding down', (node.text ?? '').replace(/^of /, '')]),
    ...jobs.map((node) => ['A job will go on at', node.name ?? [node.type, node.text].filter(Boolean).join(': ')]),
    ...claimsOf(state.selected).map((claim) => [claim.lingers ? 'Still holds' : 'Holds', `${claim.name}${thingOf(claim) && ` on ${thingOf(claim)}`}`]),
  ];
  return lines.length > 0 && h('ul.in-hand', {}, lines.map(([what, which]) => h('li', {}, `${what} `, h('b', {}, which))));
}

/**
 * @param {Think} think
 * @param {WhyNot[]} losers
 */
export function whyNot(think, losers = []) {
  const rivals = new Set(think.buckets?.flatMap((bucket) => bucket.candidates).filter((c) => c.utility > 0).map((c) => c.decision));
  rivals.delete(think.chosen?.decision ?? '');
  // Where there was no search, the server lists only what was vetoed.
  const unsearched = rivals.size > 0 && losers.every((loser) => loser.vetoed_by && !loser.change);
  return (losers.length > 0 || unsearched) && h('section.why-not', {},
    h('h3', {}, 'Why not?'),
    h('ul', {}, losers.map((loser) => h('li', {}, mark(activityOf(loser.decision)), h('span', {}, prose(loser.text))))),
    unsearched && h('p.note', {}, 'What would make the others win was not worked out for this think.',
      state.frame?.recording ? ' A recording has too little for that.' : canWrite() && ' It always is on a step, for the selected agent.'));
}
