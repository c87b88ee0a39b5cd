/// <reference lib="esnext.disposable" preserve="true" />
import type { Status } from './actions.js';
import { type Diagnostic, UaiError } from './errors.js';
import type { Instance } from './instance.js';
import { type Command, type Files, filesArgument, type Options, settings, type WorldEvent } from './options.js';
import { Runs } from './runs.js';
import { Session } from './session.js';
import type { Entity, Handle, Point, Value } from './values.js';
import type { Argument } from './wire.js';

/** What a new entity starts with. */
export interface Traits {
  name?: string;
  team?: string;
  position?: Point;
  tags?: readonly string[];
}

/** What an agent last chose. */
export interface Choice {
  decision: string;
  /** The agent itself, if the decision has no targets. */
  target: Value;
  utility: number;
  running: boolean;
}

/** The world's age, and what its last tick did. */
export interface Stats {
  ticks: number;
  seconds: number;
  thinks: number;
  /** The agents whose think the budget left for a later tick. */
  putOff: number;
  secondsThinking: number;
  secondsActing: number;
}

const traitArguments = ({ name, team, position, tags }: Traits): Argument[] => [name, team, position, tags];

function tell({ onEvent, events }: Options, event: WorldEvent): void {
  if (onEvent && (events?.includes(event.kind) ?? true)) onEvent(event);
  else if (event.kind === 'warning') console.warn(`${event.file}:${event.line}: ${event.subject}`);
}

/** A project's agents. Dispose it to free its memory. */
export class World {
  /** What loading found to be legal but surely wrong. */
  readonly warnings: readonly Diagnostic[];
  readonly #session: Session;
  readonly #runs: Runs;
  /** A reply is read whole before the game hears of it, so that the game's code can call the world. */
  readonly #news: (() => void)[] = [];
  readonly #problems: unknown[] = [];
  readonly #checkpoints = new Map<number, Command[]>();
  #depth = 0;
  #isDisposed = false;

