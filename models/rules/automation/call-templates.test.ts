import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { requestFrom } from './call-templates.ts';

const template = (more) => ({
  url: 'http://ci.example/',
  body: '',
  encoding: 'url',
  headers: [],
  ...more,
});
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('{review}', '$&', '"&<\n\\'),
);

describe('an argument', () => {
  it('comes out of a URL, a form and JSON as it went in', () => {
    fc.assert(
      fc.property(anyText, (test) => {
        const values = { test, review: 1 };
        const { url } = requestFrom(template({ url: 'http://ci.example/?a={test}&b=1' }), values);
        const form = requestFrom(template({ body: 'a={test}&b=1\n' }), values).body;
        const json = requestFrom(
          template({ body: '{"a":"{test}","b":"{review}"}', encoding: 'json' }),
          values,
        ).body;
        const read = [new URL(url).searchParams, new URLSearchParams(form)].map(Object.fromEntries);
        expect([...read, JSON.parse(json)]).toEqual(Array(3).fill({ a: test, b: '1' }));
      }),
      { seed: 2026, numRuns: 300 },
    );
  });

  it('cannot add markup to XML', () => {
    const xml = template({ body: '<d a="{description}"/>', encoding: 'xml' });
    expect(requestFrom(xml, { description: `<"&'>\u0001é` })).toMatchObject({
      method: 'POST',
      headers: { 'Content-Type': 'application/xml' },
      body: '<d a="&lt;&quot;&amp;&#39;&gt;\uFFFDé"/>',
    });
  });

  it('is left as typed if it is unknown, and a description stays out of the URL', () => {
    const url = 'http://ci.example/{constructor}?d={description}';
    expect(requestFrom(template({ url }), { description: 'Long' })).toMatchObject({
      method: 'GET',
      url: 'http://ci.example/{constructor}?d=',
    });
  });
});
