// One run of an example: a worker that plays it, and a frame with the inspector's page. Restarting makes another.

import { ask, type Files, type News, type Outcome, type Post } from './messages.js';

/** How long a request may wait before the project counts as having run away. */
const patienceMilliseconds = 10_000;

export interface Listener {
  news(news: News): void;
  /** The worker has stopped answering, or has begun again. */
  stuck(stuck: boolean): void;
}

/** Fetches the module. It is stored gzipped, since many hosts would not compress it; others unpack it on the way. */
export async function fetchModule(): Promise<WebAssembly.Module> {
  const response = await fetch('uai.wasm.gz');
  if (!response.ok) throw new Error(`uai.wasm.gz cannot be fetched: ${response.status} ${response.statusText}`);
  const blob = await response.blob();
  const packed = new Uint8Array(await blob.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const bytes = packed ? blob.stream().pipeThrough(new DecompressionStream('gzip')) : blob;
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export class Play {
  readonly #worker = new Worker('worker.js');
  readonly #frame = document.createElement('iframe');
  readonly #root: string;
  readonly #listener: Listener;
  #alarm?: number;
  #ended = false;

  constructor(module: WebAssembly.Module, root: string, listener: Listener) {
    this.#root = root;
    this.#listener = listener;
    this.#worker.onmessage = ({ data }: MessageEvent<News>) => listener.news(data);
    this.#worker.onerror = (event) => listener.news({ crash: event.message || 'worker.js cannot be fetched' });
    this.#worker.postMessage(module);
    addEventListener('message', this.#relay);
  }

  /** Starts from these files, or reloads. It never resolves once the play has ended. */
  load(files: Files): Promise<Outcome> {
    return this.#watch(ask<Outcome>(this.#worker, { root: this.#root, files }));
  }

  /** Shows the inspector. A load must have been good. */
  show(parent: HTMLElement): void {
    this.#frame.title = 'Inspector';
    this.#frame.src = `inspector/index.html?${encodeURIComponent(this.#root)}`;
    parent.append(this.#frame);
  }

  end(): void {
    this.#ended = true;
    removeEventListener('message', this.#relay);
    clearTimeout(this.#alarm);
    this.#worker.terminate();
    this.#frame.remove();
  }

  readonly #relay = async ({ source, data, ports }: MessageEvent<Post>) => {
    if (!source || source !== this.#frame.contentWindow) return;
    ports[0]?.postMessage(await this.#watch(ask(this.#worker, data)));
  };

  async #watch<Reply>(asked: Promise<Reply>): Promise<Reply> {
    this.#alarm ??= window.setTimeout(() => this.#listener.stuck(true), patienceMilliseconds);
    const reply = await asked;
    // A reply that was already on its way would be taken for the next play's.
    if (this.#ended) return new Promise(() => {});
    clearTimeout(this.#alarm);
    this.#alarm = undefined;
    this.#listener.stuck(false);
    return reply;
  }
}
