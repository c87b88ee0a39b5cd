// Talks to the game. Each frame is asked for when the last has come, so a slow page only sees fewer.

import { sentence } from './format.js';
import { keep, restore } from './kept.js';
import { paceRecording, playRecording } from './player.js';
import { allBreaks, change, refresh, select, showMoment, state, tell } from './state.js';

/** @import {Frame, LogLine, Tuning} from './types.js' */

const keptLogs = 200;
const retryMilliseconds = 1000;
/** A game that runs answers within half of this, even if it does not tick. */
const patienceMilliseconds = 5000;

const newPageId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
let page = newPageId();
let have = { session: '', log: 0, roster: '', ground: '', problems: '', project: '', curves: '', past_logs: '', changes: '', edition: 0 };
/** @type {LogLine[]} */
let presentLogs = [];
/** @type {LogLine[]} */
let pastLogs = [];
let ownLogs = { digest: '', lines: state.ownLogs };

/** The server's answer to something that it will not do. */
class Refusal extends Error {}
/** No answer in time. */
class Silence extends Error {}

/**
 * @param {string} action
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function post(action, request, signal) {
  const response = await fetch(`api/${action}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
    keepalive: action === 'leave',
    signal,
  }).catch(() => Promise.reject(signal?.aborted ? new Silence('the game does not answer') : new Error('the game cannot be reached')));
  if (response.ok) return response.json();
  throw new (response.status < 500 ? Refusal : Error)((await response.text()).trim());
}

/** @param {unknown} error */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {{paused?: boolean, step?: boolean, speed?: number}} pace */
export function setPace(pace) {
  if (state.frame?.recording) return paceRecording(pace);
  if (pace.step || pace.paused === false) showMoment(null);
  post('pace', pace).catch((error) => tell(messageOf(error), true));
}

/** @param {Tuning} tuning */
export function takeTuning(tuning) {
  if (tuning.revision <= (state.tuning?.revision ?? 0)) return;
  change({ tuning });
}

/**
 * @param {Frame} frame
 * @param {boolean} rewound whether the world has gone back since the last frame
 */
function takeLogs(frame, rewound) {
  presentLogs = [...(rewound ? presentLogs.filter((line) => line.serial <= frame.watched.kept) : presentLogs), ...frame.logs].slice(-keptLogs);
  have.log = frame.logs.at(-1)?.serial ?? have.log;
  if (frame.past?.logs) [have.past_logs, pastLogs] = [frame.past.logs.digest, frame.past.logs.value];
  state.logs = frame.past ? pastLogs : presentLogs;
}

/** @param {Frame['watched']} watched */
function takeWatched({ serial, oldest, kept, moments, shown, explained, logs }) {
  if (serial !== state.selected) return;
  state.moments = [...state.moments.filter((m) => m.serial >= oldest && m.serial <= kept), ...moments];
  state.explained = explained ?? (state.explained?.serial === shown ? state.explained : null);
  if (logs) state.ownLogs = logs.value;
  ownLogs = { digest: logs?.digest ?? ownLogs.digest, lines: state.ownLogs };
}

/** The serial of the last moment that the page has for the selected entity, or 0. */
function lastMoment() {
  const last = state.moments.at(-1);
  return last && !last.stale ? last.serial : 0;
}

/**
 * Changes all that depends on the moment at once, so that no picture has two ticks in it.
 * @param {Frame} frame
 * @param {{at: number, have: {moment: number}}} asked
 */
function takeFrame(frame, asked) {
  if (frame.session !== have.session) {
    have = { ...have, session: frame.session, log: 0 };
    presentLogs = [];
  }
  if (frame.roster) [have.roster, state.roster] = [frame.roster.digest, frame.roster.value];
  if (frame.ground) [have.ground, state.ground] = [frame.ground.digest, frame.ground.value];
  if (frame.problems) [have.problems, state.problems] = [frame.problems.digest, frame.problems.value];
  if (frame.project) [have.project, state.project] = [frame.project.digest, frame.project.value];
  if (frame.past?.curves) [have.curves, state.curves] = [frame.past.curves.digest, frame.past.curves.value];
  if (frame.recording?.changes) [have.changes, state.changes] = [frame.recording.changes.digest, frame.recording.changes.value];
  if (frame.tuning) takeTuning(frame.tuning);
  takeLogs(frame, frame.watched.kept < asked.have.moment);
  takeWatched(frame.watched);
  if (frame.watched.serial === state.selected) have.edition = frame.recording?.edition ?? 0;
  // The moment that was asked for may be kept no longer.
  if (state.wanted === asked.at) state.wanted = frame.past?.serial ?? 0;
  const changed = state.roster.find((member) => member.serial === state.changes.at(0)?.agent);
  const first = state.selected === 0 && (changed ?? state.roster.find((member) => member.ai));
  if (first) select(first);
  change({ frame, past: frame.past ?? null, link: 'live', heardAt: performance.now() });
  playRecording();
}

async function poll() {
  const asked = {
    page,
    agent: state.selected,
    at: state.wanted,
    breaks: allBreaks(),
    hidden: document.hidden,
    have: {
      ...have, tuning: state.tuning?.revision ?? 0, moment: lastMoment(), explained: state.explained?.serial ?? 0,
      own_logs: ownLogs.lines === state.ownLogs ? ownLogs.digest : '',
    },
  };
  const frame = await post('frame', asked, AbortSignal.timeout(patienceMilliseconds));
  if (frame) takeFrame(frame, asked);
  else change({ link: 'stalled' });
}

/** Keeps the page up to date for as long as it is open. */
export async function connect() {
  have.session = restore();
  addEventListener('pagehide', () => {
    keep(have.session);
    post('leave', { page }).catch(refresh);
  });
  addEventListener('pageshow', (event) => {
    if (event.persisted) page = newPageId();
  });
  for (;;) {
    try {
      await poll();
    } catch (error) {
      change({ link: error instanceof Refusal ? 'refused' : error instanceof Silence ? 'silent' : 'lost', refusal: messageOf(error) });
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    }
  }
}