  /** @internal */
  constructor(instance: Instance, root: string, files: Files, options: Options) {
    const throwLater = (thrown: unknown) => this.#problems.push(thrown);
    this.#runs = new Runs({ world: this, deliverNews: () => this.#deliver(), throwLater }, options);
    this.#session = new Session(instance, options, {
      command: (command) => this.#hear(command),
      event: (event) => this.#news.push(() => tell(options, event)),
      changed: (entity, key, value) => this.#news.push(() => options.onKeyChanged?.(entity, key, value)),
      refused: throwLater,
    });
    try {
      this.warnings = this.#session.load(root, settings(files, options));
    } catch (thrown) {
      this.#session.close();
      throw thrown;
    }
  }

  /**
   * Plays a frame: sends what was written, ticks, gives the news, and starts, updates and aborts actions. Only then
   * does it throw for a write that was refused, or what an action or a handler threw, so the world can go on.
   */
  tick(seconds: number): void {
    this.#play(() => this.#session.tick(seconds), seconds);
  }

  /** Has an agent think and act at once, with no time passing. It throws as a tick does. */
  turn(agent: Entity): Status {
    return this.#play(() => this.#session.call<Status>('turn', agent), 0, agent);
  }

  /** Gives a command its result. A late one does no harm. */
  finish(agent: Entity, id: number, success: boolean): void {
    this.#visit(() => this.#session.finish(agent, id, success));
  }

  /** Makes an agent that plays an AI. */
  spawn(ai: string, traits: Traits = {}): Entity { return this.#call('spawn', ai, ...traitArguments(traits)); }
  spawnPrefab(name: string, traits: Traits = {}): Entity {
    return this.#call('spawn_prefab', name, ...traitArguments(traits));
  }
  /** Makes an entity that has no AI. */
  add(traits: Traits = {}): Entity { return this.#call('add', ...traitArguments(traits)); }
  /** Makes a short-lived entity, such as a noise. A radius of 0 is any distance. */
  emit(tag: string, at: Point, radius: number, seconds: number): Entity {
    return this.#call('emit', tag, at, radius, seconds);
  }
  remove(entity: Entity): void { this.#call('remove', entity); }
  setAI(entity: Entity, ai: string): void { this.#call('set_ai', entity, ai); }
  clearAI(agent: Entity): void { this.#call('clear_ai', agent); }
  setTags(entity: Entity, tags: readonly string[]): void { this.#call('set_tags', entity, tags); }
  setThinkInterval(agent: Entity, seconds: number): void { this.#call('set_think_interval', agent, seconds); }
  /** Stops an agent's thinking and acting. The game's code for its running actions is still updated. */
  pause(agent: Entity): void { this.#call('pause', agent); }
  resume(agent: Entity): void { this.#call('resume', agent); }
  /** Has an agent think on the next tick. */
  wake(agent: Entity): void { this.#call('wake', agent); }

  isAlive(entity: Entity): boolean { return this.#call('alive', entity); }
  find(name: string): Entity | null { return this.#call('find', name); }
  /** All that are alive, in the order that they were made. */
  entities(): Entity[] { return this.#call('entities'); }
  /** The name of an entity's AI, or empty text. */
  ai(entity: Entity): string { return this.#call<string | null>('ai', entity) ?? ''; }
  /** Why an agent does what it does, as the JSON that `uai explain` prints. */
  explain(agent: Entity): string { return this.#call('explain', agent); }

  choice(agent: Entity): Choice | null {
    const got = this.#call<[string, Value, number, boolean] | null>('choice', agent);
    return got && { decision: got[0], target: got[1], utility: got[2], running: got[3] };
  }

  /** Writes a key. It is held back until the next call, and if uai refuses its name or type, the next tick throws. */
  set(entity: Entity, key: string, value: Value): void { this.write(key, [entity], [value]); }
  setGlobal(key: string, value: Value): void { this.set(0n, `world.${key}`, value); }
  /** Reads a key. An entity that is gone gives null, or empty text. */
  get(entity: Entity, key: string): Value { return this.read(key, [entity])[0] ?? null; }
  getGlobal(key: string): Value { return this.get(0n, `world.${key}`); }

  /** Writes one key of many entities, as `set` does. */
  write(key: string, entities: readonly Entity[], values: ArrayLike<Value>): void {
    if (values.length !== entities.length) {
      throw new RangeError(`${values.length} values for ${entities.length} entities`);
    }
    this.#visit(() => this.#session.write(key, entities, values));
  }

  read(key: string, entities: readonly Entity[]): Value[] {
    return this.#visit(() => this.#session.read(key, entities));
  }

  /** Saves the world, or only some entities, in a form that later releases and edited files open. */
  snapshot(only?: readonly Entity[]): Uint8Array { return this.#call('snapshot', only); }

  /**
   * Opens a snapshot. It gives each entity as it was saved, with what it has become. The actions that were running are
   * restored by the next tick, turn or checkpoint, so the game can first take up its new entities.
   */
  restore(snapshot: Uint8Array): Map<Entity, Entity> {
    const pairs = this.#visitAlone(() => {
      const pairs = this.#session.call<(Entity | null)[]>('restore', snapshot);
      this.#runs.hold(pairs.filter((_, i) => i % 2 === 1) as Entity[]);
      return pairs;
    });
    return new Map(pairs.flatMap((saved, i) => (i % 2 === 0 && saved ? [[saved, pairs[i + 1]!] as const] : [])));
  }

  /** Keeps this moment in memory, under any whole number, in place of what that held. */
  checkpoint(slot: number): void {
    this.#visitAlone(() => {
      this.#release();
      this.#session.call('checkpoint', slot);
      this.#checkpoints.set(slot, this.#runs.save());
    });
  }

  /** Goes back to a checkpoint. The running actions are aborted, and those of then are restored. */
  rewind(slot: number): void {
    this.#visitAlone(() => {
      // An aborted action may write to the world, which must not outlast the rewind.
      this.#session.call('rewind', slot);
      this.#runs.abortAll();
      this.#session.call('rewind', slot);
      this.#news.length = 0;
      for (const command of this.#checkpoints.get(slot)!) this.#hear(command);
    });
  }

  forget(slot: number): void {
    this.#call('forget', slot);
    this.#checkpoints.delete(slot);
  }

  /** A number that is equal in two worlds whose state is. */
  checksum(): bigint { return this.#call<Handle>('checksum').id; }

  /** Loads these files. It throws if they have mistakes; else the next tick takes them. */
  reload(files: Files): void { this.#call('reload', filesArgument(files)); }
  /** Applies these variants in place of the present ones, as a reload does. */
  setVariants(variants: readonly string[]): void { this.#call('set_variants', variants); }
  ais(): string[] { return this.#call('ais'); }
  prefabs(): string[] { return this.#call('prefabs'); }
  variants(): string[] { return this.#call('variants'); }
  /** Each key's type, by its name. */
  keys(): Map<string, string> { return new Map(this.#call<[string, string][]>('keys')); }
  globals(): Map<string, string> { return new Map(this.#call<[string, string][]>('globals')); }

  stats(): Stats {
    const [ticks, seconds, thinks, putOff, secondsThinking, secondsActing] =
      this.#call<[number, number, number, number, number, number]>('stats');
    return { ticks, seconds, thinks, putOff, secondsThinking, secondsActing };
  }

  /** Aborts the running actions, which can still call the world, and frees it. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#visit(() => {
      this.#runs.abortAll();
      this.#news.length = 0;
      this.#isDisposed = true;
      this.#session.close();
    });
  }

  [Symbol.dispose](): void { this.dispose(); }

  #play<T>(request: () => T, seconds: number, only?: Entity): T {
    return this.#visitAlone(() => {
      this.#release();
      const result = request();
      this.#deliver();
      this.#runs.update(seconds, only);
      const problems = this.#problems.splice(0);
      if (problems.length > 1) throw new AggregateError(problems, problems.map(String).join('\n'));
      if (problems.length > 0) throw problems[0];
      return result;
    });
  }

  #hear(command: Command): void {
    this.#news.push(() => this.#runs.obey(command));
  }

  /** Gives the game the commands that a restore held back. */
  #release(): void {
    for (const command of this.#runs.release()) this.#hear(command);
    this.#deliver();
  }

  #call<T>(name: string, ...args: Argument[]): T {
    return this.#visit(() => this.#session.call<T>(name, ...args));
  }

  /** One call into the world. The outermost delivers the news as it ends. */
  #visit<T>(call: () => T): T {
    if (this.#isDisposed) throw new UaiError('disposed', 'the world is disposed');
    if (this.#session.isAnswering) throw new UaiError('busy', 'a function, set or navigator cannot call the world');
    this.#depth++;
    try {
      return call();
    } finally {
      if (this.#depth === 1) this.#deliver();
      this.#depth--;
    }
  }

  /** For a call that needs the game to have heard all the news. */
  #visitAlone<T>(call: () => T): T {
    if (this.#depth > 0) throw new UaiError('busy', 'an action, a handler or a callback cannot make this call');
    return this.#visit(call);
  }

  #deliver(): void {
    // A handler's own calls add to the news, and this loop reaches that too.
    for (const item of this.#news) {
      try {
        item();
      } catch (thrown) {
        this.#problems.push(thrown);
      }
    }
    this.#news.length = 0;
  }
}
