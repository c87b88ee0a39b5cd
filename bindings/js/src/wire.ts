// The frame protocol's bytes.
import { Handle, type Point, type Value } from './values.js';

export enum Kind {
  Load = 1, Write, Read, Finish, Tick, Call,
  Result = 16, Error, Diagnostic, Declared, Command, Event, Column, Question,
}

enum Tag { Nil, Bool, Number, Text, Vector, Entity, List, Handle, Bytes }

/** What only calls pass, besides values. Undefined is nil. */
export type Argument = Value | Uint8Array | undefined | readonly Argument[];

/** The protocol's limit, which also stops a list that holds itself. */
const maxDepth = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Builds a packet. A message counts only once it has ended. */
export class Writer {
  messages = 0;
  #view = new DataView(new ArrayBuffer(4096));
  #at = 0;
  #ended = 0;

  begin(kind: Kind): void {
    this.#at = this.#ended;
    this.u8(kind);
    this.u32(0);
  }

  end(): void {
    this.#view.setUint32(this.#ended + 1, this.#at - this.#ended - 5, true);
    this.#ended = this.#at;
    this.messages++;
  }

  /** Gives the packet, which is good until the next message begins. */
  take(): Uint8Array {
    const packet = new Uint8Array(this.#view.buffer, 0, this.#ended);
    this.#ended = 0;
    this.messages = 0;
    return packet;
  }

  u8(n: number): void {
    const at = this.#reserve(1);
    this.#view.setUint8(at, n);
  }

  u32(n: number): void {
    const at = this.#reserve(4);
    this.#view.setUint32(at, n, true);
  }

  u64(n: bigint): void {
    const at = this.#reserve(8);
    this.#view.setBigUint64(at, n, true);
  }

  f64(n: number): void {
    const at = this.#reserve(8);
    this.#view.setFloat64(at, n, true);
  }

  text(text: string): void {
    this.#bytes(encoder.encode(text));
  }

  value(value: Argument, depth = 0): void {
    if (value === null || value === undefined) {
      this.u8(Tag.Nil);
    } else if (typeof value === 'number') {
      this.u8(Tag.Number);
      this.f64(value);
    } else if (typeof value === 'boolean') {
      this.u8(Tag.Bool);
      this.u8(Number(value));
    } else if (typeof value === 'string') {
      this.u8(Tag.Text);
      this.text(value);
    } else if (typeof value === 'bigint') {
      this.u8(Tag.Entity);
      this.u64(value);
    } else if (value instanceof Handle) {
      this.u8(Tag.Handle);
      this.u64(value.id);
    } else if (value instanceof Uint8Array) {
      this.u8(Tag.Bytes);
      this.#bytes(value);
    } else if (Array.isArray(value)) {
      this.u8(Tag.List);
      this.values(value, depth + 1);
    } else {
      this.#vector(value as Point);
    }
  }

  values(items: readonly Argument[], depth = 0): void {
    if (depth > maxDepth) throw new TypeError(`lists nest more than ${maxDepth} deep`);
    this.u32(items.length);
    for (const item of items) this.value(item, depth);
  }

  #vector({ x, y, z = 0 }: Point): void {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
      throw new TypeError('a value is null, a boolean, a number, a string, an entity, a Handle, an array or {x, y, z}');
    }
    this.u8(Tag.Vector);
    this.f64(x);
    this.f64(y);
    this.f64(z);
  }

  #bytes(bytes: Uint8Array): void {
    this.u32(bytes.length);
    const at = this.#reserve(bytes.length);
    new Uint8Array(this.#view.buffer).set(bytes, at);
  }

  #reserve(size: number): number {
    const at = this.#at;
    if (at + size > this.#view.byteLength) {
      const grown = new Uint8Array(2 * (at + size));
      grown.set(new Uint8Array(this.#view.buffer));
      this.#view = new DataView(grown.buffer);
    }
    this.#at += size;
    return at;
  }
}

/** Reads a packet's messages. */
export class Reader {
  readonly #view: DataView;
  #at = 0;
  #end = 0;

  constructor(private readonly packet: Uint8Array) {
    this.#view = new DataView(packet.buffer, packet.byteOffset, packet.byteLength);
  }

  /** Goes to the next message, past any fields that a later uai has added. It gives undefined at the end. */
  next(): Kind | undefined {
    this.#at = this.#end;
    if (this.#at === this.packet.length) return undefined;
    const kind = this.u8();
    const size = this.u32();
    this.#end = this.#at + size;
    return kind;
  }

  u8(): number {
    return this.#view.getUint8(this.#skip(1));
  }

  bool(): boolean {
    return this.u8() !== 0;
  }

  u32(): number {
    return this.#view.getUint32(this.#skip(4), true);
  }

  u64(): bigint {
    return this.#view.getBigUint64(this.#skip(8), true);
  }

  f64(): number {
    return this.#view.getFloat64(this.#skip(8), true);
  }

  text(): string {
    return decoder.decode(this.#bytes());
  }

  list<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let left = this.u32(); left > 0; left--) items.push(read());
    return items;
  }

  /** Only a call's result can be bytes. */
  result(): Value | Uint8Array {
    if (this.#view.getUint8(this.#at) !== Tag.Bytes) return this.value();
    this.#skip(1);
    return this.#bytes().slice();
  }

  value(): Value {
    const tag = this.u8();
    switch (tag) {
      case Tag.Nil: return null;
      case Tag.Bool: return this.bool();
      case Tag.Number: return this.f64();
      case Tag.Text: return this.text();
      case Tag.Vector: return { x: this.f64(), y: this.f64(), z: this.f64() };
      case Tag.Entity: return this.u64() || null;
      case Tag.List: return this.list(() => this.value());
      case Tag.Handle: return new Handle(this.u64());
      default: throw new RangeError(`no value has the tag ${tag}`);
    }
  }

  #bytes(): Uint8Array {
    const size = this.u32();
    const at = this.#skip(size);
    return this.packet.subarray(at, at + size);
  }

  #skip(size: number): number {
    this.#at += size;
    return this.#at - size;
  }
}
