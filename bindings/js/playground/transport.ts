// The build puts this `fetch` in place of the browser's in the inspector's page, which is all that it changes there.

import { type Answer, ask } from './messages.js';

/** Has the playground around this frame pass a request to its worker. */
export function fetch(action: string, { body, signal }: { body: string; signal?: AbortSignal }): Promise<Response> {
  return new Promise((resolve, reject) => {
    if (signal) signal.onabort = () => reject(signal.reason);
    ask<Answer>(parent, { action, body }).then((answer) => resolve(new Response(answer.body, { status: answer.status })));
  });
}
