import type { ActionClass, ActionFunction } from './actions.js';
import type { Diagnostic } from './errors.js';
import { type Entity, Handle, type Point, type Value, type Vector } from './values.js';
import type { Argument } from './wire.js';

/** A project's files, by their relative paths with `/`. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** An agent's call of one of the game's actions, functions or sets. */
export interface AgentCall {
  readonly name: string;
  readonly agent: Entity;
  /** By the names of the declared parameters, in their order. */
  readonly args: Readonly<Record<string, Value>>;
}

/** News of an action, for a game that keeps its actions' state itself. An aborted one has no arguments. */
export interface Command extends AgentCall {
  readonly kind: 'started' | 'changed' | 'aborted' | 'restored';
  /** With the agent, it names one run. */
  readonly id: number;
  /** An instant action needs no result. */
  readonly instant: boolean;
}

/** In the protocol's order. */
export const eventKinds = ['start', 'end', 'action_start', 'action_end', 'log', 'reload', 'warning', 'state'] as const;
export type EventKind = (typeof eventKinds)[number];

/** Something that an agent did, a warning, or a reload. */
export interface WorldEvent {
  kind: EventKind;
  tick: number;
  agent: Entity | null;
  /** The decision, the action or the state; or the text of a log, a warning or a reload. */
  subject: string;
  outcome?: 'success' | 'failure' | 'aborted';
  target: Value;
  file: string;
  line: number;
  /** The whole event, as `uai run --format json` prints it. */
  json: string;
  /** What a reload found. */
  diagnostics: Diagnostic[];
}

/** What kinds of ground cost an agent. One that is excluded costs Infinity. */
export interface NavigationFilter {
  name: string;
  costs: ReadonlyMap<string, number>;
}

/** The game's ground. It is called inside the tick, and cannot call the world. */
export interface Navigator {
  /** The ground at most so far above and below a point, or null. */
  project(asked: { agent: Entity; point: Vector; up: number; down: number; filter?: NavigationFilter }): Point | null;
  /** The cost of the way to each point, or Infinity if there is none. With `existsOnly`, any finite cost will do. */
  pathCosts(
    asked: { agent: Entity; from: Vector; to: Vector[]; existsOnly: boolean; filter?: NavigationFilter },
  ): number[];
  lineOfSight(asked: { agent: Entity; from: Vector; to: Vector }): boolean;
}

/** The game's code for what the project declares under `host`, and how the world is made. */
export interface Options {
  actions?: Record<string, ActionClass | ActionFunction>;
  /**
   * Actions whose state the game keeps itself, and ends with `finish`. One function takes all that are not in
   * `actions`.
   */
  commands?: Record<string, (command: Command) => void> | ((command: Command) => void);
  /** Functions for expressions, and sets, which give arrays. They run inside the tick, and cannot call the world. */
  functions?: Record<string, (call: AgentCall) => Value>;
  navigator?: Navigator;

  /** The kinds that `onEvent` gets. The default is log, reload and warning. */
  events?: readonly EventKind[];
  /** Warnings that it does not get go to the console. */
  onEvent?: (event: WorldEvent) => void;
  /** The keys that `onKeyChanged` gets when a tick changes them. A global is `world.NAME`, and has no entity. */
  keys?: readonly string[];
  onKeyChanged?: (entity: Entity | null, key: string, value: Value) => void;

  variants?: readonly string[];
  /** The default is 1. */
  seed?: number | bigint;
  /** Makes x,z the ground. */
  yUp?: boolean;
  /** The seconds that a tick may spend thinking. */
  budget?: number;
  /** The most bytes of state that the world may hold. */
  stateLimit?: number;
}

export const filesArgument = (files: Files): Argument => Object.entries(files).flat();

/** The options as the protocol has them. */
export function settings(files: Files, o: Options): [string, Argument][] {
  const all: Record<string, Argument> = {
    files: filesArgument(files),
    actions: typeof o.commands === 'function' ? undefined : Object.keys({ ...o.actions, ...o.commands }),
    functions: Object.keys(o.functions ?? {}),
    navigator: o.navigator !== undefined,
    events: o.events && [...new Set([...o.events, 'warning'])],
    keys: o.keys,
    variants: o.variants,
    seed: typeof o.seed === 'bigint' ? new Handle(o.seed) : o.seed,
    y_up: o.yUp,
    budget: o.budget,
    state_limit: o.stateLimit,
  };
  return Object.entries(all).filter(([, value]) => value !== undefined);
}
