import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { browse, patienceMilliseconds } from './browser.js';

const example = (path: string) => readFileSync(`../../defs/${path}`, 'utf8');

test('the playground, served under a prefix', async (t) => {
  const { page, address, problems } = await browse(t, 'playground/serve.js');
  page.on('dialog', (dialog) => dialog.accept());
  // The page starts over after ten seconds with no answer, which a busy machine could take for a runaway project.
  await page.addInitScript('const later = setTimeout; window.setTimeout = (run, wait) => (wait >= 10_000 ? 0 : later(run, wait))');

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
  const until = async (holds: () => Promise<boolean>) => {
    while (!(await holds())) await page.waitForTimeout(50);
  };
  // The game plays on meanwhile, so each step waits only for what stays true, or comes again and again.
  const step = (name: string, run: () => Promise<void>) => t.test(name, { timeout: patienceMilliseconds }, run);
  const hello = example('hello.yaml');

  await step('plays a project with an include, and says why', async () => {
    await page.goto(address);
    await inspector.locator('.why').getByText('survive').first().waitFor();
    await inspector.locator('#entities').getByText('zombie0').click();
    await inspector.locator('#tab-data').click();
    await inspector.locator('#subject').getByText('zombie0').waitFor();
    // It starts at an x of 1, and follows the player to the east.
    await until(async () => Number(/[\d.]+/.exec(await inspector.locator('#key-position').inputValue())) > 1);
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
    await inspector.getByLabel('What to tune').selectOption({ label: 'greet' });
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
    const refusedAt = await tick();
    await until(async () => (await tick()) > refusedAt);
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
