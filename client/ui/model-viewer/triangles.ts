type Corners = (triangle: number) => number[];

/** Which of a run's vertices make its nth triangle. Every other one of a strip is turned over. */
const CORNERS: Record<string, Corners> = {
  tristrips: (nth) => (nth % 2 === 0 ? [nth, nth + 1, nth + 2] : [nth + 1, nth, nth + 2]),
  trifans: (nth) => [0, nth + 1, nth + 2],
};

function asTriangles(runs: Element, cornersOf: Corners): Element {
  const inputs = [...runs.querySelectorAll('input')];
  const stride = 1 + Math.max(0, ...inputs.map((input) => Number(input.getAttribute('offset'))));
  const triangles = [...runs.querySelectorAll('p')].flatMap((run) => {
    const indexes = run.textContent.trim().split(/\s+/);
    const vertex = (at: number): string[] => indexes.slice(at * stride, (at + 1) * stride);
    const length = indexes.length / stride - 2;
    return Array.from({ length }, (_, nth) => cornersOf(nth).flatMap(vertex).join(' '));
  });

  const create = (name: string): Element =>
    runs.ownerDocument.createElementNS(runs.namespaceURI, name);
  const element = create('triangles');
  element.setAttribute('count', String(triangles.length));
  element.append(...inputs, Object.assign(create('p'), { textContent: triangles.join(' ') }));
  return element;
}

/** A COLLADA file with its strips and fans as plain triangles, which is all that the loader reads. */
export function withPlainTriangles(source: string): string {
  if (!/<tri(strips|fans)\b/.test(source)) return source;
  const model = new DOMParser().parseFromString(source, 'application/xml');
  for (const [name, cornersOf] of Object.entries(CORNERS)) {
    for (const runs of model.querySelectorAll(name)) runs.replaceWith(asTriangles(runs, cornersOf));
  }
  return new XMLSerializer().serializeToString(model);
}
