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

class Playing implements Run {
  readonly name: string;
  readonly agent: Entity;
  readonly id: number;
  args: Readonly<Record<string, Value>>;
  /** Undefined once it has thrown. The run then fails at its next update. */
  action?: Action;
  // Made only when asked for, since most actions never do and it is slow to make.
  #abort?: AbortController;
  #isAborted = false;
  #isNew: boolean;
  #seconds?: number;
  #waiting: { resolve(seconds: number): void; reject(reason: unknown): void }[] = [];

  constructor(
    readonly world: World,
    command: Command,
  ) {
    this.name = command.name;
    this.agent = command.agent;
    this.id = command.id;
    this.args = command.args;
    this.#isNew = command.kind === 'started';
  }

  get signal(): AbortSignal {
    this.#abort ??= new AbortController();
    if (this.#isAborted) this.#abort.abort();
    return this.#abort.signal;
  }

  nextTick(): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#wake();
    });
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
    for (const waiter of this.#waiting.splice(0)) {
      if (this.#isAborted) waiter.reject(this.signal.reason);
      else waiter.resolve(this.#seconds!);
    }
    this.#seconds = undefined;
  }
}

const keyOf = ({ agent, id }: { agent: Entity; id: number }) => `${agent} ${id}`;

/** The actions that are running, which turns commands into calls of the game's code. */
export class Runs {
  /** In the order that they started, so that a game plays the same way each time. */
  readonly #running = new Map<string, Playing>();

  constructor(
    private readonly host: Host,
    private readonly options: Options,
  ) {}

  obey(command: Command): void {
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
    for (const run of [...this.#running.values()]) this.#abort(run);
  }

  #start(command: Command): void {
    const run = new Playing(this.host.world, command);
    if (!command.instant) this.#running.set(keyOf(run), run);
    this.#attempt(run, () => {
      run.action = create(this.options.actions![run.name]!, this.host.throwLater);
      if (command.kind === 'restored' && run.action.restored) run.action.restored(run);
      else run.action.start?.(run);
    });
    if (command.instant) this.#step(run, 0);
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
