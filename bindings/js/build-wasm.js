import { execFileSync } from 'node:child_process';
import { env } from 'node:process';

/**
 * Builds a Go package as a WebAssembly library.
 * @param {string} goPackage
 * @param {string} file
 */
export function buildWasm(goPackage, file) {
  execFileSync('go', ['build', '-buildmode=c-shared', '-trimpath', '-ldflags=-s -w', '-o', file, goPackage], {
    env: { ...env, GOOS: 'wasip1', GOARCH: 'wasm' },
    stdio: 'inherit',
  });
}
