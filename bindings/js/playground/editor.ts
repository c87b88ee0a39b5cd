// The text editor. Each file keeps its own cursor and its own history.

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Text } from '@codemirror/state';
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Diagnostic } from './messages.js';

const deepestIndent = 24;

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: [tags.comment, tags.punctuation], color: 'var(--muted)' },
]);

/** Indents the rest of a wrapped line beyond its start, so that it does not look like an outer field. */
const hangingIndents = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(Array.from({ length: doc.lines }, (_, i) => {
    const { from, text } = doc.line(i + 1);
    const indent = Math.min(text.search(/[^ ]|$/), deepestIndent) + 4;
    return Decoration.line({ attributes: { style: `padding-left: ${indent + 0.5}ch; text-indent: -${indent}ch` } }).range(from);
  })));

/** Where a diagnostic is. Its columns count characters, and the editor's count UTF-16 units. */
function spanOf(text: Text, { line, column, length }: Diagnostic) {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  const at = (characters: number) => found.from + [...found.text].slice(0, characters).join('').length;
  const start = Math.max(column - 1, 0);
  return { from: at(start), to: at(start + (length || 1)) };
}

export class Editor {
  readonly #view: EditorView;
  readonly #edited: (text: string) => void;
  readonly #states = new Map<string, EditorState>();
  #name = '';

  constructor(parent: HTMLElement, edited: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#edited = edited;
  }

  /** Shows a file. If it has been shown with other text, the change can be undone. */
  open(root: string, path: string, text: string): void {
    const name = `${root} ${path}`;
    if (name !== this.#name) {
      this.#states.set(this.#name, this.#view.state);
      this.#name = name;
      this.#view.setState(this.#states.get(name) ?? this.#newState(path, text));
      this.#view.dispatch({ scrollIntoView: true });
    }
    const { doc } = this.#view.state;
    if (doc.toString() !== text) this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }

  mark(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, diagnostics.map((d) => ({
      ...spanOf(state.doc, d),
      severity: d.severity === 'error' ? 'error' : 'warning',
      message: `${d.message}\n${d.hint}`.trim(),
    }))));
  }

  goTo(diagnostic: Diagnostic): void {
    const { from, to } = spanOf(this.#view.state.doc, diagnostic);
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    this.#view.focus();
  }

  #newState(path: string, doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(), lintGutter(), history(), highlightActiveLine(), bracketMatching(),
        EditorView.lineWrapping, hangingIndents,
        path.endsWith('.csv') ? [] : [yaml(), syntaxHighlighting(colors)],
        // Every edit is kept and played already, and the browser would offer to save the page.
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab, { key: 'Mod-s', run: () => true }]),
        EditorView.contentAttributes.of({ 'aria-label': path }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && this.#edited(state.doc.toString())),
      ],
    });
  }
}
