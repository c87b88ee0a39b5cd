// Builds the static site into the folder that is given, or into build/playground. It needs Go.
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { argv, env, stdout } from 'node:process';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { buildWasm } from '../build-wasm.js';

const site = argv[2] ? resolve(env.INIT_CWD ?? '', argv[2]) : resolve('build/playground');
const defs = '../../defs';
const page = '../../pkg/inspector/page';

mkdirSync(site, { recursive: true });

const examples = readdirSync(defs, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.(yaml|json|csv)$/.test(path))
  .sort()
  .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(defs, path), 'utf8').replaceAll('\r\n', '\n')]);

const bundled = [];
async function bundle(entry, to, options) {
  const { metafile } = await build({
    entryPoints: [entry], outfile: join(site, to), bundle: true, minify: true, format: 'esm', metafile: true, ...options,
  });
  bundled.push(...Object.keys(metafile.inputs));
}
await bundle('playground/main.ts', 'main.js', { define: { exampleFiles: JSON.stringify(Object.fromEntries(examples)) } });
await bundle('playground/worker.ts', 'worker.js', { format: 'iife' });
await bundle(`${page}/main.js`, 'inspector/main.js', { inject: ['playground/transport.ts'] });

const wasm = buildWasm('./playground/wasm', site, bundled);
writeFileSync(`${wasm}.gz`, gzipSync(readFileSync(wasm)));
rmSync(wasm);

for (const name of ['index.html', 'playground.css']) cpSync(join('playground', name), join(site, name));
for (const name of ['index.html', 'icon.svg', 'styles']) {
  cpSync(join(page, name), join(site, 'inspector', name), { recursive: true });
}
appendFileSync(join(site, 'inspector/styles/layout.css'), readFileSync('playground/inspector.css'));
stdout.write(`Built ${site}\n`);
