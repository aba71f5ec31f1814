import { z } from 'zod';
import { calls, isInternalCall } from '../../models/contracts/calls.ts';
import type { CallContract } from '../../models/contracts/primitives.ts';
import { packageVersion } from '../core/package.ts';
import { takesFile } from './upload.ts';

type Json = Record<string, unknown>;

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { unrepresentable: 'any' });
  return rest;
}

function parametersIn(place: 'path' | 'query', schema: z.ZodObject | undefined): Json[] {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchema(schema);
  return Object.entries(properties).map(([name, property]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: property,
  }));
}

function replyContent(reply: z.ZodType): Json {
  if (reply instanceof z.ZodFile) return { 'application/octet-stream': {} };
  const envelope = z.object({ error: z.null(), messages: z.array(z.string()), data: reply });
  return { 'application/json': { schema: jsonSchema(envelope) } };
}

function operation(tag: string, { summary, open, params, query, body, reply }: CallContract): Json {
  const encoding = takesFile({ body }) ? 'multipart/form-data' : 'application/json';
  return {
    summary,
    tags: [tag],
    security: open ? [] : undefined,
    parameters: [...parametersIn('path', params), ...parametersIn('query', query)],
    requestBody: body && { content: { [encoding]: { schema: jsonSchema(body) } } },
    responses: {
      200: { description: 'Success', content: replyContent(reply) },
      default: { description: '`error` repeats the status, and `messages` says why' },
    },
  };
}

function describePaths(): Json {
  const paths: Record<string, Json> = {};
  for (const [name, contract] of Object.entries(calls)) {
    if (isInternalCall(name)) continue;
    const [method = '', route = ''] = name.split(' ');
    const path = route.replace(/[:*](\w+)/g, '{$1}');
    const [, tag = ''] = route.split('/');
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation(tag, contract) };
  }
  return paths;
}

let described: Json | undefined;

/** The OpenAPI document, made from the same contracts that check each request. */
export function openApiDocument(siteUrl: string): Json {
  described ??= describePaths();
  return {
    openapi: '3.1.0',
    info: { title: 'Waggle', version: packageVersion },
    servers: [{ url: `${siteUrl}/api/v11` }],
    components: {
      securitySchemes: {
        basic: { type: 'http', scheme: 'basic' },
        bearer: { type: 'http', scheme: 'bearer' },
      },
    },
    security: [{ basic: [] }, { bearer: [] }],
    paths: described,
  };
}
