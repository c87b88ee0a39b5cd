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
  const files = {
    'ai.yaml': 'uai: 1\ninclude: [more/a.yaml]\n',
    'more/a.yaml': '# a\nais:\n  a: {tree: {wiat: 1s}}\n',
  };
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

test('a warning that the game does not take goes to the console', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const world = uai.load('ai.yaml', { 'ai.yaml': asker }, {
    functions: { luck: () => assert.fail('unlucky') },
    events: ['log'],
    onEvent: () => assert.fail('it asked only for logs'),
  });
  world.spawn('asker');
  world.tick(1);
  assert.match(warn.mock.calls[0]!.arguments[0], /^ai.yaml:7: .*unlucky/);
});

test('bad entities and bytes give errors', () => {
  const world = load(() => 1);
  assert.equal(world.get(123456789n, 'position'), null);
  assert.throws(() => world.restore(new Uint8Array([1, 2, 3])), { kind: 'refused' });
  assert.throws(() => world.finish(1n, 1, 'success' as never), TypeError);
  assert.throws(() => world.tick(NaN), { kind: 'refused' });
});

const inverted = (times: number, node: string) => '{invert: '.repeat(times) + node + '}'.repeat(times);
const chain = (count: number, link: (next: number) => string, last: string) =>
  Array.from({ length: count }, (_, i) => `  n${i}: ${i < count - 1 ? link(i + 1) : last}\n`).join('');

/** Plays a tree of subtrees, whose leaf sets x to a formula made of formulas. */
function playDeep(trees: number, nodes: number, formulas: number, calls: number, last = 'x + 1'): Value {
  const text = 'uai: 1\nkeys: {x: 1}\nais: {a: {tree: {tree: n0}}}\ntrees:\n'
    + chain(trees, (next) => inverted(nodes, `{tree: n${next}}`), '{set: {x: n0()}}') + 'functions:\n'
    + chain(formulas, (next) => `${'abs('.repeat(calls)}n${next}()${')'.repeat(calls)}`, `"${last}"`);
  const world = uai.load('ai.yaml', { 'ai.yaml': text });
  const agent = world.spawn('a');
  world.tick(1);
  world.explain(agent);
  return world.get(world.restore(world.snapshot()).get(agent)!, 'x');
}

test('the deepest expression plays in the deepest tree', () => {
  assert.equal(playDeep(3, 120, 5, 60), 2);
  assert.equal(playDeep(245, 0, 195, 0), 2);
  assert.equal(playDeep(1, 0, 1, 0, `x${' + x'.repeat(240)}`), 241);
});

test('what is valid elsewhere, and too deep for the stack, is a mistake at its line', () => {
  const tooDeep = { kind: 'invalid', file: 'ai.yaml', message: /WebAssembly/ };
  assert.throws(() => playDeep(5, 190, 1, 0), tooDeep);
  assert.throws(() => playDeep(40, 190, 1, 0), tooDeep);
  assert.throws(() => playDeep(1, 0, 10, 60), tooDeep);
  assert.throws(() => playDeep(1, 0, 2, 190), tooDeep);
  assert.throws(() => playDeep(1, 0, 1, 0, `x${'+x'.repeat(4990)}`), tooDeep);
  assert.throws(() => playDeep(1, 0, 1, 0, `${'x>0?1:'.repeat(1600)}x`), tooDeep);
});

/** Plays subtrees that each hand on their parameter, wrapped in calls. */
function playHandedOn(trees: number, calls: number): Value {
  const root = (node: string) => `{params: {p: 0.5}, root: ${node}}`;
  const wrapped = `${'abs('.repeat(calls)}p${')'.repeat(calls)}`;
  const text = 'uai: 1\nkeys: {x: -1.5}\nais: {a: {tree: {tree: {name: n0, with: {p: x}}}}}\ntrees:\n'
    + chain(trees, (next) => root(`{tree: {name: n${next}, with: {p: "${wrapped}"}}}`), root('{set: {x: p}}'));
  const world = uai.load('ai.yaml', { 'ai.yaml': text });
  const agent = world.spawn('a');
  world.tick(1);
  return world.get(agent, 'x');
}

test('depth that parameters build up counts too', () => {
  assert.equal(playHandedOn(5, 60), 1.5);
  assert.equal(playHandedOn(240, 1), 1.5);
  // Line 9 has the fifth subtree, whose argument is 300 deep.
  assert.throws(() => playHandedOn(100, 60), { kind: 'invalid', line: 9, message: /WebAssembly/ });

  const nested = (times: number, name: string, inner: string) => `${name}(`.repeat(times) + inner + ')'.repeat(times);
  const text = `uai: 1\nkeys: {x: 1.5}\nais: {a: {tree: {set: {x: "${nested(60, 'f', 'x')}"}}}}\n`
    + `functions:\n  f: {params: [{name: p, type: float}], value: "p${' + x'.repeat(180)}"}\n`;
  assert.throws(() => uai.load('ai.yaml', { 'ai.yaml': text }), { kind: 'invalid', message: /WebAssembly/ });
});

test('the most deeply nested file gives an error, and the instance lives', () => {
  const text = `uai: 1\nais: {a: {tree: ${'{invert: '.repeat(5000)}running${'}'.repeat(5000)}}}\n`;
  assert.throws(() => uai.load('ai.yaml', { 'ai.yaml': text }), { kind: 'invalid' });
  assert.deepEqual(load(() => 1).ais(), ['asker']);
});
