// All that the page knows, and the ways in which its user changes what it shows.

/** @import {Breakpoint, Curves, Explained, Frame, Ground, Instant, LogLine, Member, Moment, Problems, Project, Stretch, Tuning} from './types.js' */

export const state = {
  /** @type {'connecting' | 'live' | 'stalled' | 'silent' | 'lost' | 'refused'} */
  link: 'connecting',
  /** Why the server refuses. */
  refusal: '',
  /** When the last frame came, or the page opened. */
  heardAt: performance.now(),

  /** The serial of the moment that the user has asked for, or 0 for the present. */
  wanted: 0,
  /** @type {Instant | null} The past moment that the page shows. All that follows is as it was then, except `tuning` and `problems`. */
  past: null,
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
  /** @type {Curves | null} Those of the last past moment that had others. */
  curves: null,
  /** @type {LogLine[]} */
  logs: [],
  /** @type {Stretch[]} Where the files would change a recording's thinks. */
  changes: [],

  /** The selected entity's serial, or 0. What follows is about it. */
  selected: 0,
  selectedName: '',
  /** @type {Moment[]} */
  moments: [],
  /** @type {Explained | null} */
  explained: null,
  /** @type {LogLine[]} */
  ownLogs: [],
  /** @type {Breakpoint[]} */
  breaks: [],
  /** @type {Breakpoint[]} Those of the other agents, each with its `agent`. */
  otherBreaks: [],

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
  const all = allBreaks();
  const [breaks, otherBreaks] = [true, false].map((own) => all.filter((b) => (b.agent === member.serial) === own));
  const moments = state.moments.map((moment) => ({ ...moment, utilities: {}, stale: true }));
  change({ selected: member.serial, selectedName: member.name, moments, explained: null, ownLogs: [], breaks, otherBreaks });
}

/**
 * Asks for the whole page to show a moment, or with null the present. It does once the frame has come.
 * @param {{serial: number} | null} moment
 */
export function showMoment(moment) {
  change({ wanted: (moment ?? (state.frame?.recording && state.frame.present))?.serial ?? 0 });
}

/** The weights, ranges and curves of the moment shown. */
export const shownCurves = () => (state.frame?.past?.retuned ? state.curves : state.tuning);

/** The selected entity's place in the roster, or -1. */
export const selectedIndex = () => state.roster.findIndex((member) => member.serial === state.selected);

/** What the latest frame says of the selected entity, unless it was asked for before the selection. */
export const watched = () => (state.frame?.watched.serial === state.selected ? state.frame.watched : null);

export const canWrite = () => state.frame?.writes ?? false;

/** A recording cannot be paused by what its agents do. */
export const canBreak = () => canWrite() && !state.frame?.recording;

/** @returns {Breakpoint[]} */
export const allBreaks = () => [...state.otherBreaks, ...state.breaks.map((b) => ({ ...b, agent: state.selected, name: state.selectedName }))];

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
