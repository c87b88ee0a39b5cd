// All that the page knows, and the ways in which its user changes what it shows.

/** @import {Breakpoint, Explained, Frame, Ground, LogLine, Member, Moment, Problems, Project, Tuning} from './types.js' */

export const state = {
  /** @type {'connecting' | 'live' | 'stalled' | 'lost' | 'refused'} */
  link: 'connecting',
  /** Why the server refuses. */
  refusal: '',
  /** @type {Frame | null} */
  frame: null,
  /** @type {Member[]} */
  roster: [],
  /** @type {Ground | null} */
  ground: null,
  /** @type {Project | null} */
  project: null,
  /** @type {Problems} */
  problems: { refused: false, diagnostics: [], running: [] },
  /** @type {Tuning | null} */
  tuning: null,
  /** @type {LogLine[]} */
  logs: [],

  /** The selected entity's serial, or 0. What follows is about it. */
  selected: 0,
  selectedName: '',
  /** @type {Moment[]} */
  moments: [],
  /** @type {Explained | null} */
  explained: null,
  /** @type {Moment | null} The moment being looked back on. */
  past: null,
  /** @type {LogLine[]} */
  ownLogs: [],
  /** @type {Breakpoint[]} */
  breaks: [],

  tab: 'why',
  search: '',
  /** @type {{text: string, bad: boolean} | null} */
  notice: null,
};

let draw = () => {};
let scheduled = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Has the page drawn again, once however often it is asked before then. */
export function refresh() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    draw();
  });
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  refresh();
}

/** @param {Member} member */
export function select(member) {
  if (member.serial === state.selected) return;
  const ownLogs = state.logs.filter((line) => line.agent === member.serial);
  change({ selected: member.serial, selectedName: member.name, moments: [], explained: null, past: null, ownLogs });
}

/** The selected entity's place in the roster, or -1. */
export const selectedIndex = () => state.roster.findIndex((member) => member.serial === state.selected);

/** What the latest frame says of the selected entity, unless it was asked for before the selection. */
export const watched = () => (state.frame?.watched.serial === state.selected ? state.frame.watched : null);

export const canWrite = () => state.frame?.writes ?? false;

/** @param {Breakpoint} wanted */
export const hasBreak = (wanted) => state.breaks.some((b) => b.kind === wanted.kind && b.path === wanted.path);

/** @param {Breakpoint} wanted */
export function toggleBreak(wanted) {
  const others = state.breaks.filter((b) => b.kind !== wanted.kind || b.path !== wanted.path);
  change({ breaks: hasBreak(wanted) ? others : [...others, wanted] });
}

/**
 * Shows a message. A bad one stays until it is dismissed.
 * @param {string} text
 */
export function tell(text, bad = false) {
  const notice = { text, bad };
  change({ notice });
  if (!bad) setTimeout(() => state.notice === notice && change({ notice: null }), 5000);
}
