import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { env } from 'node:process';
import { notices } from './notices.js';

/**
 * Builds a Go package as a WebAssembly library, uai.wasm, with NOTICES.txt beside it.
 * @param {string} goPackage
 * @param {string} folder
 * @param {string[]} bundled the files that are bundled into the scripts that ship with it
 */
export function buildWasm(goPackage, folder, bundled = []) {
  const forWasm = { ...env, GOOS: 'wasip1', GOARCH: 'wasm' };
  const file = join(folder, 'uai.wasm');
  execFileSync('go', ['build', '-buildmode=c-shared', '-trimpath', '-ldflags=-s -w', '-o', file, goPackage], {
    env: forWasm,
    stdio: 'inherit',
  });
  writeFileSync(join(folder, 'NOTICES.txt'), notices([goPackage], forWasm, bundled));
  return file;
}
