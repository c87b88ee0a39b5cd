// The bar along the top: the link to the game, its clock, and pause, step and speed.

import { h, valueOf } from '../dom.js';
import { fileName } from '../format.js';
import { setPace } from '../link.js';
import { isDark, toggleTheme } from '../palette.js';
import { isPaused, shownSpeed } from '../player.js';
import { canWrite, change, showMoment, state } from '../state.js';
import { closeDialog, icon, iconButton, needsWrites, showDialog } from '../widgets.js';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8];

const shortcuts = [
  ['1 … 6', 'Why, Tree, Data, Tune, Problems, Build'],
  ['/', 'Search'],
  ['J  K', 'Next and previous entity'],
  ['P', 'Pause or resume'],
  ['N', 'Step one tick'],
  [',  .', 'One tick back or forward in the timeline'],
  ['L', 'Back to the present'],
  ['Arrows', 'Move the focused handle, slider or map'],
  ['+  −  0', 'Zoom the focused map, or show all of it'],
  ['Ctrl Z', 'Undo an edit; with Shift, redo it'],
  ['Escape', 'Cancel a drag, or what is being typed'],
  ['Ctrl S', 'Look over the unsaved work, and save it'],
];

export function showShortcuts() {
  showDialog('Keyboard',
    h('dl.shortcuts', {}, shortcuts.flatMap(([keys, does]) => [h('dt', {}, h('kbd', {}, keys)), h('dd', {}, does)])),
    h('footer', {}, h('button.primary', { onclick: closeDialog }, 'Close')));
}

/** How long the game may be out of reach before the page says what to do. */
const adviceMilliseconds = 4000;

const isLongLost = () => state.link === 'lost' && performance.now() - state.heardAt > adviceMilliseconds;

/** @returns {[tone: string, words: string]} */
function status() {
  const { pace, recording } = state.frame ?? {};
  switch (state.link) {
    case 'connecting':
      return ['', 'Connecting…'];
    case 'stalled':
      return ['warn', 'Waiting for the game to tick'];
    case 'silent':
      return ['bad', 'No answer'];
    case 'lost':
      return ['bad', isLongLost() ? 'Disconnected' : 'Reconnecting…'];
    case 'refused':
      return ['bad', 'Disconnected'];
    default:
      if (recording) return ['', `Recording: ${recording.name}`];
      if (pace?.paused) return ['warn', pace.cause ? `Paused: ${pace.agent} started ${pace.cause}` : 'Paused'];
      return state.past ? ['', 'Playing on'] : ['good', 'Live'];
  }
}

/** Says in full why nothing moves, and what to do. */
export function linkAdvice() {
  const restarted = 'A game that is started again has another address: open the one that it prints.';
  const advice = state.link === 'silent' ? 'The game does not answer. It may be suspended, or stopped in a debugger. This page goes on when it does.'
    : state.link === 'refused' ? state.refusal : isLongLost() && `The game has ended, or cannot be reached. ${restarted}`;
  return advice && h('div.notice.bad', { id: 'advice' }, h('span', {}, advice, state.frame && ` What you see is tick ${state.frame.tick}.`));
}

function transport() {
  const paused = isPaused();
  const disabled = !canWrite();
  return h('div.transport', { title: disabled && needsWrites },
    h('button', { id: 'pause', disabled, class: paused && 'primary', onclick: () => setPace({ paused: !paused }) },
      icon(paused ? 'play' : 'pause'), paused ? (state.frame?.recording ? 'Play' : 'Resume') : 'Pause'),
    h('button', { id: 'step', disabled, onclick: () => setPace({ step: true }) }, icon('step'), 'Step'),
    h('select', { id: 'speed', 'aria-label': 'Speed', disabled, value: shownSpeed(), onchange: (/** @type {Event} */ e) => setPace({ speed: Number(valueOf(e)) }) },
      speeds.map((value) => h('option', { value }, `${value}×`))));
}

/** Labels the whole page, if that shows the past. */
function lookingBack() {
  const { frame, past } = state;
  if (!frame || !past || frame.recording) return null;
  return h('button.pill.warn', { id: 'past', title: `The world is at tick ${frame.present.tick}. Go back to the present`, onclick: () => showMoment(null) },
    `The past: ${(frame.present.time - past.time).toFixed(1)} s ago`, icon('failure'));
}

export function toolbar() {
  const [tone, words] = status();
  const { frame, tuning, problems } = state;
  return [
    h('div.identity', {},
      h('img', { src: 'icon.svg', alt: '', width: 22, height: 22 }),
      h('h1', {}, 'uai ', h('span', {}, 'inspector')),
      h('span.file', { title: tuning?.root }, fileName(tuning?.root ?? '')),
      h('span.pill.dotted', { id: 'status', class: tone, role: 'status', title: words }, words),
      frame && !frame.writes && h('span.pill', { title: needsWrites }, icon('lock'), 'Read-only')),
    transport(),
    h('div.trailing', {},
      problems.refused && h('button.pill.bad', { onclick: () => change({ tab: 'problems' }) }, icon('warning'), 'Reload refused'),
      lookingBack(),
      frame && h('span.clock', {}, 'tick ', h('b', { id: 'tick' }, frame.tick), ` · ${frame.time.toFixed(1)} s`),
      iconButton('keys', 'Keyboard shortcuts', { onclick: showShortcuts }),
      iconButton(isDark() ? 'sun' : 'moon', isDark() ? 'Light theme' : 'Dark theme', { id: 'theme', onclick: toggleTheme })),
  ];
}
