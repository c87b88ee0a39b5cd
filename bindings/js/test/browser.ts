import { execFileSync } from 'node:child_process';
import type { TestContext } from 'node:test';
import { stop } from 'esbuild';
import { chromium } from 'playwright-core';

/** How long a page may take over anything before it counts as hung. */
export const patienceMilliseconds = 180_000;

/** Runs a script that serves a site, and starts a Chromium, for the rest of a test. `problems` gathers what the page throws. */
export async function browse(t: TestContext, serve: string) {
  // esbuild serves from a process of its own. If that outlived this one, the test runner would wait for it for ever.
  t.after(() => stop());
  const { address }: { address: string } = await import(`../${serve}`);

  const executablePath = execFileSync('which', [process.env.UAI_BROWSER || 'chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(patienceMilliseconds);
  const problems: string[] = [];
  page.on('pageerror', (problem) => problems.push(problem.message));
  page.on('request', (request) => {
    if (request.method() !== 'GET' || !request.url().startsWith(address)) problems.push(`it asked for ${request.url()}`);
  });
  return { page, address, problems };
}
