import { describe, expect, it } from 'vitest';
import { sampleReport } from '../../testing/sample-reports.ts';
import { matchPaths } from './paths.ts';
import { readReport } from './read-report.ts';

const TREE = [
  ...['src/weigh.js', 'test/weigh.test.js', 'old/weigh.js', 'hive/__init__.py', 'hive/gain.py'],
  ...['tests/test_gain.py', 'scale/scale_test.go', 'src/a b#.js'],
];

function read(body: string | Buffer) {
  const tree = Buffer.from(TREE.join('\0'));
  return readReport({ bytes: Buffer.from(body), tree, changed: TREE });
}

const on = (file, line, more = {}) => ({ file, lines: { first: line, last: line }, ...more });
const WEIGH = { file: 'src/weigh.js', covered: [2, 5], uncovered: [3, 9, 10] };
const GAIN = { file: 'hive/gain.py', covered: [1, 4, 5, 7], uncovered: [6] };

const EXPECTED = {
  'vitest.lcov': { format: 'lcov', hits: [WEIGH] },
  'vitest.cobertura.xml': { format: 'cobertura', hits: [WEIGH] },
  'pytest.lcov': { hits: [{ covered: [] }, GAIN] },
  'pytest.cobertura.xml': { hits: [{ covered: [] }, GAIN] },
  'biome.sarif': { remarks: [on('src/weigh.js', 9, { rule: 'lint/suspicious/noDebugger' })] },
  'eslint.sarif': {
    remarks: [
      on('src/weigh.js', 2, { severity: 'error', url: expect.stringContaining('/eqeqeq') }),
      on('src/weigh.js', 9, { severity: 'warning', message: "Unexpected 'debugger' statement." }),
    ],
  },
  'vitest.junit.xml': {
    failures: [
      {
        name: 'weigh > rounds <½ g & less',
        message: 'expected 0.4 to be +0 // Object.is equality',
        details: expect.stringContaining('+ Received\n'),
      },
    ],
    remarks: [on('test/weigh.test.js', 7)],
  },
  'pytest.junit.xml': {
    failures: [{ name: 'test_loss', suite: 'tests.test_gain' }, { name: 'test_scale' }],
    remarks: [on('tests/test_gain.py', 10), on('tests/test_gain.py', 13)],
  },
  'go.junit.xml': {
    failures: [{ message: 'scale_test.go:7: got 2000, want 2' }],
    remarks: [on('scale/scale_test.go', 7)],
  },
};

const SAVED = {
  'as it is': (text) => text,
  'with a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'in UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'after blank lines': (text) => `\n\n${text}`,
  'on Windows': (text) =>
    text
      .replaceAll('file:///tmp', 'file:///D:/a')
      .replace(/(?<=SF:|<source>|filename=")[^<"\n]*/g, (path) =>
        path.replace(/^\/tmp/, 'D:').replaceAll('/', '\\'),
      ),
};

describe("a real tool's report", () => {
  it.each(Object.entries(EXPECTED))('%s is read, however it is saved', (name, expected) => {
    for (const [how, save] of Object.entries(SAVED)) {
      expect(read(save(sampleReport(name))), how).toMatchObject({ ...expected, unmatched: [] });
    }
  });
});

const sarif = (run) => JSON.stringify({ version: '2.1.0', runs: [run] });
const at = (artifactLocation, region = { startLine: 1 }) => ({
  message: { text: 'Odd' },
  locations: [{ physicalLocation: { artifactLocation, region } }],
});

describe('SARIF', () => {
  it('takes levels, messages and files from where a result points', () => {
    const rule = {
      id: 'R1',
      helpUri: 'javascript:1',
      defaultConfiguration: { level: 'note' },
      messageStrings: { one: { text: '{0} is {{odd}}' } },
    };
    const result = {
      ...at({ index: 0 }, { startLine: 2, endLine: 4, endColumn: 1 }),
      rule: { index: 0, toolComponent: { index: 0 } },
      message: { id: 'one', arguments: ['x'] },
    };
    const log = sarif({
      tool: { driver: {}, extensions: [{ rules: [rule] }] },
      originalUriBaseIds: { SRC: { uri: 'src/', uriBaseId: 'TOP' }, TOP: { uri: 'file:///w/' } },
      artifacts: [{ location: { uri: 'a%20b%23.js', uriBaseId: 'SRC' } }],
      results: [result],
    });
    const lines = { first: 2, last: 3 };
    expect(read(log).remarks).toEqual([
      {
        file: 'src/a b#.js',
        lines,
        severity: 'notice',
        message: 'x is {odd}',
        rule: 'R1',
        url: null,
      },
    ]);
  });

  it('skips what is no problem, or in no file', () => {
    const one = at({ uri: 'src/weigh.js' });
    const results = [
      { ...one, suppressions: [{ kind: 'inSource' }] },
      { ...one, kind: 'pass' },
      { ...one, baselineState: 'absent' },
      { message: { text: 'Nowhere' } },
      at({ uri: 'gone.js' }),
    ];
    expect(read(sarif({ results }))).toMatchObject({
      total: 5,
      remarks: [],
      unmatched: ['gone.js'],
    });
  });
});

