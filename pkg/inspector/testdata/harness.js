// Lets a test wait until the page has caught up, however slow the machine. It is evaluated in the page.

window.caughtUp ??= (() => {
  const [fetch, setTimeout] = [window.fetch.bind(window), window.setTimeout.bind(window)];
  // `open` counts the requests and short timers under way, and `events` their starts and ends.
  let [open, events] = [0, 0];
  let polled = () => {};

  function track(work) {
    [open, events] = [open + 1, events + 1];
    return work.finally(() => ([open, events] = [open - 1, events + 1]));
  }

  window.fetch = (url, options) => {
    if (url !== 'api/frame') return track(fetch(url, options).then((reply) => reply.clone().text().then(() => reply)));
    polled();
    return fetch(url, options);
  };

  window.setTimeout = (then, milliseconds = 0) => {
    if (milliseconds < 1000) track(new Promise((resolve) => setTimeout(resolve, milliseconds)).then(then));
    // The longest takes a notice away, which must stay until the test has read it.
    else if (milliseconds < 5000) setTimeout(then, milliseconds);
  };

  const nextPoll = () => new Promise((resolve) => (polled = resolve));
  const nextDrawing = () => new Promise((resolve) => requestAnimationFrame(resolve));

  // It has caught up once it has drawn a frame that it asked for after all its other work.
  return async () => {
    for (let before = -1; before !== events || open > 0;) {
      before = events;
      for (const next of [nextPoll, nextPoll, nextDrawing, nextDrawing]) await next();
    }
    return true;
  };
})();

window.caughtUp();
