import { addHits } from './hits.ts';
import { MalformedReport, type Measured } from './types.ts';
import type { XmlVisitor } from './xml.ts';

const MAX_SOURCES = 100;

export function coberturaVisitor(onFile: (measured: Measured) => void): XmlVisitor {
  const sources: string[] = [];
  let current: { own: Measured; ofMethods: Measured } | null = null;

  return {
    open(name, { filename: file, number, hits }, parents): void {
      if (name === 'project' && parents.length === 1) {
        throw new MalformedReport('this is Clover XML. Have the tool write Cobertura or LCOV.');
      }
      if (name === 'class') {
        if (!file) throw new MalformedReport('<class> has no filename.');
        const blank = (): Measured => ({ file, sources, covered: [], uncovered: [] });
        current = { own: blank(), ofMethods: blank() };
      } else if (name === 'line') {
        if (!current) throw new MalformedReport('<line> is in no <class>.');
        addHits(parents.at(-2) === 'method' ? current.ofMethods : current.own, number, hits);
      }
    },
    text(text, parents): void {
      if (parents.at(-1) !== 'source' || text.trim() === '') return;
      if (sources.length < MAX_SOURCES) sources.push(text.trim());
    },
    close(name): void {
      if (name !== 'class' || !current) return;
      // Methods repeat their class's lines, except in Istanbul, where they count calls.
      const { own, ofMethods } = current;
      onFile(own.covered.length + own.uncovered.length > 0 ? own : ofMethods);
      current = null;
    },
  };
}
