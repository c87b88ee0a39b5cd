import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';

test('the sample plays in a browser, and takes an edit', async (t) => {
  const server = spawn(process.execPath, ['sample/serve.js'], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  const address = /http\S+/.exec(String(await once(server.stdout, 'data')))![0];

  const executablePath = execFileSync('which', [process.env.UAI_BROWSER ?? 'chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 680 } });
  page.setDefaultTimeout(120_000);
  const problems: Error[] = [];
  page.on('pageerror', (problem) => problems.push(problem));
  const shows = (text: string) => page.getByRole('status').filter({ hasText: text }).waitFor();

  await page.goto(address);
  await shows('in the pen');
  await page.mouse.move(200, 300);
  await shows('Baa!');
  if (process.env.UAI_SCREENSHOT) await page.screenshot({ path: process.env.UAI_SCREENSHOT });

  const text = readFileSync('sample/sheep.yaml', 'utf8');
  await page.route('**/sheep.yaml', (route) => route.fulfill({ body: text.replace('weight:', 'wieght:') }));
  await shows('did you mean');
  await page.route('**/sheep.yaml', (route) => route.fulfill({ body: text.replace('weight: 3', 'weight: 4') }));
  await shows('Reloaded');
  assert.deepEqual(problems, []);
});
