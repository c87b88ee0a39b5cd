import { type Diagnostic, type ErrorKind, UaiError } from './errors.js';
import type { Instance } from './instance.js';
import { navigate } from './navigator.js';
import { type Command, eventKinds, type Options, type AgentCall, type WorldEvent } from './options.js';
import type { Entity, Value } from './values.js';
import { type Argument, Kind, Reader, Writer } from './wire.js';

const version = 1;
const navigatorRole = 4;
// These three are in the protocol's order.
const errorKinds: ErrorKind[] = ['malformed', 'refused', 'invalid', 'busy', 'disposed', 'bug'];
const commandKinds: Command['kind'][] = ['started', 'changed', 'aborted', 'restored'];
const outcomes: WorldEvent['outcome'][] = [undefined, 'success', 'failure', 'aborted'];

interface Declaration {
  role: number;
  name: string;
  instant: boolean;
  params: string[];
}

/** Takes the parts of a reply that no request asked for. */
export interface News {
  command(command: Command): void;
  event(event: WorldEvent): void;
  changed(entity: Entity | null, key: string, value: Value): void;
  /** A message that was held back has failed. */
  refused(error: UaiError): void;
}

/** Writes requests, answers questions, and reads replies. */
export class Session {
  isAnswering = false;
  readonly #number: number;
  readonly #request = new Writer();
  readonly #answer = new Writer();
  readonly #declared: Declaration[] = [];
  readonly #diagnostics: Diagnostic[] = [];

  constructor(
    private readonly instance: Instance,
    private readonly options: Options,
    private readonly news: News,
  ) {
    this.#number = instance.open();
  }

  /** Gives the warnings. */
  load(root: string, settings: [string, Argument][]): Diagnostic[] {
    const w = this.#begin(Kind.Load);
    w.u32(version);
    w.text(root);
    w.u32(settings.length);
    for (const [name, value] of settings) {
      w.text(name);
      w.value(value);
    }
    this.#send();
    return this.#diagnostics.splice(0);
  }

  write(key: string, entities: readonly Entity[], values: ArrayLike<Value>): void {
    const w = this.#begin(Kind.Write);
    w.text(key);
    w.u32(entities.length);
    entities.forEach((entity, i) => {
      w.u64(entity);
      w.value(values[i]);
    });
    w.end();
  }

  finish(agent: Entity, id: number, success: boolean): void {
    if (typeof success !== 'boolean') throw new TypeError(`a result is true or false, not ${String(success)}`);
    const w = this.#begin(Kind.Finish);
    w.u64(agent);
    w.u64(BigInt(id));
    w.u8(Number(success));
    w.end();
  }

  read(key: string, entities: readonly Entity[]): Value[] {
    const w = this.#begin(Kind.Read);
    w.text(key);
    w.u32(entities.length);
    for (const entity of entities) w.u64(entity);
    return this.#send() as Value[];
  }

  tick(seconds: number): void {
    this.#begin(Kind.Tick).f64(seconds);
    this.#send();
  }

  /** `T` is what the protocol says that the call gives. */
  call<T>(name: string, ...args: Argument[]): T {
    const w = this.#begin(Kind.Call);
    w.text(name);
    w.values(args);
    return this.#send() as T;
  }

  close(): void {
    this.instance.close(this.#number);
  }

  #begin(kind: Kind): Writer {
    this.#request.begin(kind);
    return this.#request;
  }

  /** Ends the open message, sends it after those held back, and gives its result. */
  #send(): Value | Uint8Array {
    const last = this.#request.messages;
    this.#request.end();
    const r = new Reader(this.instance.exchange(this.#number, this.#request.take(), (q) => this.#answerTo(q)));
    let result: Value | Uint8Array = null;
    let failure: UaiError | undefined;
    for (let kind = r.next(); kind !== undefined; kind = r.next()) {
      if (kind === Kind.Result) {
        result = r.result();
      } else if (kind === Kind.Error) {
        const errorKind = errorKinds[r.u8() - 1] ?? 'bug';
        const index = r.u32();
        const error = new UaiError(errorKind, r.text(), this.#diagnostics.splice(0));
        if (index === last || errorKind === 'bug') failure = error;
        else this.news.refused(error);
      } else {
        this.#readNews(kind, r);
      }
    }
    if (failure) throw failure;
    return result;
  }

  #readNews(kind: Kind, r: Reader): void {
    switch (kind) {
      case Kind.Diagnostic:
        this.#diagnostics.push({
          isError: r.bool(), file: r.text(), line: r.u32(), column: r.u32(),
          code: r.text(), message: r.text(), hint: r.text(),
        });
        break;
      case Kind.Declared:
        this.#declared.push({ role: r.u8(), name: r.text(), instant: r.bool(), params: r.list(() => r.text()) });
        break;
      case Kind.Command: {
        const commandKind = commandKinds[r.u8() - 1]!;
        const agent = r.u64();
        const id = Number(r.u64());
        const { name, instant, params } = this.#declared[r.u32()]!;
        this.news.command({ kind: commandKind, agent, id, name, instant, args: readArguments(r, params) });
        break;
      }
      case Kind.Event: {
        const eventKind = eventKinds[r.u8() - 1]!;
        this.news.event({
          kind: eventKind, tick: Number(r.u64()), agent: r.u64() || null, subject: r.text(), outcome: outcomes[r.u8()],
          target: r.value(), file: r.text(), line: r.u32(), json: r.text(),
          diagnostics: eventKind === 'reload' ? this.#diagnostics.splice(0) : [],
        });
        break;
      }
      case Kind.Column: {
        const key = r.text();
        r.list(() => this.news.changed(r.u64() || null, key, r.value()));
        break;
      }
    }
  }

  /** What the game throws becomes an error, which uai reports as a warning at the caller's line. */
  #answerTo(question: Uint8Array): Uint8Array {
    const r = new Reader(question);
    r.next();
    const { role, name, params } = this.#declared[r.u32()]!;
    const call: AgentCall = { name, agent: r.u64(), args: readArguments(r, params) };
    const w = this.#answer;
    this.isAnswering = true;
    try {
      const { navigator, functions } = this.options;
      const value = role === navigatorRole ? navigate(navigator!, call) : functions![name]!(call);
      w.begin(Kind.Result);
      w.value(value);
    } catch (thrown) {
      w.begin(Kind.Error);
      w.u8(0);
      w.u32(0);
      w.text(thrown instanceof Error ? thrown.message : typeof thrown === 'string' ? thrown : 'it threw');
    }
    this.isAnswering = false;
    w.end();
    return w.take();
  }
}

function readArguments(r: Reader, params: string[]): Record<string, Value> {
  // With no prototype, a parameter may have any name.
  const args = Object.create(null) as Record<string, Value>;
  const count = r.u32();
  for (let i = 0; i < count; i++) args[params[i]!] = r.value();
  return args;
}
