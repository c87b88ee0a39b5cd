// The page: picks an example, and has each edit played.

import { byId, h, render, valueOf } from '../../../pkg/inspector/page/dom.js';
import { store, stored } from '../../../pkg/inspector/page/kept.js';
import { followSystemTheme } from '../../../pkg/inspector/page/palette.js';
import { prose } from '../../../pkg/inspector/page/widgets.js';
import { Draft, roots } from './draft.js';
import { Editor } from './editor.js';
import type { Diagnostic, Files, News, Outcome } from './messages.js';
import { fetchModule, Play } from './play.js';

const firstExample = 'level.yaml';
/** How long typing must pause before it is played. */
const typingMilliseconds = 300;
const mostProblems = 50;

const nameOf = (root: string) => root.replace(/\.yaml$/, '');

/** The example that the address names, or else the one that was open last. */
function wantedRoot(): string {
  const wanted = [`${location.hash.slice(1)}.yaml`, stored('localStorage', 'uai playground')];
  return wanted.find((root) => roots.includes(root)) ?? firstExample;
}

const editor = new Editor(byId('editor'), (text) => write({ [path]: text }));
let module: WebAssembly.Module | undefined;
let draft = Draft.of(wantedRoot());
/** The file in the editor, and the others that the project has read. */
let path = draft.root;
let paths = new Set<string>();
let play: Play | undefined;
/** The latest text that the play was given, and the latest answer about such a text. */
let offered: Files | undefined;
let outcome: Outcome | undefined;
let loading = false;
let crash = '';
let stuck = false;
let typing: number | undefined;

function pick(root: string) {
  draft = Draft.of(root);
  path = root;
  paths = new Set([root, ...draft.edited]);
  store('localStorage', 'uai playground', root);
  history.replaceState(null, '', `#${nameOf(root)}`);
  restart();
}

async function restart() {
  play?.end();
  outcome = undefined;
  stuck = false;
  showFile(path);
  if (!module) return;
  crash = '';
  loading = true;
  play = new Play(module, draft.root, { news: hear, stuck: noteStuck });
  draw();
  offered = draft.files;
  for (const files of draft.fallbacks) {
    if (await load(play, files)) break;
  }
  // An older version plays, and the inspector is still to hear of the mistakes.
  if (draft.good !== offered) offered = undefined;
  play.show(byId('inspector'));
  loading = false;
  await playEdits();
}

/** Gives whether the files play. */
async function load(into: Play, files: Files): Promise<boolean> {
  const result = await into.load(files);
  if (!result.refused) draft.played(files);
  for (const read of result.read) {
    if (read in files) paths.add(read);
  }
  // Its lines would be the wrong ones for any other text.
  if (files === draft.files) {
    outcome = result;
    markProblems();
  }
  draw();
  return !result.refused;
}

/** Loads one version at a time, so that typing cannot pile them up. */
async function playEdits() {
  if (crash || stuck) return restart();
  if (!play || loading) return;
  loading = true;
  while (offered !== draft.files) {
    offered = draft.files;
    await load(play, offered);
  }
  loading = false;
}

function write(files: Files) {
  if (Object.entries(files).every(([name, text]) => draft.files[name] === text)) return;
  draft.write(files);
  clearTimeout(typing);
  typing = window.setTimeout(playEdits, typingMilliseconds);
  draw();
}

function hear(news: News) {
  crash = news.crash ?? crash;
  for (const [name, text] of Object.entries(news.saved ?? {})) {
    if (text === draft.files[name]) continue;
    // Through the editor, so that it can be undone there.
    showFile(name);
    editor.open(draft.root, name, text);
  }
  draw();
}

function noteStuck(is: boolean) {
  if (stuck === is) return;
  stuck = is;
  draw();
  if (stuck && offered !== draft.files) restart();
}

function reset() {
  if (!confirm(`Drop your edits to ${draft.edited.join(', ')}?`)) return;
  draft.reset();
  restart();
}

function markProblems() {
  editor.mark(outcome?.diagnostics.filter(({ file }) => file === path) ?? []);
}

function showFile(shown: string) {
  path = shown;
  editor.open(draft.root, path, draft.files[path] ?? '');
  markProblems();
  draw();
}

function goTo(diagnostic: Diagnostic) {
  if (!(diagnostic.file in draft.files)) return;
  showFile(diagnostic.file);
  editor.goTo(diagnostic);
}

function status(): [tone: string, words: string] {
  if (crash) return ['bad', `uai has stopped: ${crash}`];
  if (stuck) return ['bad', 'This version does not answer. An edit, Restart or Reset ends it.'];
  if (!outcome) return ['', module ? 'Starting…' : 'Fetching uai…'];
  if (outcome.refused) return ['bad', 'This version has mistakes. The last good one plays on.'];
  if (draft.edited.length === 0) return ['', 'Edit the text, and it plays at once.'];
  return ['good', 'Your edits are playing. Restart spawns the entities anew.'];
}

function problem(diagnostic: Diagnostic) {
  const { severity, file, line, message, hint } = diagnostic;
  return h('li', {}, h('button', { onclick: () => goTo(diagnostic) },
    h('span.pill', { class: severity === 'error' ? 'bad' : 'warn' }, line ? `${file}:${line}` : file), ' ',
    h('b', {}, prose(message)), ' ', h('span.note', {}, prose(hint))));
}

function draw() {
  const { edited } = draft;
  const [tone, words] = status();
  const problems = (outcome?.diagnostics ?? []).toSorted((a, b) => a.severity.localeCompare(b.severity));
  render(byId('controls'),
    h('select', { 'aria-label': 'Example', value: draft.root, onchange: (event: Event) => pick(valueOf(event)) },
      roots.map((value) => h('option', { value }, nameOf(value)))),
    h('button', { title: 'Play the scenario from its start', disabled: !module, onclick: restart }, 'Restart'),
    h('button', { title: 'Go back to the example\'s own text', disabled: edited.length === 0, onclick: reset }, 'Reset'));
  render(byId('files'), [...paths].map((name) => h('button', {
    'aria-pressed': String(name === path), title: name, onclick: () => showFile(name),
  }, name.replace(/.*\//, ''), edited.includes(name) && h('span.edited', { title: 'Edited' }))));
  render(byId('state'), h('p', { class: tone }, words));
  render(byId('problems'), problems.slice(0, mostProblems).map(problem));
}

followSystemTheme();
// The inspector's frame has the button for the theme.
addEventListener('storage', followSystemTheme);
addEventListener('hashchange', () => pick(wantedRoot()));
pick(draft.root);
try {
  module = await fetchModule();
  restart();
} catch (error) {
  hear({ crash: String(error) });
}