describe('JUnit XML', () => {
  it('may nest, hold colours and a declared encoding, and list a flaky pass', () => {
    const xml = `<?xml version="1.0" encoding="ISO-8859-2"?><testsuite><testsuite name="inner">
      <testcase name="flaky"><flakyFailure message="once"/></testcase>
      <testcase name="\xb3"><failure><![CDATA[\x1b[31mred\x1b[0m\x07]]>&#27;[1m!</failure></testcase>
      <error message="Cannot load"/></testsuite></testsuite>`;
    expect(read(Buffer.from(xml, 'latin1')).failures).toMatchObject([
      { name: 'ł', message: 'red!' },
      { name: 'inner', message: 'Cannot load' },
    ]);
  });
});

describe('a malformed report', () => {
  const entity = (declared) =>
    `<!DOCTYPE t [<!ENTITY e ${declared}>]>\n<testsuite><testcase name="&e;"/></testsuite>`;
  it.each([
    ['', 'The body is empty.'],
    ['mode: set\na.go:1.1,2.2 1 1', 'line 1 is "mode: set"'],
    ['\n<testsuite>\n<testcase>\n</testsuite>', 'line 4, column 12: unexpected close tag'],
    ['<testsuite>\n<testcase/>', 'line 2, column 11: unclosed tag: testsuite'],
    [entity('"many"'), 'line 2, column 30: entities are not expanded'],
    [entity('SYSTEM "sample.txt"'), 'entities are not expanded'],
    [`<testsuite>${'<a>'.repeat(300)}`, 'nested more than 200 deep'],
    ['<report/>', '<report> is the root of neither'],
    ['<coverage><project/></coverage>', 'Clover'],
    [
      '<coverage><class filename="a">\n<line number="x" hits="1"/>',
      'line 2, column 27: "x" is not',
    ],
    ['SF:a\nDA:1,many\nend_of_record', 'line 2: "many" is not a count'],
    ['SF:a\r\nDA:1,1\r\n', 'line 2: it ends without end_of_record'],
    ['TN:\nDA:1,1', 'line 2: DA comes before any SF'],
    ['TN:SF:aDA:1,1end_of_record', '--data-binary'],
    ['{"runs": [\n  {"results": [,]}]}', 'JSON at line 2, column 16'],
    ['{"runs": [\n  {"results" 1', 'JSON at line 2, column 14'],
    ['{"runs": [\n', 'JSON at line 1, column 11'],
    ['{"version": "1.0.0", "runs": []}', 'at version: Must be 2.1.0'],
    [
      sarif({ results: [at({ uri: 'a' }, { startLine: 'x' })] }),
      'at runs[0].results[0].locations[0].physicalLocation.region.startLine',
    ],
  ])('%j is refused with its place', (body, reason) => {
    expect(read(body).refusal).toContain(reason);
  });
});

describe("a report's file names", () => {
  const tree = ['a.js', 'src/a.js', 'src/B.js', 'é.js', 'web/src/a.js', 'web/src/c.js'].concat([
    'api/lib/d.js',
    'app/lib/d.js',
    'main.go',
    'core/src/main/java/x/E.java',
  ]);
  it.each([
    ['are taken as they are', { './src/a.js': 'src/a.js', 'e\u0301.js': 'é.js' }],
    ['lose the checkout', { '/w/web/src/a.js': 'web/src/a.js', '/w/a.js': 'a.js' }],
    ['ignore case on Windows', { 'c:\\W\\SRC\\b.js': 'src/B.js' }],
    ['tell the subfolder together', { 'src/a.js': 'web/src/a.js', 'src/c.js': 'web/src/c.js' }],
    ['come from a container', { '/srv/src/c.js': 'web/src/c.js' }],
    ['come from two runners', { '/x/src/B.js': 'src/B.js', 'D:/y/web/src/c.js': 'web/src/c.js' }],
    ['are packages', { 'example.com/m/main.go': 'main.go', 'x/E.java': tree.at(-1) }],
    ['may fit two files', { 'lib/d.js': undefined }],
    ['may be generated', { '/w/src/B.js': 'src/B.js', '/w/dist/a.js': undefined }],
    ['may be generated, and relative', { 'dist/a.js': undefined }],
    ['may be a library', { '/w/node_modules/p/src/a.js': undefined }],
    ['may be of the system', { '/w/src/B.js': 'src/B.js', '/usr/lib/a.js': undefined }],
  ])('%s', (_what, expected) => {
    expect(Object.fromEntries(matchPaths(Object.keys(expected), tree))).toEqual(expected);
  });

  it('start from the root that a runner names', () => {
    expect(matchPaths(['lib/d.js'], tree, 'app').get('lib/d.js')).toBe('app/lib/d.js');
    expect(matchPaths(['/srv/lib/d.js'], tree, 'api/').get('/srv/lib/d.js')).toBe('api/lib/d.js');
  });
});
