// Puts the panels together.

import { byId, h, render } from './dom.js';
import { listenToKeys } from './keyboard.js';
import { connect, setPace } from './link.js';
import { followSystemTheme } from './palette.js';
import { agents, selectNext } from './panels/agents.js';
import { build } from './panels/build.js';
import { data } from './panels/data.js';
import { problemCount, problems } from './panels/problems.js';
import { inRecording } from './panels/recording.js';
import { save, saveBar } from './panels/save.js';
import { drawTimeline, timeline } from './panels/timeline.js';
import { linkAdvice, showShortcuts, toolbar } from './panels/toolbar.js';
import { tree } from './panels/tree.js';
import { tune } from './panels/tune.js';
import { why } from './panels/why.js';
import { drawWorld, mapControls } from './panels/world.js';
import { isPaused, scrubBy } from './player.js';
import { canWrite, change, drawWith, refresh, showMoment, state } from './state.js';
import { iconButton } from './widgets.js';
import { hasUnsaved } from './work.js';

const panels = [
  { id: 'why', title: 'Why', content: why },
  { id: 'tree', title: 'Tree', content: tree },
  { id: 'data', title: 'Data', content: data },
  { id: 'tune', title: 'Tune', content: tune, badge: () => hasUnsaved() && h('span.unsaved', { title: 'There are unsaved changes' }) },
  { id: 'problems', title: 'Problems', content: problems, badge: problemCount },
  { id: 'build', title: 'Build', content: build },
];

/**
 * @param {typeof panels[number]} panel
 * @param {number} at
 */
function tab(panel, at) {
  const selected = panel.id === state.tab;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const next = panels.at((at + (event.key === 'ArrowRight' ? 1 : -1)) % panels.length);
    if (!next || !['ArrowLeft', 'ArrowRight'].includes(event.key)) return;
    change({ tab: next.id });
    byId(`tab-${next.id}`).focus();
  };
  return h('button', {
    id: `tab-${panel.id}`, role: 'tab', 'aria-selected': String(selected), 'aria-controls': 'panel', tabindex: selected ? 0 : -1,
    onclick: () => change({ tab: panel.id }), onkeydown,
  }, panel.title, panel.badge?.());
}

function notice() {
  return state.notice && h('div.notice', { class: state.notice.bad && 'bad' },
    h('span', {}, state.notice.text), iconButton('failure', 'Dismiss', { onclick: () => change({ notice: null }) }));
}

function draw() {
  const panel = panels.find(({ id }) => id === state.tab) ?? panels[0];
  document.body.dataset.link = state.link;
  document.body.toggleAttribute('data-past', Boolean(state.past) && !state.frame?.recording);
  render(byId('toolbar'), ...toolbar());
  render(byId('agents'), ...agents());
  render(byId('map-controls'), ...mapControls());
  render(byId('tabs'), panels.map(tab));
  byId('panel').setAttribute('aria-labelledby', `tab-${panel.id}`);
  render(byId('panel'), h(`div.${panel.id}`, { key: panel.id }, ...inRecording(panel)));
  render(byId('work'), ...saveBar());
  render(byId('timeline'), ...timeline());
  render(byId('notices'), linkAdvice(), notice());
  drawWorld();
  drawTimeline();
}

/** @type {Record<string, () => unknown>} */
const shortcuts = {
  p: () => canWrite() && setPace({ paused: !isPaused() }),
  n: () => canWrite() && setPace({ step: true }),
  j: () => selectNext(1),
  k: () => selectNext(-1),
  ',': () => scrubBy(-1),
  '.': () => scrubBy(1),
  l: () => showMoment(null),
  '/': () => byId('search').focus(),
  '?': showShortcuts,
  ...Object.fromEntries(panels.map(({ id }, i) => [i + 1, () => change({ tab: id })])),
};

listenToKeys(shortcuts, { s: () => save() });
addEventListener('resize', refresh);

drawWith(draw);
followSystemTheme();
connect();
