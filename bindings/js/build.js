// Starts dist afresh, with uai.wasm. It needs Go.
import { rmSync } from 'node:fs';
import { buildWasm } from './build-wasm.js';

rmSync('dist', { recursive: true, force: true });
buildWasm('./wasm', 'dist');
