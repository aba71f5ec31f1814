import { type Camera, type Scene, WebGLRenderer } from 'three';
import { SVGRenderer } from 'three/addons/renderers/SVGRenderer.js';

/** Where a scene is drawn. */
export interface Viewport {
  isSlow: boolean;
  /** The two renderers count light differently. */
  lighting: { ambient: string; direct: number };
  /** Takes the size of its holder, and returns the ratio of width to height. */
  fit(): number;
  draw(scene: Scene, camera: Camera): void;
  dispose(): void;
}

function fitter(holder: HTMLElement, renderer: Pick<SVGRenderer, 'setSize'>): Viewport['fit'] {
  let fitted = '';
  return () => {
    const { clientWidth: width, clientHeight: height } = holder;
    if (fitted !== `${width} ${height}`) renderer.setSize(width, height);
    fitted = `${width} ${height}`;
    return width / height || 1;
  };
}

function webGlViewport(holder: HTMLElement): Viewport | null {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { antialias: true, alpha: true });
  if (!context) return null;
  const renderer = new WebGLRenderer({ canvas, context, alpha: true });
  renderer.setPixelRatio(devicePixelRatio);
  holder.append(canvas);
  return {
    isSlow: false,
    lighting: { ambient: '#DDDDDD', direct: 2.4 },
    fit: fitter(holder, renderer),
    draw: (scene, camera) => renderer.render(scene, camera),
    dispose(): void {
      renderer.dispose();
      // A page may hold only a few contexts, and a review can have many models.
      renderer.forceContextLoss();
      canvas.remove();
    },
  };
}

function svgViewport(holder: HTMLElement): Viewport | null {
  if (!window.SVGSVGElement) return null;
  const renderer = new SVGRenderer();
  holder.append(renderer.domElement);
  return {
    isSlow: true,
    lighting: { ambient: '#888888', direct: 0.75 },
    fit: fitter(holder, renderer),
    draw(scene, camera): void {
      renderer.render(scene, camera);
      renderer.domElement.style.removeProperty('background-color');
    },
    dispose: () => renderer.domElement.remove(),
  };
}

/** Null in a browser that can draw neither way. */
export function openViewport(holder: HTMLElement): Viewport | null {
  return webGlViewport(holder) ?? svgViewport(holder);
}
