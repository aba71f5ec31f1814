import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import '@mantine/core/styles.layer.css';
import './app/global.css';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { pageData } from './api/stores.ts';
import { loadLanguage } from './app/i18n.ts';
import { Providers } from './app/Providers.tsx';
import { routes } from './app/routes.tsx';
import { startInBrowser } from './app/start.ts';
import { locale } from './ui/locale.ts';

startInBrowser();

const router = createBrowserRouter(routes, { basename: pageData().basePath || '/' });
const app = (
  <StrictMode>
    <Providers>
      <RouterProvider router={router} />
    </Providers>
  </StrictMode>
);

function draw(): void {
  // Render synchronously, or the first paint would queue behind the socket's first messages.
  flushSync(() => createRoot(document.getElementById('app') as HTMLElement).render(app));
}

if (locale().language === 'en') draw();
else void loadLanguage().then(draw);
