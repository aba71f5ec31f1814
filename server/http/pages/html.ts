import type { PageData, RenderedScreen } from '../../../models/contracts/rendering.ts';

const APP_SCRIPT = /<script defer src="([^"]+)"><\/script>/;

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

function assetTag(href: string): string {
  const rel = href.endsWith('.css') ? 'stylesheet' : 'modulepreload';
  return `<link rel="${rel}" crossorigin href="${href}">`;
}

/** The app is only downloaded, since the inline script starts it. The screen brings its title. */
export function headForScreen(head: string, assets: readonly string[]): string {
  return head
    .replace(APP_SCRIPT, '<link id="script" rel="preload" as="script" href="$1">')
    .replace(/<title>.*<\/title>/, '')
    .replace('</head>', `${assets.map((file) => assetTag(`./${file}`)).join('')}</head>`);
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
