import type { PageData, RenderedScreen } from '../../../models/contracts/rendering.ts';

const APP_SCRIPT = /<script defer src="([^"]+)"><\/script>/;

/** A browser takes a while to prepare a font's first text, and can do so while the server renders. */
export const FONT_SAMPLES =
  '<div class="font-samples" aria-hidden="true"><i></i><b></b><code></code></div>';

function attribute(name: string, value: string): string {
  return `${name}="${value.replace(/[&"<>]/g, (char) => `&#${char.charCodeAt(0)};`)}"`;
}

/** What the app needs before its first call travels as attributes. */
export function bodyTag(page: PageData, build: string, path: string): string {
  const classes = [page.user?.isAdmin && 'admin', path === '/' && 'route-home'];
  const attributes = [
    attribute('class', classes.filter(Boolean).join(' ')),
    attribute('data-base-url', page.basePath),
    attribute('data-csrf', page.csrf ?? ''),
    attribute('data-user', JSON.stringify(page.user)),
    attribute('data-config', JSON.stringify(page.config)),
    attribute('data-languages', JSON.stringify(page.languages)),
    attribute('data-server-id', page.serverId),
    attribute('data-build', build),
  ];
  return `<body ${attributes.join(' ')}>`;
}

function linksTo(assets: readonly string[], extension: string, rel: string): string {
  const hrefs = assets.filter((file) => file.endsWith(extension));
  return hrefs.map((href) => `<link rel="${rel}" crossorigin href="./${href}">`).join('');
}

/**
 * What goes before and after a screen that the server renders. Styles and fonts load meanwhile.
 * Scripts would only compete with them, so they follow it, and the inline script starts the app.
 * The screen brings its own title.
 */
export function aroundScreen(
  head: string,
  assets: readonly string[],
): { head: string; scripts: string } {
  const [tag = '', src] = APP_SCRIPT.exec(head) ?? [];
  return {
    head: head
      .replace(tag, '')
      .replace(/<title>.*<\/title>/, '')
      .replace('</head>', `${linksTo(assets, '.css', 'stylesheet')}</head>`),
    scripts: `<link id="script" rel="preload" as="script" href="${src}">${linksTo(assets, '.js', 'modulepreload')}`,
  };
}

/** The script is inside the root, so that it can hide that before any of it is painted. */
export function screenTags(screen: RenderedScreen | null, script: string): string {
  if (!screen) return `<title>Waggle</title><div id="app">${script}</div>`;
  const { html, language, cache, assumed } = screen;
  const attributes = [
    attribute('lang', language),
    attribute('data-assumed', JSON.stringify(assumed)),
  ];
  // `<` is escaped, so that nothing in the JSON can end its element.
  const json = cache.replaceAll('<', '\\u003C');
  return `<div id="app" ${attributes.join(' ')}>${script}${html}</div>
<script type="application/json" id="cache">${json}</script>`;
}
