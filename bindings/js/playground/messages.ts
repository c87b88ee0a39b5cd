// What the page, the inspector's frame and the worker say to each other. wasm/ has the same in Go.

import type { Diagnostic } from '../../../pkg/inspector/page/types.js';

export type { Diagnostic };

/** Text, by path. */
export type Files = Record<string, string>;

/** Asks for files to be played. The reply is an `Outcome`. */
export interface Load {
  root: string;
  files: Files;
}

export interface Outcome {
  refused: boolean;
  diagnostics: Diagnostic[];
  /** The files that were read or tried. */
  read: string[];
}

/** A request of the inspector's page. The reply is an `Answer`. */
export interface Post {
  action: string;
  body: string;
}

export interface Answer {
  status: number;
  body: string;
}

/** What the worker says unasked. */
export interface News {
  /** What the inspector has saved. */
  saved?: Files;
  /** Why the module has stopped for good. */
  crash?: string;
}

/** Sends a request, with a port for its reply. */
export function ask<Reply>(to: Worker | Window, request: Load | Post): Promise<Reply> {
  const { port1, port2 } = new MessageChannel();
  to.postMessage(request, { transfer: [port2] });
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Reply>) => {
      port1.close();
      resolve(data);
    };
  });
}
