// What the page adds for a recording: where the files would change its thinks, and how.

import { h } from '../dom.js';
import { chosenWith, count, score, sentence, target } from '../format.js';
import { select, showMoment, state, watched } from '../state.js';
import { empty, iconButton } from '../widgets.js';

/** @import {Child} from '../dom.js' */
/** @import {Recording, Stretch, Verdict} from '../types.js' */

/**
 * Whether the files would change an agent's think at the moment shown.
 * @param {number} agent
 */
export function wouldChange(agent) {
  const at = state.past?.serial ?? 0;
  return state.changes.some((change) => change.agent === agent && change.first <= at && at <= change.last);
}

/**
 * Gives the start of the next change, or of the one before. Those of one moment go by agent.
 * @param {1 | -1} by
 */
function neighbor(by) {
  const side = (/** @type {Stretch} */ change) => Math.sign(change.first - state.wanted || change.agent - state.selected);
  return by > 0 ? state.changes.find((change) => side(change) > 0) : state.changes.findLast((change) => side(change) < 0);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Stretch} [change]
 */
function goTo(name, label, change) {
  const onclick = () => {
    if (!change) return;
    select(state.roster.find((member) => member.serial === change.agent) ?? { serial: change.agent, name: '', ai: '', team: '' });
    showMoment({ serial: change.first });
  };
  return iconButton(name, label, { id: `change-${name}`, disabled: !change, onclick });
}

/** @param {Recording} recording */
export function changeControls({ thinks, changed, unknown, cut_short: cutShort, replaying, error }) {
  const words = [`${changed.toLocaleString('en')} of ${count(thinks, 'think')} would change`, unknown > 0 && `${unknown.toLocaleString('en')} unknown`, cutShort && 'cut short'];
  const summary = error ? sentence(error) : words.filter(Boolean).join(' · ');
  return h('span.changes.grow', { 'aria-busy': String(replaying) },
    goTo('back', 'Previous change', neighbor(-1)), goTo('chevron', 'Next change', neighbor(1)),
    h('span', { id: 'changes', title: summary }, summary));
}

/** @param {Verdict['then']} choice */
function choiceWords(choice) {
  if (!choice) return [h('b', {}, 'nothing')];
  const aim = choice.target === null || choice.target === state.selectedName ? '' : ` → ${target(choice.target)}`;
  return [h('b', {}, choice.decision), `${aim}${chosenWith(choice.with)} (${score(choice.utility)})`];
}

/** @param {Verdict} verdict */
function compared({ tick, then, now, changed, lacks }) {
  return h('div.compared', { id: 'compared', class: changed ? 'bad' : lacks && 'warn' },
    h('p', {}, `Recorded on tick ${tick}: `, choiceWords(then)),
    changed && h('p', {}, 'The files would choose ', choiceWords(now)),
    !changed && h('p', {}, lacks ? `What the files would choose is unknown, and what follows is a guess: ${lacks.join('; ')}.` : 'The files would choose the same.'));
}

/**
 * A panel's content, with what a recording changes about it.
 * @param {{id: string, content: () => Child[]}} panel
 */
export function inRecording({ id, content }) {
  const recording = state.frame?.recording;
  if (recording && id === 'tree') return [empty('A recording holds no trees', 'It has what each think read and chose, but not what the nodes did.')];
  return id === 'why' && recording?.verdict && watched() && state.explained ? [compared(recording.verdict), ...content()] : content();
}
