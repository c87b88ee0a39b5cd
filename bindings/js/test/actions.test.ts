import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextFrame } from 'node:timers/promises';
import { type ActionClass, type ActionFunction, type Run, start, type Status, type World } from 'uai';

const uai = await start();

const walker = `
uai: 1
keys: {goal: 3, stop: false}
host:
  actions:
    walk: {params: {to: 0}}
ais:
  walker:
    tree:
      selector:
        - sequence:
            - guard: {when: not stop, do: {walk: {to: goal}}}
            - log: arrived
            - running
        - sequence: [{log: gave up}, running]
`;

let notes: string[] = [];

function begin(walk: ActionClass | ActionFunction) {
  notes = [];
  const world = uai.load('ai.yaml', { 'ai.yaml': walker }, {
    actions: { walk },
    events: ['log'],
    onEvent: (event) => notes.push(event.subject),
  });
  return { world, agent: world.spawn('walker', { name: 'w' }) };
}

async function play(world: World, frames: number) {
  for (let i = 0; i < frames; i++) {
    world.tick(1);
    await nextFrame();
  }
}

async function walkAsync(run: Run) {
  try {
    let at = 0;
    while (at < (run.args.to as number)) {
      at += await run.nextTick();
      notes.push(`at ${at}`);
    }
  } finally {
    notes.push('left');
  }
}

class Noting {
  start(run: Run) { notes.push(`start ${run.args.to}`); }
  changed(run: Run) { notes.push(`changed ${run.args.to}`); }
  restored(run: Run) { notes.push(`restored ${run.args.to}`); }
  abort() { notes.push('abort'); }
  update(): Status {
    notes.push('update');
    return 'running';
  }
}

test('an async action goes on after each later tick', async () => {
  await play(begin(walkAsync).world, 6);
  assert.deepEqual(notes, ['at 1', 'at 2', 'at 3', 'left', 'arrived']);
});

test('an async action loses no time when the game ticks several times at once', async () => {
  const { world } = begin(walkAsync);
  for (let i = 0; i < 4; i++) world.tick(1);
  await nextFrame();
  assert.deepEqual(notes, ['at 1', 'at 3', 'left']);
});

test('an aborted async action runs its finally, and nothing is thrown', async () => {
  const { world, agent } = begin(walkAsync);
  await play(world, 2);
  world.set(agent, 'stop', true);
  await play(world, 2);
  assert.deepEqual(notes, ['at 1', 'gave up', 'left']);
});

test('a class hears of each change', () => {
  const { world, agent } = begin(Noting);
  world.tick(1);
  world.set(agent, 'goal', 7);
  world.tick(1);
  world.dispose();
  assert.deepEqual(notes, ['start 3', 'update', 'changed 7', 'update', 'abort']);
});

test('a rewind and a snapshot restore what was running', () => {
  const { world, agent } = begin(Noting);
  world.tick(1);
  world.checkpoint(4);
  const saved = world.snapshot();
  world.remove(agent);
  world.rewind(4);
  assert.equal(world.isAlive(agent), true);
  assert.equal(world.restore(saved).get(agent), world.find('w'));
  assert.deepEqual(notes, ['start 3', 'update', 'abort', 'restored 3', 'abort', 'restored 3']);
  assert.throws(() => world.rewind(5), { kind: 'refused' });
});

test('an action that throws fails, and the tick throws after the rest', () => {
  const { world, agent } = begin((run) => {
    if (run.agent === agent) throw new Error('tripped');
    notes.push('second');
  });
  world.spawn('walker');
  assert.throws(() => world.tick(1), /tripped/);
  world.tick(1);
  assert.deepEqual(notes, ['second', 'gave up', 'arrived']);
});

test('what an async action throws comes from the next tick', async () => {
  const { world } = begin(() => Promise.reject(new Error('tripped')));
  await play(world, 1);
  assert.throws(() => world.tick(1), /tripped/);
  world.tick(1);
  assert.deepEqual(notes, ['gave up']);
});

test('an action may remove its agent, but not tick', () => {
  const { world } = begin((run) => {
    assert.throws(() => run.world.tick(1), { kind: 'busy' });
    run.world.remove(run.agent);
  });
  world.tick(1);
  world.tick(1);
  assert.deepEqual([world.entities(), notes], [[], []]);
});
