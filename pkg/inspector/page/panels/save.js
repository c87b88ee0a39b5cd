// The unsaved work: what it is, what did not fit, undoing it, and saving it after a look at all that it changes.

import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { count, fileName } from '../format.js';
import { tuning } from '../knobs.js';
import { messageOf, post, takeTuning } from '../link.js';
import { canWrite, state, tell } from '../state.js';
import { closeDialog, icon, iconButton, needsWrites, prose } from '../widgets.js';
import { command, hasUnsaved, settle } from '../work.js';

/** @import {Knob} from '../types.js' */
/** @import {Preview} from '../work-types.js' */

/**
 * Words whom a change to a shared knob reaches.
 * @param {Knob} knob
 */
export function reach({ uses, users = [], aliased }) {
  const more = uses > users.length ? ` and ${uses - users.length} more` : '';
  return [uses > 1 && `Used by ${users.join('; ')}${more}.`, aliased && 'A YAML alias repeats it, so every copy changes too.'].filter(Boolean).join(' ');
}

const changesIn = (/** @type {string} */ word) => `${count(tuning().edits.length, 'change')} ${word} ${tuning().unsaved.map(fileName).join(', ')}`;

/** @param {number} revision */
async function write(revision) {
  const saved = `Saved ${changesIn('to')}.`;
  closeDialog();
  try {
    takeTuning(await post('save', { revision }));
    tell(saved);
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/** @param {string} patch */
function diff(patch) {
  const lines = patch.trimEnd().split('\n');
  return h('pre.diff', { tabindex: 0 }, lines.map((line, i) => {
    if (line.startsWith('--- ') && lines[i + 2]?.startsWith('@@')) return null;
    if (line.startsWith('+++ ') && lines[i + 1]?.startsWith('@@')) return h('b', {}, line.slice(4));
    return h('span', { class: { '+': 'good', '-': 'bad', '@': 'note' }[line[0]] }, line);
  }));
}

/** @param {Preview} preview */
function review({ revision, patch, also }) {
  const cannotSave = tuning().cannot_save;
  return [
    diff(patch),
    also.length > 0 && h('h3', {}, 'This also changes'),
    h('ul.also', {}, also.map(({ address, changes }) => h('li', {}, h('code', {}, address), h('span.note', {}, changes.join('; '))))),
    h('footer', {},
      h('span.note.grow', {}, cannotSave),
      h('button', { onclick: closeDialog }, 'Cancel'),
      h('button.primary', { id: 'confirm', disabled: Boolean(cannotSave), onclick: () => write(revision) }, 'Save')),
  ];
}

export async function save() {
  if (!canWrite() || !(await settle())) return;
  if (!hasUnsaved()) {
    tell('There is nothing to save.');
    return;
  }
  try {
    const preview = await post('preview', {});
    openDialog(`Save ${changesIn('to')}`, () => review(preview), { wide: true });
  } catch (error) {
    tell(messageOf(error), true);
  }
}

/** @type {EventTarget | null} The box that has typing of its own to undo. */
let typedIn = null;
addEventListener('input', ({ target }) => (typedIn = target instanceof HTMLInputElement && target.type !== 'range' ? target : null), true);
addEventListener('focusout', () => (typedIn = null), true);

addEventListener('keydown', (event) => {
  if (event.key === 'Enter') typedIn = null;
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if ((key !== 'z' && key !== 'y') || event.target === typedIn || !canWrite() || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  settle().then(() => command(key === 'y' || event.shiftKey ? 'redo' : 'undo'));
});

function misfits() {
  const { misfits: all = [] } = tuning();
  return all.length > 0 && h('section.misfits.warn', { role: 'alert' },
    h('b', {}, `The files changed, and ${count(all.length, 'unsaved edit')} could not be made again`),
    h('ul', {}, all.map(({ id, edit, reason }) => h('li', { key: id },
      h('span.grow', {}, h('code', {}, edit), h('span.note', {}, prose(reason))),
      iconButton('failure', 'Dismiss', { onclick: () => command('dismiss', { id }) })))));
}

/** It is under the panels that edit, and under all while there is work to lose. */
export function saveBar() {
  if (!state.tuning) return [];
  const { edits, undo, redo, cannot_save: cannotSave } = tuning();
  const [unsaved, edited] = [hasUnsaved(), state.tab === 'tune' || state.tab === 'build'];
  if (!canWrite()) return [edited && h('footer.save', {}, icon('lock'), h('span.note', {}, `${needsWrites}, so these can only be read.`))];
  return [misfits(), (edited || unsaved) && h('footer.save', {},
    h('div.what', { title: edits.join('\n') },
      h('span.name', { id: 'unsaved' }, unsaved ? changesIn('in') : 'No unsaved changes'),
      h('span.detail', { title: cannotSave }, cannotSave ?? (unsaved ? edits.at(-1) : 'Agents respond as you edit.'))),
    iconButton('undo', `Undo ${undo ?? ''} (Ctrl-Z)`, { id: 'undo', disabled: !undo, onclick: () => command('undo') }),
    iconButton('undo', `Redo ${redo ?? ''} (Ctrl-Shift-Z)`, { id: 'redo', disabled: !redo, onclick: () => command('redo') }),
    h('button', { id: 'revert', disabled: !unsaved, onclick: () => command('revert') }, 'Revert'),
    h('button.primary', { id: 'save', disabled: !unsaved, onclick: save }, 'Save'))];
}
