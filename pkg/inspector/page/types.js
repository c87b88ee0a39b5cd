// What the server sends. This file holds only types, and the page never loads it.

/**
 * @typedef {{file?: string, line?: number, column?: number}} Place
 * @typedef {string | number[] | null} Target
 * @typedef {Record<string, Target | number | boolean>} With
 *
 * @typedef {Place & {name: string, kind: 'scored' | 'boolean' | 'modifier' | 'setter', input?: number | null,
 *   x?: number | null, range?: (number | null)[], score: number, vetoed?: boolean, latched?: boolean, detail?: string}} Consideration
 * @typedef {{score: number, weight: number, utility: number, inertia?: number, vetoed_by?: string, reason?: string,
 *   bucket_score?: number, hysteresis?: number, note?: string, considerations: Consideration[] | null}} Rating
 * @typedef {{decision: string, target: Target, with?: With, utility: number}} Choice
 * @typedef {Choice & {text: string, vetoed_by?: string, change: object | null}} WhyNot
 * @typedef {Rating & Place & Choice & {running?: boolean, job?: string, steals_from?: string[]}} Candidate
 * @typedef {Rating & Place & {name: string, candidates: Candidate[]}} Bucket
 * @typedef {{chosen: Choice | null, buckets: Bucket[] | null, thought_at?: number, note?: string}} Think
 * @typedef {Place & {type: string, name?: string, path: string, text?: string, status?: string, tick?: number,
 *   order?: number, reason?: string, rating?: Rating, think?: Think, transitions?: Transition[],
 *   interrupted?: boolean, values?: string, stand_in?: boolean, why_not?: WhyNot[], children?: TreeNode[]}} TreeNode
 * @typedef {Place & {to?: string, result?: string, text?: string, checked: boolean, taken: boolean,
 *   reason?: string, taken_at?: number}} Transition
 * @typedef {{name: string, tick: number, cells: number[], vetoes: number[], tests: string[], picked: number,
 *   for?: Choice, chosen?: boolean, others?: Heat[]}} Heat
 * @typedef {Think & {serial: number, time: number, agent: string, ai: string, tick: number, tree?: TreeNode,
 *   wind_downs?: TreeNode[], why_not?: WhyNot[], targets: Record<string, number>, heat: Heat[]}} Explained
 * @typedef {{name: string, holder: number, entity?: number, on?: string, at?: (number | null)[], radius?: number,
 *   lingers?: boolean}} Claim
 * @typedef {{name: string, columns: string[], rows: string[][], count: number}} Table
 * @typedef {{name: string, uses: string[], decisions: {path: string, from: string, changed_by?: string[]}[]}} Archetype
 * @typedef {{variants: string[], changes: string[], archetypes: Archetype[], tables: Table[]}} Project
 *
 * @typedef {Place & {label: string, address: string, value: number | null, saved: number | null, text?: string, default?: boolean,
 *   read_only?: string, uses: number, users?: string[], aliased?: boolean}} Knob
 * @typedef {{type: string, name: string, params: number[], points: [number, number][],
 *   segments: {until: number, shape: number}[], samples: number[], saved?: number[]}} Shape
 * @typedef {Place & {name: string, input: string, modifier: number, range: number[], shape: number, invert: boolean,
 *   below: number, above: number}} Entry
 * @typedef {Place & {kind: string, name: string, owner: string, weight: number, entries: number[]}} Group
 * @typedef {import('./work-types.js').Work & {revision: number, base: number, root: string, cannot_save?: string,
 *   groups: Group[], entries: Entry[], shapes: Shape[], knobs: Knob[]}} Tuning
 *
 * @typedef {{serial: number, name: string, ai: string, team: string}} Member
 * @typedef {{width: number, height: number, areas: string[], runs: number[]}} Ground
 * @typedef {{severity: string, code: string, file: string, line: number, column: number, message: string,
 *   hint: string, length?: number, source?: string}} Diagnostic
 * @typedef {{refused: boolean, diagnostics: Diagnostic[], running: Diagnostic[]}} Problems
 * @typedef {{name: string, global?: boolean, type: {kind: string, of?: string, values?: string[], table?: string},
 *   description?: string, value: string, fixed?: string}} Key
 * @typedef {{serial: number, tick: number, time: number, agent: number, name: string, text: string}} LogLine
 * @typedef {{kind: 'decision' | 'node', path: string, agent?: number, name?: string}} Breakpoint
 *
 * @typedef {{serial: number, tick: number, time: number}} Instant
 * @typedef {Instant & {utilities: Record<string, number | null>, stale?: boolean}} Moment A stale one is left from another agent.
 * @typedef {{activity: number, since: number, until?: number, flapping?: boolean}} Span
 * @typedef {Pick<Tuning, 'groups' | 'entries' | 'shapes' | 'knobs'>} Curves
 * @typedef {Instant & {can_play_on: boolean, logs?: Part<LogLine[]>, retuned: boolean, curves?: Part<Curves>}} Past
 * @typedef {{agent: number, first: number, last: number}} Stretch
 * @typedef {{tick: number, ai: string, then: Think['chosen'], now: Think['chosen'], changed: boolean, lacks: string[] | null}} Verdict
 * @typedef {{name: string, thinks: number, changed: number, unknown: number, cut_short: boolean, replaying: boolean,
 *   edition: number, error?: string, changes?: Part<Stretch[]>, verdict?: Verdict}} Recording
 */

/**
 * @template T
 * @typedef {{digest: string, value: T}} Part
 */

/**
 * @typedef {object} Frame
 * @property {string} session
 * @property {number} tick
 * @property {number} time
 * @property {boolean} writes
 * @property {{paused: boolean, speed: number, cause?: string, agent?: string}} pace
 * @property {Instant} present
 * @property {Past} [past]
 * @property {Recording} [recording]
 * @property {boolean} sandbox
 * @property {string[]} activities
 * @property {{places: (number | null)[], activities: number[], flapping: number[], restarting: Record<number, string[] | undefined>}} bodies
 * @property {LogLine[]} logs
 * @property {Key[]} keys
 * @property {Claim[]} [claims]
 * @property {Part<Project>} [project]
 * @property {{serial: number, gone: boolean, spans: Span[], oldest: number, kept: number, moments: Moment[], shown: number,
 *   explained?: Explained, logs?: Part<LogLine[]>}} watched
 * @property {Part<Member[]>} [roster]
 * @property {Part<Ground | null>} [ground]
 * @property {Part<Problems>} [problems]
 * @property {Tuning} [tuning]
 */

export {};
