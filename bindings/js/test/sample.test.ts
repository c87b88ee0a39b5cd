import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { browse } from './browser.js';

test('the sample plays in a browser, and takes an edit', async (t) => {
  const { page, address, problems } = await browse(t, 'sample/serve.js');
  const shows = (text: string) => page.getByRole('status').filter({ hasText: text }).waitFor();

  await page.goto(address);
  await shows('in the pen');
  await page.locator('canvas').hover({ position: { x: 300, y: 250 } });
  await shows('Baa!');
  if (process.env.UAI_SCREENSHOT) await page.screenshot({ path: process.env.UAI_SCREENSHOT });

  const text = readFileSync('sample/sheep.yaml', 'utf8');
  await page.route('**/sheep.yaml', (route) => route.fulfill({ body: text.replace('weight:', 'wieght:') }));
  await shows('did you mean');
  await page.route('**/sheep.yaml', (route) => route.fulfill({ body: text.replace('weight: 3', 'weight: 4') }));
  await shows('Reloaded');
  assert.deepEqual(problems, []);
});
