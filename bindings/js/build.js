// Builds dist/uai.wasm. It needs Go.
import { buildWasm } from './build-wasm.js';

buildWasm('./wasm', 'dist/uai.wasm');
