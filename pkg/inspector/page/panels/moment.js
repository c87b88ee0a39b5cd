// What can be done with the moment shown: playing on from it, and making it a test.

import { candidatesOf, thinksOf } from '../catalog.js';
import { byId, h, valueOf } from '../dom.js';
import { messageOf, post, takeTuning } from '../link.js';
import { canWrite, showMoment, state, tell } from '../state.js';
import { closeDialog, needsWrites, showDialog } from '../widgets.js';

/** @import {Explained, Instant} from '../types.js' */

/** @param {Instant} moment */
async function playOn(moment) {
  try {
    await post('play-on', { at: moment.serial });
    showMoment(null);
    tell(`The world went back, and played tick ${moment.tick} again.${state.frame?.pace.paused ? ' It is still paused.' : ''}`);
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/**
 * Each decision that was weighed, and each with the entities that it weighed as targets.
 * @param {Explained} explained
 */
function outcomes(explained) {
  const byDecision = Map.groupBy(candidatesOf(explained), (c) => c.decision);
  const all = [...byDecision].flatMap(([decision, candidates]) => {
    const targets = new Set(candidates.flatMap((c) => (typeof c.target === 'string' && c.target !== explained.agent ? [c.target] : [])));
    return [{ decision, target: '', words: decision }, ...[...targets].map((target) => ({ decision, target, words: `${decision} → ${target}` }))];
  });
  return [...all, { decision: '', target: '', words: 'nothing' }];
}

/** @param {Explained} explained */
function askForTest(explained) {
  const moment = { agent: state.selected, at: state.past?.serial ?? state.frame?.present.serial };
  const all = outcomes(explained);
  const chosen = thinksOf(explained).find((think) => think.chosen)?.chosen?.decision ?? '';
  const nameOf = (/** @type {number} */ at) => `${explained.agent} chooses ${all[at].words.replace(' → ', ' on ')}`;
  const name = () => /** @type {HTMLInputElement} */ (byId('test-name'));
  let picked = Math.max(all.findIndex(({ decision }) => decision !== chosen), 0);
  const onchange = (/** @type {Event} */ event) => {
    const isOwn = name().value !== nameOf(picked);
    picked = Number(valueOf(event));
    if (!isOwn) name().value = nameOf(picked);
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    byId('test-error').textContent = '';
    byId('test-add').toggleAttribute('disabled', true);
    try {
      const made = await post('test', { ...moment, ...all[picked], name: name().value });
      takeTuning(made.tuning);
      closeDialog();
      tell(`The test “${made.name}” is added, and waits for Save. ${made.caveat || 'It repeats this moment.'}`, Boolean(made.caveat));
    } catch (error) {
      byId('test-error').textContent = messageOf(error);
      byId('test-add').toggleAttribute('disabled', false);
    }
  };
  showDialog('Make this a test', h('form.make-test', { onsubmit },
    h('p', {}, `On tick ${explained.tick}, `, h('b', {}, explained.agent), ' had chosen ', h('b', {}, chosen || 'nothing'), '. The test sets up the world as that think saw it.'),
    h('label', {}, 'What should have won', h('select', { id: 'test-decision', value: picked, onchange }, all.map(({ words }, value) => h('option', { value }, words)))),
    h('label', {}, 'Name', h('input', { id: 'test-name', type: 'text', autocomplete: 'off', required: true, value: nameOf(picked) })),
    h('p.error', { id: 'test-error', role: 'alert' }),
    h('footer', {}, h('button', { type: 'button', onclick: closeDialog }, 'Cancel'), h('button.primary', { id: 'test-add' }, 'Add the test'))));
}

export function momentButtons() {
  const { frame, past, explained } = state;
  const weighs = explained !== null && candidatesOf(explained).length > 0 && !frame?.watched.gone;
  const whyNot = !canWrite() ? needsWrites : !past ? 'Look back first' : !frame?.past?.can_play_on && 'The inspector did not see this tick begin';
  return [
    frame?.sandbox && h('button', {
      id: 'play-on', disabled: Boolean(whyNot), onclick: () => past && playOn(past),
      title: whyNot || 'Undo all that came later, and play this tick again with the definitions as they are now',
    }, 'Play on from here'),
    canWrite() && h('button', { id: 'make-test', disabled: !weighs, onclick: () => explained && askForTest(explained) }, 'Make this a test'),
  ];
}
