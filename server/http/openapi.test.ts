import { validate } from '@readme/openapi-parser';
import { describe, expect, it } from 'vitest';
import { openApiDocument } from './openapi.ts';

describe('the OpenAPI document', () => {
  it('is valid OpenAPI 3.1', async () => {
    const document = JSON.parse(JSON.stringify(openApiDocument('https://example.com/waggle')));
    expect(document.servers).toEqual([{ url: 'https://example.com/waggle/api/v11' }]);
    const { valid, errors = [] } = await validate(document);
    expect({ valid, errors }).toEqual({ valid: true, errors: [] });
  });
});
