import { type Action, create, type Run, type Status } from './actions.js';
import type { Command, Options } from './options.js';
import type { Entity, Value } from './values.js';
import type { World } from './world.js';

/** What the running actions need of their world. */
export interface Host {
  world: World;
  deliverNews(): void;
  throwLater(thrown: unknown): void;
}

const cannotRun = ({ name }: Run) => new Error(`${name} is declared instant, so it cannot go on to another tick`);

class Playing implements Run {
  readonly name: string;
  readonly agent: Entity;
  readonly id: number;
  readonly instant: boolean;
  args: Readonly<Record<string, Value>>;
  /** Undefined once it has thrown. The run then fails at its next update. */
  action?: Action;
  // Made only when asked for, since most actions never do and it is slow to make.
  #abort?: AbortController;
  #isAborted = false;
  #isNew: boolean;
  #seconds?: number;
  #waiting: ((seconds: number) => void)[] = [];

  constructor(
    readonly world: World,
    command: Command,
  ) {
    this.name = command.name;
    this.agent = command.agent;
    this.id = command.id;
    this.instant = command.instant;
    this.args = command.args;
    this.#isNew = command.kind === 'started';
  }

  get signal(): AbortSignal {
    this.#abort ??= new AbortController();
    if (this.#isAborted) this.#abort.abort();
    return this.#abort.signal;
  }

  async nextTick(): Promise<number> {
    if (this.instant) throw cannotRun(this);
    const seconds = await new Promise<number>((resolve) => {
      this.#waiting.push(resolve);
      this.#wake();
    });
    // The abort may have come after the tick, as when the game removes the agent later in that frame.
    if (this.#isAborted) throw this.signal.reason;
    return seconds;
  }

  /** A game may tick several times before a promise can go on, so the seconds add up. */
  pass(seconds: number): void {
    if (!this.#isNew) this.#seconds = (this.#seconds ?? 0) + seconds;
    this.#isNew = false;
    this.#wake();
  }

  abort(): void {
    this.#isAborted = true;
    this.#abort?.abort();
    this.#wake();
  }

  #wake(): void {
    if (this.#waiting.length === 0 || (this.#seconds === undefined && !this.#isAborted)) return;
    for (const resolve of this.#waiting.splice(0)) resolve(this.#seconds ?? 0);
    this.#seconds = undefined;
  }
}

const keyOf = ({ agent, id }: { agent: Entity; id: number }) => `${agent} ${id}`;

/** The actions that are running, which turns commands into calls of the game's code. */
export class Runs {
  /** In the order that they started, so that a game plays the same way each time. */
  readonly #running = new Map<string, Playing>();
  /** Agents that a restore has made. Their commands wait, since the game must first learn who they are. */
  readonly #strangers = new Set<Entity>();
  readonly #held = new Map<string, Command>();

  constructor(
    private readonly host: Host,
    private readonly options: Options,
  ) {}

  obey(command: Command): void {
    if (this.#strangers.has(command.agent)) {
      // An abort takes the place of the command that would have restored its run.
      this.#held.set(keyOf(command), command);
      return;
    }
    const { actions = {}, commands } = this.options;
    if (!Object.hasOwn(actions, command.name)) {
      (typeof commands === 'function' ? commands : commands![command.name]!)(command);
      return;
    }
    const run = this.#running.get(keyOf(command));
    if (command.kind === 'started' || command.kind === 'restored') {
      this.#start(command);
    } else if (run && command.kind === 'aborted') {
      this.#abort(run);
    } else if (run) {
      run.args = command.args;
      this.#attempt(run, () => run.action?.changed?.(run));
    }
  }

  /** Holds these agents' commands until `release`. */
  hold(agents: Iterable<Entity>): void {
    for (const agent of agents) this.#strangers.add(agent);
  }

  release(): Command[] {
    const held = [...this.#held.values()];
    this.#strangers.clear();
    this.#held.clear();
    return held;
  }

  /** Updates one agent's actions, or all. */
  update(seconds: number, only?: Entity): void {
    for (const [key, run] of [...this.#running]) {
      if (this.#running.get(key) !== run || (only !== undefined && run.agent !== only)) continue;
      run.pass(seconds);
      const status = this.#step(run, seconds);
      // What it did to the world may have aborted it, and given its ID to another run.
      this.host.deliverNews();
      if (status !== 'running' && this.#running.get(key) === run) {
        this.#running.delete(key);
        this.host.world.finish(run.agent, run.id, status === 'success');
      }
    }
  }

  /** The commands that would bring back what is running. */
  save(): Command[] {
    return [...this.#running.values()].map(({ name, agent, id, args }) => ({
      kind: 'restored', name, agent, id, args, instant: false,
    }));
  }

  abortAll(): void {
    this.release();
    for (const run of this.#running.values()) this.#abort(run);
  }

  #start(command: Command): void {
    const run = new Playing(this.host.world, command);
    if (!command.instant) this.#running.set(keyOf(run), run);
    this.#attempt(run, () => {
      run.action = create(this.options.actions![run.name]!, run, this.host.throwLater);
      if (command.kind === 'restored' && run.action.restored) run.action.restored(run);
      else run.action.start?.(run);
    });
    if (command.instant && this.#step(run, 0) === 'running') {
      this.host.throwLater(cannotRun(run));
      this.#abort(run);
    }
  }

  #step(run: Playing, seconds: number): Status {
    let status: Status = 'failure';
    this.#attempt(run, () => {
      const given = run.action ? run.action.update(run, seconds) : status;
      if (given !== 'running' && given !== 'success' && given !== 'failure') {
        throw new TypeError(`${run.name}: update must give 'running', 'success' or 'failure', not ${String(given)}`);
      }
      status = given;
    });
    return status;
  }

  #abort(run: Playing): void {
    this.#running.delete(keyOf(run));
    run.abort();
    this.#attempt(run, () => run.action?.abort?.(run));
  }

  #attempt(run: Playing, call: () => void): void {
    try {
      call();
    } catch (thrown) {
      run.action = undefined;
      this.host.throwLater(thrown);
    }
  }
}
