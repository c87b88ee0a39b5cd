// Serves build/ on a free loopback port, as any static host would. The site is a folder in it.
import { stdout } from 'node:process';
import { context } from 'esbuild';

const files = await context({});
const { port } = await files.serve({ host: '127.0.0.1', servedir: 'build' });
export const address = `http://127.0.0.1:${port}/playground/`;
stdout.write(`Play at ${address}\n`);
