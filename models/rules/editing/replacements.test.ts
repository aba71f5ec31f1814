import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as Y from 'yjs';
import { documentOf } from './documents.ts';
import { removedBy, undoing, wholeChanges } from './replacements.ts';
import { rewriteText } from './rewrites.ts';

/** As on the server, each step loads the document anew, which drops its deleted text. */
function scene(start: string) {
  let text = new Y.Doc().getText('a');
  const replacements = [];
  function change(changes) {
    rewriteText(text, changes);
    text = documentOf([Y.encodeStateAsUpdate(text.doc)]).getText('a');
    return text.toString();
  }
  change([{ start: 0, end: 0, text: start }]);
  return {
    person: (wanted) => change(wholeChanges(text.toString(), wanted)),
    agent(wanted) {
      const changes = wholeChanges(text.toString(), wanted);
      replacements.push({ client: text.doc.clientID, removed: removedBy(text, changes) });
      change(changes);
    },
    undo: () => change(undoing(text, replacements)),
  };
}

describe("undoing an agent's replacements", () => {
  it('gives back the text, however they overlap', () => {
    const texts = fc.string({ unit: fc.constantFrom('a', 'b', 'c', '\n', '🐝'), maxLength: 20 });
    const property = fc.property(texts, fc.array(texts, { maxLength: 5 }), (start, steps) => {
      const { agent, undo } = scene(start);
      for (const step of steps) agent(step);
      expect(undo()).toBe(start);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });

  it('keeps what a person typed and deleted, also inside its text', () => {
    const { agent, person, undo } = scene('one\ntwo\nthree\n');
    agent('one\nTWO\nadded\nthree\n');
    person('one\nTWO\nadded\nmine\n');
    person('zero\none\nTW!O\nadded\nmine\n');
    expect(undo()).toMatch(/^zero\none\n(two!|!two)\nmine\n$/);
  });
});
