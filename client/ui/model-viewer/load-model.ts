import { Box3, DoubleSide, LoadingManager, Mesh, MeshLambertMaterial, type Object3D } from 'three';
import { ColladaLoader } from 'three/addons/loaders/ColladaLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import type { Model } from './formats.ts';
import { withPlainTriangles } from './triangles.ts';

const CLAY = '#9DB2CC';

/** A model can name textures on any host. Only its shape is shown, so none is fetched. */
const offline = new LoadingManager().setURLModifier(() => 'data:,');

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The model's download failed with ${response.status}.`);
  return response.arrayBuffer();
}

/** The loaders know only LF, and tell a text STL by its first word. */
function tidy(text: string): string {
  return text.trimStart().replace(/\r\n?/g, '\n');
}

async function parse({ format, url, text }: Model): Promise<Object3D | undefined> {
  if (format === 'stl') {
    const geometry = new STLLoader().parse(text ? tidy(text) : await fetchBytes(url));
    // Many exporters leave the normals at zero.
    geometry.computeVertexNormals();
    return new Mesh(geometry);
  }
  const source = tidy(text ?? new TextDecoder().decode(await fetchBytes(url)));
  if (format === 'obj') return new OBJLoader().parse(source);
  return new ColladaLoader(offline).parse(withPlainTriangles(source), '')?.scene;
}

/** Throws unless there is something to see. */
export async function loadModel(model: Model): Promise<Object3D> {
  const object = await parse(model);
  const bounds = object && new Box3().setFromObject(object);
  const extent = bounds?.min.distanceTo(bounds.max) ?? 0;
  if (!object || !(extent > 0 && Number.isFinite(extent)))
    throw new Error('The model has no shape.');

  const material = new MeshLambertMaterial({ color: CLAY, side: DoubleSide, flatShading: true });
  object.traverse((part) => {
    if (part instanceof Mesh) part.material = material;
  });
  return object;
}
