// @vitest-environment happy-dom
import { expect, it } from 'vitest';
import { loadModel } from './load-model.ts';

const collada = (
  kind,
) => `<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset/><library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="12">0 0 0 1 0 0 2 0 1 3 1 0</float_array>
<technique_common><accessor source="#a" count="4" stride="3"/></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<${kind} count="2"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="NORMAL" source="#s" offset="1"/><p>0 1 1 1 2 1 3 1</p><p>3 0 2 0 1 0</p></${kind}>
</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="scene">
<node id="n"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;

it.each([
  ['tristrips', '012213321'],
  ['trifans', '012023321'],
])('a COLLADA model with %s is drawn', async (kind, corners) => {
  const { children } = await loadModel({ format: 'dae', text: collada(kind) });
  const { array } = children[0].geometry.attributes.position;
  expect(array.filter((_value, index) => index % 3 === 0).join('')).toBe(corners);
});
