export type { Action, ActionClass, ActionFunction, Run, Status } from './actions.js';
export { type Diagnostic, type ErrorKind, UaiError } from './errors.js';
export type {
  AgentCall, Command, EventKind, Files, NavigationFilter, Navigator, Options, WorldEvent,
} from './options.js';
export { start, type Uai } from './start.js';
export { type Entity, Handle, type Point, type Value, type Vector } from './values.js';
export type { Choice, Stats, Traits, World } from './world.js';
