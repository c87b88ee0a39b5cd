// Builds dist/uai.wasm. It needs Go.
import { execFileSync } from 'node:child_process';
import { env } from 'node:process';

execFileSync('go', ['build', '-buildmode=c-shared', '-trimpath', '-ldflags=-s -w', '-o', 'dist/uai.wasm', './wasm'], {
  env: { ...env, GOOS: 'wasip1', GOARCH: 'wasm' },
  stdio: 'inherit',
});
