// Runs the WebAssembly module off the page's thread. Its first message is the module, and the rest are requests.

import { wasi } from '../src/wasi.js';
import type { Files, Load, News, Post } from './messages.js';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  take(size: number): void;
  work(): number;
}

/** How much of what Go prints is shown after a crash. Its first lines say why. */
const keptOutput = 300;

/** Where each request's reply goes. */
const ports = new Map<number, MessagePort | undefined>();
let lastId = 0;
let request = new Uint8Array();
let output = '';
let crashed = false;

const tell = (news: News) => postMessage(news);

function deliver({ id, reply, saved }: { id: number; reply: unknown; saved?: Files }) {
  if (saved) tell({ saved });
  ports.get(id)?.postMessage(reply);
  ports.delete(id);
}

function guard(call: () => void) {
  try {
    if (!crashed) call();
  } catch (error) {
    crashed = true;
    tell({ crash: output.trim() || String(error) });
  }
}

async function start(module: WebAssembly.Module): Promise<Exports> {
  // Memory is looked up each time, since growing replaces it. Addresses come as signed numbers.
  const memory = () => go.memory.buffer;
  const bytes = (at: number, size: number) => new Uint8Array(memory(), at >>> 0, size >>> 0);
  const instance = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: wasi(module, memory, (text) => (output = (output + text).slice(0, keptOutput))),
    playground: {
      receive: (to: number) => bytes(to, request.length).set(request),
      send: (at: number, size: number) => deliver(JSON.parse(new TextDecoder().decode(bytes(at, size)))),
    },
  });
  const go = instance.exports as unknown as Exports;
  go._initialize();
  const work = () => guard(() => setTimeout(work, go.work()));
  work();
  return go;
}

onmessage = (first: MessageEvent<WebAssembly.Module>) => {
  const started = start(first.data);
  started.catch((error) => tell({ crash: String(error) }));
  onmessage = async (event: MessageEvent<Load | Post>) => {
    const go = await started;
    lastId++;
    ports.set(lastId, event.ports[0]);
    request = new TextEncoder().encode(JSON.stringify({ ...event.data, id: lastId }));
    guard(() => go.take(request.length));
  };
};
