import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';

const example = (path: string) => readFileSync(`../../defs/${path}`, 'utf8');

test('the playground, served under a prefix', async (t) => {
  const server = spawn(process.execPath, ['playground/serve.js'], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  const address = /http\S+/.exec(String(await once(server.stdout, 'data')))![0];

  const executablePath = execFileSync('which', [process.env.UAI_BROWSER ?? 'chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(60_000);
  const problems: string[] = [];
  page.on('pageerror', (problem) => problems.push(problem.message));
  page.on('request', (request) => {
    if (request.method() !== 'GET' || !request.url().startsWith(address)) problems.push(request.url());
  });
  page.on('dialog', (dialog) => dialog.accept());

  const inspector = page.frameLocator('iframe');
  const editor = page.locator('.cm-content');
  const pick = (name: string) => page.getByLabel('Example').selectOption({ label: name });
  const press = (name: string) => page.getByRole('button', { name }).first().click();
  const says = (text: string) => page.getByRole('status').getByText(text).waitFor();
  const logs = (text: string) => inspector.locator('.logs').getByText(text).first().waitFor();
  const tick = async () => Number(await inspector.locator('#tick').textContent());
  const type = async (text: string) => {
    await editor.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };
  const changes = async <T>(read: () => Promise<T>) => {
    for (const before = await read(); (await read()) === before; ) await page.waitForTimeout(50);
  };
  const step = (name: string, run: () => Promise<void>) => t.test(name, { timeout: 120_000 }, run);
  const hello = example('hello.yaml');

  await step('plays a project with an include, and says why', async () => {
    await page.goto(address);
    await inspector.locator('.why').getByText('stand_guard').first().waitFor();
    await inspector.getByText('zombie0').first().click();
    await inspector.locator('#tab-data').click();
    await inspector.locator('#subject').getByText('zombie0').waitFor();
    await changes(() => inspector.locator('#key-position').inputValue());
    await press('combat.yaml');
    await editor.getByText(example('lib/combat.yaml').split('\n')[0]!).waitFor();
  });

  await step('finds a mistake in a table', async () => {
    await pick('battle');
    await press('abilities.csv');
    await type(example('battle/abilities.csv').replace('bolt,3', 'bolt,much'));
    await page.getByLabel('Problems').getByText('battle/abilities.csv:3').waitFor();
  });

  await step('plays an edit without starting over', async () => {
    await pick('hello');
    await logs('Hello, world');
    await type(hello.replace('log: Hello, world', 'log: Good day'));
    await logs('Good day');
    assert.ok(await inspector.locator('.logs').getByText('Hello, world').count());
  });

  await step('saves tuning into the editor', async () => {
    await inspector.locator('#tab-tune').click();
    // Tune opens whichever decision is running. The greeter still greets if either has this weight.
    const weight = inspector.getByLabel('weight, as a number');
    await weight.fill('0.6');
    await weight.press('Enter');
    await inspector.locator('#save').click();
    await inspector.locator('#confirm').click();
    await editor.getByText('weight: 0.6').waitFor();
    await editor.getByText('log: Good day').waitFor();
  });

  await step('shows a mistake at its line, and plays on', async () => {
    await type(hello.replace('weight: 0.3', 'wieght: 0.3'));
    const line = hello.split('\n').findIndex((text) => text.includes('weight: 0.3')) + 1;
    await press(`hello.yaml:${line}`);
    assert.equal(await page.locator('.cm-lintRange-error').textContent(), 'wieght');
    await inspector.getByText('Reload refused').waitFor();
    await changes(tick);
  });

  await step('keeps each example\'s text, and its last good version, across a reload', async () => {
    await page.reload();
    await editor.getByText('wieght').waitFor();
    await says('has mistakes');
    await logs('Good day');
    await pick('battle');
    await press('abilities.csv');
    await editor.getByText('bolt,much').waitFor();
  });

  await step('resets an example', async () => {
    await press('Reset');
    await editor.getByText('bolt,3').waitFor();
    await says('Edit the text');
  });

  assert.deepEqual(problems, []);
});
