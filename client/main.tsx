import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import '@mantine/core/styles.layer.css';
import './app/global.css';
import { MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { takeBootstrap } from './api/page-data.ts';
import { loadLanguage } from './app/i18n.ts';
import { lookAhead } from './app/look-ahead.ts';
import { reloadWhenRestored } from './app/page-cache.ts';
import { router } from './app/routes.tsx';
import { cssVariables, theme } from './app/theme.ts';
import { adoptBootstrap } from './features/reviews/review/bootstrap.ts';
import { locale } from './ui/locale.ts';

const opening = takeBootstrap();
if (opening) adoptBootstrap(opening);
lookAhead();
reloadWhenRestored();

const app = (
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <RouterProvider router={router} />
    </MantineProvider>
  </StrictMode>
);

function draw(): void {
  // At once, or the first screen would wait behind the socket's first messages.
  flushSync(() => createRoot(document.getElementById('app') as HTMLElement).render(app));
}

if (locale.language === 'en') draw();
else void loadLanguage().then(draw);
