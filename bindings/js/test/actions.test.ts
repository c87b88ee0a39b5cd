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

function begin(walk: ActionClass | ActionFunction, text = walker) {
  notes = [];
  const world = uai.load('ai.yaml', { 'ai.yaml': text }, {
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
  notes.push('taken up');
  world.tick(1);
  assert.deepEqual(notes, ['start 3', 'update', 'abort', 'restored 3', 'abort', 'taken up', 'restored 3', 'update']);
  assert.throws(() => world.rewind(5), { kind: 'refused' });
});

test('an agent that is removed right after a restore has no action restored', () => {
  const { world, agent } = begin(Noting);
  world.tick(1);
  world.remove(world.restore(world.snapshot()).get(agent)!);
  world.tick(1);
  assert.deepEqual(notes, ['start 3', 'update', 'abort']);
});

test('each of several restores of some entities has its actions restored', () => {
  const { world, agent } = begin(Noting);
  const other = world.spawn('walker');
  world.tick(1);
  const saves = [world.snapshot([agent]), world.snapshot([other])];
  world.remove(agent);
  world.remove(other);
  for (const save of saves) world.restore(save);
  notes = [];
  world.tick(1);
  assert.deepEqual(notes, ['restored 3', 'restored 3', 'update', 'update']);
});

test('a checkpoint right after a restore has the restored action', () => {
  const { world } = begin(Noting);
  world.tick(1);
  world.restore(world.snapshot());
  world.checkpoint(0);
  world.rewind(0);
  assert.deepEqual(notes, ['start 3', 'update', 'abort', 'restored 3', 'abort', 'restored 3']);
});

test('an async action does not go on once its agent is removed, even after a tick', async () => {
  const { world, agent } = begin(walkAsync);
  await play(world, 1);
  world.tick(1);
  world.remove(agent);
  await nextFrame();
  assert.deepEqual(notes, ['left']);
});

test('a function may make the action, and a class may have update as a field', () => {
  begin(() => new Noting()).world.tick(1);
  assert.deepEqual(notes, ['start 3', 'update']);
  const { world } = begin(class { update = (): Status => 'failure'; });
  world.tick(1);
  world.tick(1);
  assert.deepEqual(notes, ['gave up']);
});

test('an instant action that tries to go on is an error', async () => {
  const instant = walker.replace('walk: {params', 'walk: {instant: true, params');
  assert.throws(() => begin(Noting, instant).world.tick(1), /walk is declared instant/);
  assert.deepEqual(notes, ['arrived', 'start 3', 'update', 'abort']);
  const { world } = begin(walkAsync, instant);
  await play(world, 1);
  assert.throws(() => world.tick(1), /walk is declared instant/);
  assert.deepEqual(notes, ['arrived', 'left']);
});

test('a reload that drops an action aborts it', () => {
  const { world } = begin(Noting);
  world.tick(1);
  world.reload({ 'ai.yaml': walker.replace('{walk: {to: goal}}', 'running') });
  world.tick(1);
  assert.deepEqual(notes, ['start 3', 'update', 'abort']);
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
