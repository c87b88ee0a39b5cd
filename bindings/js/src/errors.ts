/** A mistake in the definitions, or a warning about them. */
export interface Diagnostic {
  isError: boolean;
  file: string;
  line: number;
  column: number;
  code: string;
  message: string;
  hint: string;
}

/**
 * - `refused`: an unknown name, or a wrong type.
 * - `invalid`: the definitions have mistakes.
 * - `busy`: the call cannot be made from where it was.
 * - `disposed`: the world is.
 * - `malformed`: more than one call can carry.
 * - `bug`: a fault in uai, or no more memory or stack. The world is lost.
 */
export type ErrorKind = 'malformed' | 'refused' | 'invalid' | 'busy' | 'disposed' | 'bug';

export class UaiError extends Error {
  override name = 'UaiError';
  /** Where the first mistake in the definitions is. */
  readonly file?: string;
  readonly line?: number;

  constructor(
    readonly kind: ErrorKind,
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [],
    options?: { cause: unknown },
  ) {
    super(message, options);
    const first = diagnostics.find((diagnostic) => diagnostic.isError);
    this.file = first?.file;
    this.line = first?.line;
  }
}
