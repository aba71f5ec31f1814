// Mermaid measures its text in a live document, where a diagram could load an outside picture. So it
// runs in a frame that may load nothing, and the result is shown as an image, which can do nothing.
import script from '@mermaid-js/tiny/dist/mermaid.tiny.js?url';

interface Mermaid {
  initialize(config: object): void;
  render(id: string, text: string): Promise<{ svg: string }>;
}

const CONFIG = {
  startOnLoad: false,
  securityLevel: 'strict',
  htmlLabels: false,
  suppressErrorRendering: true,
};

let loading: Promise<Mermaid> | undefined;

async function load(): Promise<Mermaid> {
  const { href, origin } = new URL(script, location.href);
  const policy = `default-src 'none'; script-src ${origin}; style-src 'unsafe-inline'`;
  const frame = document.createElement('iframe');
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script src="${href}"></script>`;
  frame.style.cssText = 'position: fixed; top: 0; width: 1000px; visibility: hidden';
  document.body.append(frame);
  await new Promise((resolve) => frame.addEventListener('load', resolve));
  const { mermaid } = frame.contentWindow as { mermaid?: Mermaid };
  if (mermaid) return mermaid;
  loading = undefined;
  frame.remove();
  throw new Error('Mermaid did not load.');
}

/** The address of a diagram's image. */
export async function drawDiagram(text: string, isDark: boolean): Promise<string> {
  loading ??= load();
  const mermaid = await loading;
  mermaid.initialize({ ...CONFIG, theme: isDark ? 'dark' : 'neutral' });
  const { svg } = await mermaid.render('diagram', text);

  // An image must be well-formed XML, and have a size of its own.
  const root = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');
  if (!root) throw new Error('Mermaid drew nothing.');
  root.setAttribute('width', String(root.viewBox.baseVal.width));
  root.setAttribute('height', String(root.viewBox.baseVal.height));
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
}
