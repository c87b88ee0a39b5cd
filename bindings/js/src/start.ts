import { Instance } from './instance.js';
import type { Files, Options } from './options.js';
import { World } from './world.js';

/** uai, ready to load projects. Its worlds share one WebAssembly instance. */
export interface Uai {
  /** Loads a project from its root file's path among `files`. It throws a `UaiError` if they have mistakes. */
  load(root: string, files: Files, options?: Options): World;
}

/** Starts uai from `uai.wasm`: its address, its bytes or its module. The default is the one beside this script. */
export async function start(
  wasm: string | URL | BufferSource | WebAssembly.Module = new URL('./uai.wasm', import.meta.url),
): Promise<Uai> {
  const instance = await Instance.start(await compile(wasm));
  return { load: (root, files, options = {}) => new World(instance, root, files, options) };
}

async function compile(wasm: string | URL | BufferSource | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== 'string' && !(wasm instanceof URL)) return WebAssembly.compile(wasm as BufferSource);
  // A page that is itself a file, as in Electron, fetches.
  if (String(wasm).startsWith('file:') && !('location' in globalThis)) {
    // In a variable, so that a bundler for browsers leaves it alone.
    const name = 'node:fs/promises';
    const files: typeof import('node:fs/promises') = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return WebAssembly.compile(new Uint8Array(await files.readFile(new URL(wasm))));
  }
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot fetch ${String(wasm)}: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
