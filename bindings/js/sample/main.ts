import Phaser from 'phaser';
import { type Entity, start, type World } from 'uai';
import wasm from 'uai/uai.wasm';
import { field, move, nibble, sprites, Walk } from './actions.js';

const flockSize = 20;
const dogSpeed = 260;
const pen = new Phaser.Geom.Rectangle(600, 150, 200, 200);
const colors: Record<string, number> = { flee: 0xffc9b8, huddle: 0xfff2b8 };
const status = document.querySelector('[role=status]')!;
let said = '';
let complaint = '';

const isPenned = (sheep: Entity) => pen.contains(sprites.get(sheep)!.x, sprites.get(sheep)!.y);
const fetchSheep = async () => (await fetch('sheep.yaml', { cache: 'no-store' })).text();

function load(text: string): World {
  return uai.load('sheep.yaml', { 'sheep.yaml': text }, {
    actions: { walk: Walk, nibble },
    functions: { penned: ({ agent }) => isPenned(agent) },
    onEvent(event) {
      if (event.kind === 'log') said = event.subject;
      else complaint = event.outcome === 'success' ? 'Reloaded.' : event.subject;
    },
  });
}

/** A browser cannot watch a file, so the game fetches it and hands it over. */
async function takeEdits(world: World, text: string): Promise<void> {
  try {
    const before = text;
    text = await fetchSheep();
    if (text !== before) world.reload({ 'sheep.yaml': text });
  } catch (problem) {
    complaint = (problem as Error).message;
  }
  setTimeout(() => void takeEdits(world, text), 500);
}

class Pasture extends Phaser.Scene {
  #flock: Entity[] = [];
  #dog!: Entity;

  constructor(private readonly world: World) {
    super();
  }

  create(): void {
    this.add.rectangle(pen.centerX, pen.centerY, pen.width, pen.height, 0x8a6d3b).setStrokeStyle(4, 0x4d3a1a);
    const random = new Phaser.Math.RandomDataGenerator(['flock']);
    for (let i = 0; i < flockSize; i++) {
      const sheep = this.world.spawn('sheep', { team: 'flock' });
      sprites.set(sheep, this.add.ellipse(random.between(200, 400), random.between(150, 350), 24, 16, 0xffffff));
      this.#flock.push(sheep);
    }
    this.#dog = this.world.add({ tags: ['dog'] });
    sprites.set(this.#dog, this.add.ellipse(30, 30, 28, 12, 0x222222));
  }

  override update(_now: number, milliseconds: number): void {
    const { world } = this;
    move(sprites.get(this.#dog)!, this.input.activePointer, (dogSpeed * milliseconds) / 1000);

    world.write('position', [...sprites.keys()], [...sprites.values()]);
    world.tick(milliseconds / 1000);

    for (const sheep of this.#flock) {
      sprites.get(sheep)!.setFillStyle(colors[world.choice(sheep)?.decision ?? ''] ?? 0xffffff);
    }
    const penned = this.#flock.filter(isPenned).length;
    const remark = penned === flockSize ? 'Good dog!' : said;
    status.textContent = `${penned} of ${flockSize} in the pen. ${remark}\n${complaint}`;
  }
}

const uai = await start(wasm);
try {
  const text = await fetchSheep();
  const world = load(text);
  new Phaser.Game({
    type: Phaser.CANVAS,
    parent: 'game',
    width: field.width,
    height: field.height,
    backgroundColor: '#5c9447',
    scene: new Pasture(world),
  });
  void takeEdits(world, text);
} catch (problem) {
  status.textContent = (problem as Error).message;
}
