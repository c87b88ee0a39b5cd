// An example with its user's edits, which the browser keeps.

import { store, stored } from '../../../pkg/inspector/page/kept.js';
import type { Files } from './messages.js';

/** All the files of defs/, which the build puts here. */
declare const exampleFiles: Files;
const originals = exampleFiles;

/** The examples' root files. */
export const roots = Object.keys(originals).filter((path) => /^[^/]+\.yaml$/.test(path));

const changedIn = (files: Files) => Object.fromEntries(Object.entries(files).filter(([path, text]) => text !== originals[path]));

const drafts = new Map<string, Draft>();

export class Draft {
  readonly root: string;
  files: Files;
  /** The last files that played. */
  good: Files;

  private constructor(root: string) {
    this.root = root;
    const kept = stored('localStorage', `uai playground ${root}`);
    this.files = { ...originals, ...kept?.files };
    this.good = { ...originals, ...kept?.good };
  }

  /** Gives the same one each time, so that edits outlast a change of example even where nothing can be stored. */
  static of(root: string): Draft {
    const draft = drafts.get(root) ?? new Draft(root);
    drafts.set(root, draft);
    return draft;
  }

  /** The paths of the files that are not the example's own. */
  get edited(): string[] {
    return Object.keys(changedIn(this.files));
  }

  /** The versions to start from, best first. */
  get fallbacks(): Files[] {
    return [this.files, this.good, originals];
  }

  write(files: Files): void {
    this.files = { ...this.files, ...files };
    this.#keep();
  }

  played(files: Files): void {
    const changed = JSON.stringify(changedIn(files)) !== JSON.stringify(changedIn(this.good));
    this.good = files;
    // Only looking at an example must not undo what another tab has kept.
    if (changed) this.#keep();
  }

  reset(): void {
    this.good = originals;
    this.write(originals);
  }

  #keep(): void {
    store('localStorage', `uai playground ${this.root}`, { files: changedIn(this.files), good: changedIn(this.good) });
  }
}
