import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const text = (path: string) => readFileSync(path, 'utf8').trim();

test('what ships has the licenses of what is built into it', () => {
  const site = text('build/playground/NOTICES.txt');
  for (const notices of [text('dist/NOTICES.txt'), site]) {
    assert.ok(notices.includes(text('../../LICENSE')));
    assert.match(notices, /^== Go\n\nCopyright .* The Go Authors/m);
    assert.match(notices, /^== gopkg.in\/yaml.v3\n[^=]*Apache License/m);
  }
  // Only other packages name this one.
  assert.ok(site.includes(`== @lezer/common\n\n${text('node_modules/@lezer/common/LICENSE')}`));
});
