// Gathers the licenses of all that is built into a program, from the modules' own files.
// As a command, it prints those of the Go packages that it is given, for the GOOS and GOARCH of its environment.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { argv, env, stdout } from 'node:process';
import { fileURLToPath } from 'node:url';

const terms = /^(third.?party.?)?(licen[cs]es?|copying|notices?|patents)([.-]\w+)?$/i;

const textsOf = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path).sort().flatMap((name) => textsOf(join(path, name)))
    : [readFileSync(path, 'utf8').trimEnd()];

function section([name, folder]) {
  const files = readdirSync(folder).filter((file) => terms.test(file)).sort();
  // A Go from a system's package keeps its license elsewhere, and can still build for its owner's own use.
  if (files.length === 0 && name === 'Go') return '== Go\n\nSee https://go.dev/LICENSE\n';
  if (files.length === 0) throw new Error(`${name} has no license file in ${folder}`);
  return `== ${name}\n\n${files.flatMap((file) => textsOf(join(folder, file))).join('\n\n')}\n`;
}

/**
 * Gives the text of NOTICES.txt.
 * @param {string[]} goPackages
 * @param {Record<string, string | undefined>} goEnv
 * @param {string[]} bundled the paths of the files that a bundler has read
 */
export function notices(goPackages, goEnv, bundled = []) {
  const go = (...args) => execFileSync('go', args, { env: goEnv, encoding: 'utf8' }).trim();
  const modules = go('list', '-deps', '-f', '{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}', ...goPackages);
  const folders = new Map(modules.split('\n').sort().map((line) => line.split('\t')));
  folders.set('Go', go('env', 'GOROOT'));
  for (const path of bundled.toSorted()) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path) ?? [];
    if (name) folders.set(name, folder);
  }
  return [...folders].map(section).join('\n');
}

if (realpathSync(argv[1]) === fileURLToPath(import.meta.url)) stdout.write(notices(argv.slice(2), env));
