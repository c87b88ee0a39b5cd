// Bundles the sample, and serves it on a free loopback port.
import { stdout } from 'node:process';
import { context } from 'esbuild';

const sample = await context({
  entryPoints: ['sample/main.ts'],
  bundle: true,
  format: 'esm',
  loader: { '.wasm': 'file' },
  outdir: 'sample',
  write: false,
});
const { port } = await sample.serve({ host: '127.0.0.1', servedir: 'sample' });
export const address = `http://127.0.0.1:${port}/`;
stdout.write(`Play at ${address}\n`);
