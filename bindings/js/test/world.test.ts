import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start, type Value } from 'uai';

const uai = await start();

const asker = `uai: 1
keys: {title: x}
host: {functions: {luck: {returns: float}}}
ais:
  asker:
    decisions:
      - {name: try, weight: 2, considerations: [{input: luck()}], actions: [running]}
      - {name: rest, weight: 0.1, actions: [running]}
`;

const load = (luck: () => Value) => uai.load('ai.yaml', { 'ai.yaml': asker }, { functions: { luck } });

test('a mistake comes with its file and line', () => {
  const files = { 'ai.yaml': 'uai: 1\ninclude: [more/a.yaml]\n', 'more/a.yaml': '# a\nais:\n  a: {tree: {wiat: 1s}}\n' };
  assert.throws(() => uai.load('ai.yaml', files), { name: 'UaiError', kind: 'invalid', file: 'more/a.yaml', line: 3 });
});

test('it tells what an agent chose', () => {
  const world = load(() => 0.25);
  const agent = world.spawn('asker');
  assert.equal(world.choice(agent), null);
  world.set(agent, 'title', '\uFEFFŻółć 🐺');
  world.tick(0.5);
  assert.deepEqual(world.choice(agent), { decision: 'try', target: agent, utility: 0.5, running: true });
  assert.equal(world.get(agent, 'title'), '\uFEFFŻółć 🐺');
  assert.deepEqual([world.ai(agent), world.ai(world.add()), world.ais()], ['asker', '', ['asker']]);
  assert.equal(world.keys().get('title'), 'string');
  const { ticks, seconds, thinks } = world.stats();
  assert.deepEqual([ticks, seconds, thinks], [1, 0.5, 1]);
});

test('a callback cannot call its own world, but can play another', () => {
  const inner = load(() => 0.125);
  const other = inner.spawn('asker');
  const world = load(() => {
    assert.throws(() => world.find('a'), { kind: 'busy' });
    inner.set(other, 'title', 'long'.repeat(1e6));
    inner.tick(1);
    return inner.choice(other)!.utility;
  });
  const agent = world.spawn('asker');
  world.tick(1);
  assert.equal(world.choice(agent)?.utility, 0.5);
  world.dispose();
  assert.throws(() => world.tick(1), { kind: 'disposed' });
});

test('a refused write is thrown by the next tick, and loses no other', () => {
  const world = load(() => 1);
  const agent = world.spawn('asker');
  const endless: Value[] = [];
  endless.push(endless);
  world.set(agent, 'titel', 'y');
  assert.throws(() => world.set(agent, 'title', endless), TypeError);
  assert.throws(() => world.set(agent, 'title', {} as Value), TypeError);
  world.set(agent, 'title', 'z');
  assert.equal(world.get(agent, 'title'), 'z');
  assert.throws(() => world.tick(1), { kind: 'refused', message: /titel/ });
  assert.equal(world.stats().ticks, 1);
});

test('bad entities and bytes give errors', () => {
  const world = load(() => 1);
  assert.equal(world.get(123456789n, 'position'), null);
  assert.throws(() => world.restore(new Uint8Array([1, 2, 3])), { kind: 'refused' });
  assert.throws(() => world.tick(NaN), { kind: 'refused' });
});

test('the most deeply nested file gives an error, and the instance lives', () => {
  const text = `uai: 1\nais: {a: {tree: ${'{invert: '.repeat(5000)}running${'}'.repeat(5000)}}}\n`;
  assert.throws(() => uai.load('ai.yaml', { 'ai.yaml': text }), { kind: 'invalid' });
  assert.deepEqual(load(() => 1).ais(), ['asker']);
});
