export const DOCUMENT_PATH = '/api/v11/openapi.json';

export interface Schema {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

type Content = Record<string, { schema?: Schema }>;

interface Operation {
  summary: string;
  tags: string[];
  security?: [];
  parameters: { name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: { 200: { content: Content } };
}

export interface OpenApi {
  servers: { url: string }[];
  paths: Record<string, Record<string, Operation>>;
}

export type Call = Operation & { method: string; path: string };

export function callsIn({ paths }: OpenApi): Call[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );
}

function choicesOf(schema: Schema): Schema[] | undefined {
  return schema.anyOf ?? schema.oneOf;
}

function valuesOf({ additionalProperties: values }: Schema): Schema | undefined {
  return typeof values === 'object' ? values : undefined;
}

/** A type in the notation of TypeScript, without the fields of its objects. */
export function typeOf(schema: Schema): string {
  const literals = 'const' in schema ? [schema.const] : schema.enum;
  if (literals) return literals.map((value) => JSON.stringify(value)).join(' | ');
  const choices = choicesOf(schema);
  if (choices) return [...new Set(choices.map(typeOf))].join(' | ');
  if (schema.items) return `Array<${typeOf(schema.items)}>`;
  const values = schema.properties ? undefined : valuesOf(schema);
  return values ? `Record<string, ${typeOf(values)}>` : (schema.type ?? 'unknown');
}

/** The objects that a value can be or hold. */
export function objectsIn(schema: Schema): Schema[] {
  if (schema.properties) return Object.keys(schema.properties).length > 0 ? [schema] : [];
  return [choicesOf(schema) ?? schema.items ?? valuesOf(schema) ?? []].flat().flatMap(objectsIn);
}
