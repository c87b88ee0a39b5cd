// Plays a script of the conformance suite, from standard input, through the package.
import { readFileSync } from 'node:fs';
import { type Command, type Entity, type EventKind, Handle, type Navigator, type Options, type Point, start,
  type Traits, UaiError, type Value, type World } from 'uai';

function parse(words: string[]): Value[] {
  const items: Value[] = [];
  for (let word = words.shift(); word !== undefined && word !== ']' && word !== ')'; word = words.shift()) {
    items.push(item(word, words));
  }
  return items;
}

function item(word: string, words: string[]): Value {
  if (word === '(') {
    const [x, y, z] = parse(words) as [number, number, number];
    return { x, y, z };
  }
  if (word === '[') return parse(words);
  if (word[0] === '@') return BigInt(word.slice(1));
  if (word[0] === '#') return new Handle(BigInt(word.slice(1)));
  const known = new Map<string, Value>([['nil', null], ['true', true], ['false', false], ['""', '']]);
  if (known.has(word)) return known.get(word)!;
  return Number.isNaN(Number(word)) ? word : Number(word);
}

function format(value: Value): string {
  if (value === null) return 'nil';
  if (value === '') return '""';
  if (typeof value === 'bigint') return `@${value}`;
  if (value instanceof Handle) return `#${value.id}`;
  if (Array.isArray(value)) return ['[', ...value.map(format), ']'].join(' ');
  if (typeof value !== 'object') return String(value);
  const { x, y, z } = value as Point;
  return `( ${x} ${y} ${z} )`;
}

const lines: string[] = [];
const print = (...values: Value[]) => lines.push(values.map(format).join(' '));
const printCommand = (c: Command) => print('command', c.kind, c.agent, c.id, c.name, ...Object.values(c.args));

const navigator: Navigator = {
  project: ({ point }) => (point.x < -20 ? null : { x: point.x, y: point.y }),
  lineOfSight: ({ from, to }) => from.x < 0 === to.x < 0,
  pathCosts: ({ from, to, filter }) => to.map(({ x, y }) =>
    y < -10 ? Infinity : (Math.abs(x - from.x) + Math.abs(y - from.y)) * (filter?.costs.get('mud') ?? 1)),
};

const options: Options = {
  commands: printCommand,
  functions: {},
  onEvent: (event) => print('event', event.kind, event.agent, event.json),
  onKeyChanged: (entity, key, value) => print('changed', key, entity, value),
};

function setOption(name: string, value: Value): void {
  const names = value as string[];
  if (name === 'seed') options.seed = value instanceof Handle ? value.id : (value as number);
  else if (name === 'variants') options.variants = names;
  else if (name === 'events') options.events = names as EventKind[];
  else if (name === 'keys') options.keys = names;
  else if (name === 'navigator') options.navigator = value ? navigator : undefined;
  else options.commands = value ? Object.fromEntries(names.map((action) => [action, printCommand])) : printCommand;
}

function answer(name: string, ...answers: Value[]): void {
  options.functions![name] = ({ agent, args }) => {
    print('asked', name, agent, ...Object.values(args));
    const next = answers.shift()!;
    answers.push(next);
    if (next === 'throw') throw new Error('boom');
    return next;
  };
}

const uai = await start();
let world: World;
let snapshot: Uint8Array;
const traits = ([name, team, position, tags]: Value[]) => ({ name, team, position, tags }) as Traits;
const owners = (entities: (Entity | null)[]) => entities.map((entity) => entity ?? 0n);

const steps: Record<string, (...args: never[]) => unknown> = {
  option: setOption,
  answers: answer,
  load: (root: string, ...paths: string[]) =>
    (world = uai.load(root, Object.fromEntries(paths.map((path) => [path, readFileSync(path)])), options)),
  handover: (name: string, path: string) => (world = uai.load(name, { [name]: readFileSync(path, 'utf8') }, options)),
  reload: (name: string, path: string) => world.reload({ [name]: readFileSync(path, 'utf8') }),
  spawn: (ai: string, ...rest: Value[]) => print('result', world.spawn(ai, traits(rest))),
  spawn_prefab: (prefab: string, ...rest: Value[]) => print('result', world.spawnPrefab(prefab, traits(rest))),
  add: (...rest: Value[]) => print('result', world.add(traits(rest))),
  emit: (tag: string, at: Point, radius: number, seconds: number) =>
    print('result', world.emit(tag, at, radius, seconds)),
  remove: (entity: Entity) => world.remove(entity),
  set_ai: (entity: Entity, ai: string) => world.setAI(entity, ai),
  set_variants: (names: string[]) => world.setVariants(names),
  write: (key: string, entities: Entity[], values: Value[]) => world.write(key, owners(entities), values),
  read: (key: string, entities: Entity[]) => print('result', world.read(key, owners(entities))),
  finish: (agent: Entity, id: number, success: boolean) => world.finish(agent, id, success),
  tick: (seconds: number) => world.tick(seconds),
  turn: (agent: Entity) => print('result', world.turn(agent)),
  snapshot: () => (snapshot = world.snapshot()),
  restore: () => print('result', [...world.restore(snapshot)].flat()),
  checkpoint: () => world.checkpoint(0),
  rewind: () => world.rewind(0),
  checksum: () => print('result', new Handle(world.checksum())),
  explain: (agent: Entity) => print('result', world.explain(agent)),
};

for (const line of readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
  const [verb, ...args] = parse(line.split(' ').filter(Boolean));
  try {
    steps[verb as string]!(...(args as never[]));
  } catch (thrown) {
    for (const error of thrown instanceof AggregateError ? thrown.errors : [thrown]) {
      if (!(error instanceof UaiError)) throw error;
      print('error', ...(error.file ? [error.file, error.line!] : []));
    }
  }
  if (verb === 'tick') print('tick');
}
console.log(lines.join('\n'));
