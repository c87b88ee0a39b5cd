// Talks to the game. Each frame is asked for when the last has come, so a slow page only sees fewer.

import { sentence } from './format.js';
import { change, refresh, select, state, tell } from './state.js';

/** @import {Frame, Tuning} from './types.js' */

const keptLogs = 200;
const retryMilliseconds = 1000;

const newPageId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
let page = newPageId();
let have = { session: '', log: 0, roster: '', ground: '', problems: '', project: '' };

/** The server's answer to something that it will not do. */
class Refusal extends Error {}

/**
 * @param {string} action
 * @param {object} request
 */
export async function post(action, request) {
  const response = await fetch(`api/${action}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
    keepalive: action === 'leave',
  }).catch(() => Promise.reject(new Error('the game cannot be reached')));
  if (response.ok) return response.json();
  throw new (response.status < 500 ? Refusal : Error)((await response.text()).trim());
}

/** @param {unknown} error */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {{paused?: boolean, step?: boolean, speed?: number}} pace */
export function setPace(pace) {
  if (pace.step || pace.paused === false) change({ past: null });
  post('pace', pace).catch((error) => tell(messageOf(error), true));
}

/** @param {Tuning} tuning */
export function takeTuning(tuning) {
  if (tuning.revision <= (state.tuning?.revision ?? 0)) return;
  const { dropped } = tuning;
  if (dropped && state.tuning && tuning.base !== state.tuning.base) {
    tell(`The files were reloaded, which undid unsaved changes: ${dropped.map((knob) => `${knob.label} ${knob.value}`).join(', ')}.`, true);
  }
  change({ tuning });
}

/** @param {Frame} frame */
function takeFrame(frame) {
  if (frame.session !== have.session) {
    have = { ...have, session: frame.session, log: 0 };
    change({ logs: [], ownLogs: [], moments: [], past: null });
  }
  if (frame.roster) [have.roster, state.roster] = [frame.roster.digest, frame.roster.value];
  if (frame.ground) [have.ground, state.ground] = [frame.ground.digest, frame.ground.value];
  if (frame.problems) [have.problems, state.problems] = [frame.problems.digest, frame.problems.value];
  if (frame.project) [have.project, state.project] = [frame.project.digest, frame.project.value];
  if (frame.tuning) takeTuning(frame.tuning);
  have.log = frame.logs.at(-1)?.serial ?? have.log;
  state.logs = [...state.logs, ...frame.logs].slice(-keptLogs);
  state.ownLogs = [...state.ownLogs, ...frame.logs.filter((line) => line.agent === state.selected)].slice(-keptLogs);
  const { serial, oldest, moments, explained } = frame.watched;
  if (serial === state.selected) {
    const last = state.moments.at(-1)?.serial ?? 0;
    state.moments = [...state.moments, ...moments.filter((m) => m.serial > last)].filter((m) => m.serial >= oldest);
    state.explained = explained ?? state.explained;
  }
  const first = state.selected === 0 && state.roster.find((member) => member.ai);
  if (first) select(first);
  change({ frame, link: 'live' });
}

async function poll() {
  const frame = await post('frame', {
    page,
    agent: state.selected,
    moment: state.past?.serial ?? 0,
    breaks: state.breaks,
    hidden: document.hidden,
    have: { ...have, tuning: state.tuning?.revision ?? 0, moment: state.moments.at(-1)?.serial ?? 0, explained: state.explained?.serial ?? 0 },
  });
  if (frame) takeFrame(frame);
  else change({ link: 'stalled' });
}

/** Keeps the page up to date for as long as it is open. */
export async function connect() {
  addEventListener('pagehide', () => post('leave', { page }).catch(refresh));
  addEventListener('pageshow', (event) => {
    if (event.persisted) page = newPageId();
  });
  for (;;) {
    try {
      await poll();
    } catch (error) {
      change({ link: error instanceof Refusal ? 'refused' : 'lost', refusal: messageOf(error) });
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    }
  }
}
