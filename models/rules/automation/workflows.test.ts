import { describe, expect, it } from 'vitest';
import { Directory } from '../people/directory.ts';
import { iteratesOver } from './call-templates.ts';
import { planRuns } from './test-runs.ts';
import { DEFAULT_RULES, decideRule, RULE_NAMES, RULE_VALUES } from './workflows.ts';

/** Two projects, each with the branches `one` and `two`, and their workflows' ids. */
function directoryOf(workflows, uses, testDefinitions = []) {
  const projects = ['a', 'b'].map((id) => ({
    id,
    workflow: uses[id] ?? null,
    tests: {},
    confirmedPaths: [[]],
    branches: ['one', 'two'].map((name) => ({
      id: name,
      paths: [],
      workflow: uses[`${id}.${name}`] ?? null,
    })),
  }));
  return new Directory({ projects, workflows, testDefinitions });
}

const A_ONE = [{ id: 'a', branches: ['one'] }];
const A_BOTH = [{ id: 'a', branches: ['one', 'two'] }];
const ALL = [...A_BOTH, { id: 'b', branches: ['one'] }];
const [LOOSE, STRICT] = [1, 2];

describe.each(RULE_NAMES)('the rule %s', (name) => {
  const values = { [LOOSE]: RULE_VALUES[name][0], [STRICT]: RULE_VALUES[name].at(-1) };
  const workflow = (id, level, enforced = []) => ({
    id,
    rules: { ...DEFAULT_RULES, [name]: values[level] },
    enforced,
  });

  it.each([
    // case, global, enforced, who uses which workflow, affected, result
    ['no project is touched', STRICT, false, { a: LOOSE }, [], STRICT],
    ['the project has no workflow', LOOSE, false, {}, A_ONE, LOOSE],
    ['the project is looser than the global default', STRICT, false, { a: LOOSE }, A_ONE, LOOSE],
    ['the project is looser than the enforced rule', STRICT, true, { a: LOOSE }, A_ONE, STRICT],
    ['the project is stricter than the enforced rule', LOOSE, true, { a: STRICT }, A_ONE, STRICT],
    [
      "the branch replaces the project's",
      LOOSE,
      false,
      { a: STRICT, 'a.one': LOOSE },
      A_ONE,
      LOOSE,
    ],
    [
      'another branch has the stricter',
      LOOSE,
      false,
      { a: STRICT, 'a.one': LOOSE },
      A_BOTH,
      STRICT,
    ],
    [
      'an untouched branch has the stricter',
      LOOSE,
      false,
      { a: LOOSE, 'a.two': STRICT },
      A_ONE,
      LOOSE,
    ],
    ['another project has the stricter', LOOSE, false, { a: LOOSE, b: STRICT }, ALL, STRICT],
    ['another project has none', STRICT, false, { a: LOOSE }, ALL, LOOSE],
    ['a workflow is gone', STRICT, false, { a: 9 }, A_ONE, STRICT],
  ])('is merged where %s', (_case, level, enforces, uses, affected, result) => {
    const global = workflow(0, level, enforces ? [name] : []);
    const directory = directoryOf([global, workflow(LOOSE, LOOSE), workflow(STRICT, STRICT)], uses);
    expect(decideRule(name, directory, affected).value).toBe(values[result]);
  });
});

describe('the tests of a version', () => {
  function planned(url, rows, pending = true) {
    const workflows = rows.map((events, id) => ({
      id,
      tests: events.map((event) => ({ id: 7, event, blocks: 'nothing' })),
    }));
    const definition = {
      id: 7,
      name: 'Unit',
      url,
      body: '',
      iterate: true,
      iteratesOver: iteratesOver({ url, body: '' }),
    };
    const directory = directoryOf(workflows, { a: 1, b: 2 }, [definition]);
    return planRuns({ projects: ALL, pending }, directory).map(({ scope, starts }) => {
      const places = scope.map(({ id, branches }) => `${id}:${branches}`);
      return `${starts} ${places.join(' ')}`;
    });
  }

  it('are the union of all workflows, each once, for those who ask', () => {
    expect(planned('', [[], ['onUpdate'], ['onDemand']])).toEqual(['unlessPassed a:one,two b:one']);
    expect(planned('', [[], [], ['onDemand']])).toEqual(['byHand b:one']);
    expect(planned('', [['onSubmit'], [], []])).toEqual([]);
    expect(planned('', [['onSubmit'], [], []], false)).toEqual(['always a:one,two b:one']);
  });

  it('iterate over what their arguments name', () => {
    const rows = [['onDemand'], [], []];
    expect(planned('{projects}', rows)).toEqual(['byHand a:one,two', 'byHand b:one']);
    expect(planned('{projects}{branch}', rows)).toEqual([
      'byHand a:one',
      'byHand a:two',
      'byHand b:one',
    ]);
  });
});
