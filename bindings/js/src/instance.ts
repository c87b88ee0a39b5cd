import { UaiError } from './errors.js';
import { wasi } from './wasi.js';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  open(): number;
  exchange(session: number, size: number): void;
  close(session: number): void;
}

/** Answers a question, whose bytes are good only until something else calls the instance. It never throws. */
export type Answer = (question: Uint8Array) => Uint8Array;

const keptOutput = 2000;

/** The running WebAssembly module. Once it has crashed, every call throws the same way. */
export class Instance {
  #exports!: Exports;
  /** The packet on its way into Go, or out of it. */
  #packet: Uint8Array = new Uint8Array();
  #answer?: Answer;
  #output = '';
  #failure?: UaiError;

  static async start(module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance();
    const { exports } = await WebAssembly.instantiate(module, instance.#imports(module));
    instance.#exports = exports as unknown as Exports;
    instance.#guard(() => instance.#exports._initialize());
    return instance;
  }

  open(): number {
    return this.#guard(() => this.#exports.open());
  }

  exchange(session: number, request: Uint8Array, answer: Answer): Uint8Array {
    const outer = this.#answer;
    this.#answer = answer;
    this.#packet = request;
    this.#guard(() => this.#exports.exchange(session, request.length));
    this.#answer = outer;
    return this.#packet;
  }

  close(session: number): void {
    if (!this.#failure) this.#guard(() => this.#exports.close(session));
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    // Memory is looked up each time, since growing replaces it. Addresses come as signed numbers.
    const memory = () => this.#exports.memory.buffer;
    const bytes = (at: number, size: number) => new Uint8Array(memory(), at >>> 0, size >>> 0);
    return {
      wasi_snapshot_preview1: wasi(module, memory, (text) => {
        this.#output = (this.#output + text).slice(-keptOutput);
      }),
      uai: {
        receive: (to: number) => bytes(to, this.#packet.length).set(this.#packet),
        reply: (at: number, size: number) => {
          this.#packet = bytes(at, size).slice();
        },
        ask: (at: number, size: number) => {
          this.#packet = this.#answer!(bytes(at, size));
          return this.#packet.length;
        },
      },
    };
  }

  #guard<T>(call: () => T): T {
    if (this.#failure) throw this.#failure;
    try {
      return call();
    } catch (cause) {
      const message = `uai has stopped, with all its worlds: ${String(cause)}\n${this.#output}`;
      this.#failure ??= new UaiError('bug', message, [], { cause });
      throw this.#failure;
    }
  }
}
