import type { AgentCall } from './options.js';
import type { World } from './world.js';

export type Status = 'running' | 'success' | 'failure';

/** An action that an agent is running. Its arguments stay current. */
export interface Run extends AgentCall {
  readonly world: World;
  /** With the agent, it names this run. Snapshots and checkpoints keep it. */
  readonly id: number;
  /** Aborted when the run is. Pass it to whatever else the action awaits. */
  readonly signal: AbortSignal;
  /** Gives the seconds of the ticks since it last did, once there is one. It rejects if the run is aborted. */
  nextTick(): Promise<number>;
}

/**
 * One run of an action. Its methods are called after uai has ticked, and may call the world. If one throws, the action
 * fails, and the tick throws that once the rest of the frame is done.
 */
export interface Action {
  start?(run: Run): void;
  /** Called after each tick, from the one that starts it, and with 0 seconds after each of the agent's turns. */
  update(run: Run, seconds: number): Status;
  /** An argument has another value. */
  changed?(run: Run): void;
  /** The agent turned to something else or was removed, or the world was rewound or disposed. */
  abort?(run: Run): void;
  /** Called in place of `start` when a snapshot or a checkpoint has it running. */
  restored?(run: Run): void;
}

/** A class with an `update` method. Each run gets a new instance. */
export type ActionClass = new () => Action;

/**
 * A function, async or not, which fails if it gives false or throws. It may instead give an `Action` to play the run,
 * as in `() => new Walk(scene)`.
 */
export type ActionFunction = (run: Run) => boolean | void | Promise<boolean | void> | Action;

const isAction = (value: unknown): value is Action => typeof (value as Action | null)?.update === 'function';

// A class whose `update` is a field has none on its prototype. Only a class's prototype cannot be replaced.
const isClass = (given: ActionClass | ActionFunction): given is ActionClass =>
  isAction(given.prototype) || Object.getOwnPropertyDescriptor(given, 'prototype')?.writable === false;

/** Makes the action for one run, which for a function begins it. What an async function throws goes to `report`. */
export function create(
  given: ActionClass | ActionFunction,
  run: Run & { readonly instant: boolean },
  report: (thrown: unknown) => void,
): Action {
  if (isClass(given)) return new given();
  const result = given(run);
  if (isAction(result)) return result;
  let status: Status = result === false ? 'failure' : 'success';
  if (typeof result === 'object' && typeof result?.then === 'function') {
    if (!run.instant) status = 'running';
    result.then(
      (succeeded) => (status = succeeded === false ? 'failure' : 'success'),
      (thrown: unknown) => {
        status = 'failure';
        if (!run.signal.aborted || (thrown as Error | null)?.name !== 'AbortError') report(thrown);
      },
    );
  }
  return { update: () => status };
}
