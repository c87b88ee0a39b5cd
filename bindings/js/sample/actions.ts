import Phaser from 'phaser';
import type { Entity, Run, Status, Vector } from 'uai';

export const field = new Phaser.Geom.Rectangle(0, 0, 800, 500);
export const sprites = new Map<Entity, Phaser.GameObjects.Ellipse>();

/** Moves a sprite, inside the field, and tells whether it has arrived. */
export function move(sprite: Phaser.GameObjects.Ellipse, to: { x: number; y: number }, stride: number): boolean {
  const way = new Phaser.Math.Vector2(to.x - sprite.x, to.y - sprite.y);
  const hasArrived = way.length() <= stride;
  way.limit(stride);
  sprite.x = Phaser.Math.Clamp(sprite.x + way.x, 30, field.width - 30);
  sprite.y = Phaser.Math.Clamp(sprite.y + way.y, 30, field.height - 30);
  if (way.length() > 0) sprite.rotation = way.angle();
  return hasArrived;
}

/** An action as a class. It reads its arguments on each update, since they change as the dog moves. */
export class Walk {
  update(run: Run, seconds: number): Status {
    const { to, speed } = run.args as { to: Vector; speed: number };
    return move(sprites.get(run.agent)!, to, speed * seconds) ? 'success' : 'running';
  }
}

/** An action as an async function. An abort rejects what it awaits, so `finally` always runs. */
export async function nibble(run: Run): Promise<void> {
  const sprite = sprites.get(run.agent)!;
  try {
    for (let left = run.args.for as number; left > 0; left -= await run.nextTick()) {
      sprite.scaleX = 1 + 0.1 * Math.sin(8 * left);
    }
  } finally {
    sprite.scaleX = 1;
  }
}
