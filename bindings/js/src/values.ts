/** An agent or a plain thing. One that was removed is safe to use. */
export type Entity = bigint;

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** What the game may give for a vector: a sprite will do. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** What a key of type `object` holds: a number of the game's own, of up to 64 bits. */
export class Handle {
  constructor(readonly id: bigint) {}
}

/** A key's value, an argument or a result. Nil is null, a duration is in seconds, and a color is 0xRRGGBBAA. */
export type Value = null | boolean | number | string | Entity | Point | Handle | readonly Value[];
