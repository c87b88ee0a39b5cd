// The little of WASI that Go needs to run with no files: clocks, random numbers, and somewhere to complain.

const success = 0;
const badDescriptor = 8;
const notSupported = 52;

type Call = (...args: never[]) => number;

/** Gives all that a module imports from WASI. `print` gets its standard output and error. */
export function wasi(
  module: WebAssembly.Module,
  memory: () => ArrayBuffer,
  print: (text: string) => void,
): Record<string, Call> {
  const view = () => new DataView(memory());
  const none = (count: number, size: number) => {
    view().setUint32(count, 0, true);
    view().setUint32(size, 0, true);
    return success;
  };
  const calls: Record<string, Call> = {
    args_sizes_get: none,
    args_get: () => success,
    environ_sizes_get: none,
    environ_get: () => success,
    sched_yield: () => success,
    fd_prestat_get: () => badDescriptor,
    fd_fdstat_get: () => badDescriptor,

    clock_time_get(clock: number, _precision: bigint, to: number) {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      view().setBigUint64(to, BigInt(Math.round(milliseconds * 1e6)), true);
      return success;
    },

    random_get(to: number, size: number) {
      crypto.getRandomValues(new Uint8Array(memory(), to, size));
      return success;
    },

    fd_write(_file: number, parts: number, count: number, written: number) {
      let total = 0;
      for (let part = parts; part < parts + 8 * count; part += 8) {
        const size = view().getUint32(part + 4, true);
        print(new TextDecoder().decode(new Uint8Array(memory(), view().getUint32(part, true), size)));
        total += size;
      }
      view().setUint32(written, total, true);
      return success;
    },

    // A page cannot sleep. Go looks at the clock and asks again.
    poll_oneoff(_subscriptions: number, _events: number, _count: number, happened: number) {
      view().setUint32(happened, 0, true);
      return success;
    },

    proc_exit(status: number): never {
      throw new Error(`it exited with ${status}`);
    },
  };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from !== 'wasi_snapshot_preview1') continue;
    const call = (calls[name] ?? (() => notSupported)) as (...args: unknown[]) => number;
    // An address past 2 GiB comes as a negative number.
    calls[name] = (...args: unknown[]) => call(...args.map((arg) => (typeof arg === 'number' ? arg >>> 0 : arg)));
  }
  return calls;
}
