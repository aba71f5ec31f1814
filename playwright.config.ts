import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.ts';
import { findProgram } from './server/core/programs.ts';

const MAIN_STORY = 'main-story.spec.ts';

/** One browser is enough for the main story, so Chromium tells it only in a run without Firefox. */
const isChromiumAlone = process.argv.includes('--project=chromium');

const CHROMIUM_FLAGS = [
  // Drawing through an emulated graphics card takes more time than drawing without one.
  '--disable-gpu',
  // A window's tabs share a renderer, and so its compiled code.
  '--process-per-site',
  // A test is over before the top compiler or a small heap pays off.
  '--js-flags=--no-opt --no-flush-bytecode --min-semi-space-size=32 --initial-old-space-size=256',
];

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './server/testing/global-setup.ts',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  use: {
    viewport: { width: 1280, height: 800 },
    // A click waits for a menu or a dialog to stop moving, and each frame is drawn in software.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    {
      // The Firefox that people install, driven over WebDriver BiDi.
      name: 'firefox',
      testMatch: MAIN_STORY,
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: { executablePath: findProgram(['firefox', 'firefox-esr']) ?? undefined },
      },
    },
    {
      name: 'chromium',
      testIgnore: isChromiumAlone ? [] : MAIN_STORY,
      use: { launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } },
    },
  ],
});
