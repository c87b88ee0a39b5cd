// The game of benchmarks/testdata/frames, through the package: frames PROJECT AI FRAMES.
import { readFileSync } from 'node:fs';
import { argv } from 'node:process';
import { start, type Vector } from 'uai';

const pace = 0.05;
const toward = (from: number, to: number) => (Math.abs(to - from) <= pace ? to : from + Math.sign(to - from) * pace);

const [project, ai, frames] = argv.slice(2) as [string, string, string];
const indexes = Array.from({ length: 1000 }, (_, i) => i);
const positions = indexes.map((i) => ({ x: (i % 40) * 4, y: Math.floor(i / 40) * 4 }));
const healths = new Float64Array(indexes.length);
const walks: ({ id: number; to: Vector } | undefined)[] = indexes.map(() => undefined);
let commands = 0;

const uai = await start();
const world = uai.load(project, { [project]: readFileSync(project) }, {
  commands({ kind, id, args }) {
    commands++;
    if (kind !== 'aborted') walks[args.who as number] = { id, to: args.to as Vector };
  },
});
const entities = indexes.map((i) => world.spawn(ai, { team: ['red', 'blue', 'green'][i % 3] }));
world.write('index', entities, indexes);
world.write('home', entities, positions);
for (let frame = 0; frame < Number(frames); frame++) {
  walks.forEach((walk, i) => {
    healths[i] = (Math.floor(frame / 4) + i * 7) % 100;
    if (!walk) return;
    const at = positions[i]!;
    at.x = toward(at.x, walk.to.x);
    at.y = toward(at.y, walk.to.y);
    if (at.x !== walk.to.x || at.y !== walk.to.y) return;
    walks[i] = undefined;
    world.finish(entities[i]!, walk.id, true);
  });
  world.write('position', entities, positions);
  world.write('health', entities, healths);
  world.tick(0.02);
}
console.log(`${commands} ${world.checksum()}`);
