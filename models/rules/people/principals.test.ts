import { expect, it } from 'vitest';
import { nameKey } from './principals.ts';

it('tells names apart by their symbols, and not by case or spacing', () => {
  const names = ['C', 'C++', 'C#', 'c #', 'Web App', 'web-app'];
  expect(names.map(nameKey)).toEqual(['c', 'c++', 'c#', 'c', 'web-app', 'web-app']);
});
