// SARIF 2.1.0. Only the properties that are used are checked.
import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { MAX_MESSAGE, type Severity } from '../../../models/contracts/automation/findings.ts';
import { isWebAddress } from '../../../models/contracts/outbound.ts';
import { shorten } from './shorten.ts';
import { MalformedReport, type Remark } from './types.ts';

const MAX_RULE = 200;
const MAX_URL = 2048;
const MAX_BASES = 10;

const Text = z.string().nullish();
const Index = z.int().nullish();
const Position = z.int().min(0).nullish();
const Level = z.enum(['none', 'note', 'warning', 'error']);
/** Its items are checked one by one, so that the first fault ends the work. */
const List = z.custom<unknown[]>(Array.isArray, 'Invalid input: expected array');

const SEVERITIES: Record<z.infer<typeof Level>, Severity> = {
  none: 'notice',
  note: 'notice',
  warning: 'warning',
  error: 'error',
};

const Artifact = z.object({ uri: Text, uriBaseId: Text, index: Index });
type Artifact = z.infer<typeof Artifact>;

const Strings = z.record(z.string(), z.object({ text: Text })).nullish();

const Rule = z.object({
  id: Text,
  helpUri: Text,
  shortDescription: z.object({ text: Text }).nullish(),
  defaultConfiguration: z.object({ level: Level.nullish() }).nullish(),
  messageStrings: Strings,
});
type Rule = z.infer<typeof Rule>;

const Component = z.object({ rules: z.array(Rule).nullish(), globalMessageStrings: Strings });

const Run = z.object({
  tool: z
    .object({ driver: Component.nullish(), extensions: z.array(Component).nullish() })
    .nullish(),
  originalUriBaseIds: z.record(z.string(), Artifact).nullish(),
  artifacts: z.array(z.object({ location: Artifact.nullish() })).nullish(),
  results: List.nullish(),
});
type Run = z.infer<typeof Run>;

const Region = z
  .object({ startLine: Position, endLine: Position, endColumn: Position })
  .refine(({ startLine, endLine }) => !startLine || !endLine || endLine >= startLine, {
    path: ['endLine'],
    error: 'Must not be before startLine',
  });

const Location = z.object({
  physicalLocation: z
    .object({ artifactLocation: Artifact.nullish(), region: Region.nullish() })
    .nullish(),
});

const Result = z.object({
  ruleId: Text,
  ruleIndex: Index,
  rule: z
    .object({ id: Text, index: Index, toolComponent: z.object({ index: Index }).nullish() })
    .nullish(),
  kind: Text,
  level: Level.nullish(),
  message: z.object({
    text: Text,
    markdown: Text,
    id: Text,
    arguments: z.array(z.string()).nullish(),
  }),
  locations: z.array(Location).nullish(),
  suppressions: z.array(z.object({ status: Text })).nullish(),
  baselineState: Text,
});
type Result = z.infer<typeof Result>;

const Log = z.object({
  version: z.string().regex(/^2\./, 'Must be 2.1.0').optional(),
  runs: List,
});

function check<Value>(schema: z.ZodType<Value>, value: unknown, at: PropertyKey[]): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path = [], message = '' } = {}] = error.issues;
  const place = shorten(z.core.toDotPath([...at, ...path]), 200);
  throw new MalformedReport(`The SARIF cannot be read at ${place}: ${message}.`);
}

function fileOf(run: Run, given: Artifact): string | null {
  const artifact = given.uri ? given : run.artifacts?.[given.index ?? -1]?.location;
  if (!artifact?.uri) return null;
  let { uri, uriBaseId } = artifact;
  for (let depth = 0; uriBaseId && depth < MAX_BASES && !/^(\/|[a-z]+:)/i.test(uri); depth++) {
    const base: Artifact | undefined = run.originalUriBaseIds?.[uriBaseId];
    if (base?.uri) uri = base.uri.replace(/\/?$/, '/') + uri;
    uriBaseId = base?.uriBaseId;
  }
  // Matching decodes a `file:` address, as it does those in stack traces.
  return /^file:/i.test(uri) ? uri : percentDecode(uri);
}

function linesOf(region: z.infer<typeof Region> | null | undefined): Remark['lines'] {
  if (!region?.startLine) return null;
  const { startLine: first, endLine, endColumn } = region;
  // A region that ends before a line's first character holds nothing of that line.
  return { first, last: Math.max(first, (endLine ?? first) - (endColumn === 1 ? 1 : 0)) };
}

function textOf(run: Run, { message }: Result, rule: Rule | undefined): string {
  const { text, markdown, id, arguments: values } = message;
  const named =
    rule?.messageStrings?.[id ?? ''] ?? run.tool?.driver?.globalMessageStrings?.[id ?? ''];
  const template = text || named?.text || markdown || rule?.shortDescription?.text || '';
  if (!values) return template;
  return shorten(template, MAX_MESSAGE).replace(/\{(\d+)\}|\{\{|\}\}/g, (all, index) =>
    index ? (values[Number(index)]?.slice(0, MAX_MESSAGE) ?? all) : all.charAt(0),
  );
}

function isProblem({ kind, suppressions, baselineState }: Result): boolean {
  const isSuppressed = suppressions?.some(({ status }) => (status ?? 'accepted') === 'accepted');
  const isGone = baselineState === 'absent';
  return !isSuppressed && !isGone && kind !== 'pass' && kind !== 'notApplicable';
}

/** Gives a function that finds a result's rule, by its index or else by its id. */
function ruleFinder({ tool }: Run): (result: Result) => Rule | undefined {
  const all = [tool?.driver, ...(tool?.extensions ?? [])].flatMap((one) => one?.rules ?? []);
  const byId = new Map(all.map((rule) => [rule.id, rule]));
  return ({ rule, ruleId, ruleIndex }) => {
    const component = tool?.extensions?.[rule?.toolComponent?.index ?? -1] ?? tool?.driver;
    return component?.rules?.[rule?.index ?? ruleIndex ?? -1] ?? byId.get(ruleId ?? rule?.id ?? '');
  };
}

function remarkOf(run: Run, result: Result, rule: Rule | undefined): Remark | null {
  const place = result.locations?.[0]?.physicalLocation;
  const file = place?.artifactLocation && fileOf(run, place.artifactLocation);
  if (!file || !isProblem(result)) return null;

  const isFailure = (result.kind ?? 'fail') === 'fail';
  const level = result.level ?? (isFailure ? rule?.defaultConfiguration?.level : 'none');
  const id = shorten(result.ruleId ?? result.rule?.id ?? rule?.id ?? '', MAX_RULE);
  const url = rule?.helpUri;
  return {
    file,
    lines: linesOf(place.region),
    severity: SEVERITIES[level ?? 'warning'],
    message: shorten(textOf(run, result, rule), MAX_MESSAGE) || id,
    rule: id || null,
    url: url && url.length <= MAX_URL && isWebAddress(url) ? url : null,
  };
}

/** One item for each result, which is null if that is no problem or names no file. */
export function readSarif(log: unknown): (Remark | null)[] {
  return check(Log, log, []).runs.flatMap((given, runIndex) => {
    const run = check(Run, given, ['runs', runIndex]);
    const ruleOf = ruleFinder(run);
    return (run.results ?? []).map((one, index) => {
      const result = check(Result, one, ['runs', runIndex, 'results', index]);
      return remarkOf(run, result, ruleOf(result));
    });
  });
}
