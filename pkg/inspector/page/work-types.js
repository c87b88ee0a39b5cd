// What the server sends and takes for building. This file holds only types, and the page never loads it.

/**
 * @typedef {{op: 'set' | 'add' | 'remove' | 'move' | 'wrap' | 'duplicate' | 'rename', address: string, value?: unknown,
 *   name?: string, to?: string, before?: string, in?: string}} Edit
 * @typedef {{base: string, copies: string[]}} Question
 * @typedef {{id: number, edit: string, reason: string}} Misfit
 * @typedef {{unsaved: string[], edits: string[], undo?: string, redo?: string, misfits?: Misfit[], variants?: string[],
 *   warnings?: import('./types.js').Diagnostic[]}} Work
 * @typedef {{revision: number, patch: string, also: {address: string, changes: string[]}[]}} Preview
 *
 * @typedef {{name: string, definitions: string[], by_name: boolean}} Section
 * @typedef {{address: string, label: string, holds: string, single?: boolean, by_name?: boolean}} Slot
 * @typedef {{address: string, depth: number, kind: string, type?: string, name?: string, detail?: string, uses?: string,
 *   disabled?: boolean, can_disable?: boolean, in?: string, slots: Slot[]}} Row
 * @typedef {{address: string, path: string[], name: string, help?: string, words?: string[], value: string, hint?: string,
 *   kind: 'group' | 'text' | 'bool' | 'words' | 'code' | 'key', written?: boolean, required?: boolean, fields?: Field[],
 *   open?: boolean}} Field
 * @typedef {{sections: Section[], rows: Row[], selected: string, fields: Field[]}} Outline
 * @typedef {{group: string, label: string, help?: string, value: unknown, asks: Field[] | null, wraps?: boolean}} Choice
 * @typedef {{label: string, kind: string, detail?: string, description?: string, insert?: string}} Suggestion
 */

export {};
