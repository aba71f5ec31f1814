// Random values for a contract. They share a few names, so that they refer to each other.
import { z } from 'zod';
import type { Chance } from '../../../scripts/harness/random.ts';

function sampleOfShape(shape, chance: Chance, words: readonly string[]) {
  const sample = (inner) => sampleOfShape(inner, chance, words);
  const some = (make) => Array.from({ length: chance.below(3) }, make);
  const choices = shape.anyOf ?? shape.oneOf;
  if (choices) return sample(chance.oneOf(choices));
  if ('const' in shape) return shape.const;
  if (shape.enum) return chance.oneOf(shape.enum);
  switch (chance.oneOf([shape.type].flat())) {
    case 'object': {
      const { properties, required = [], additionalProperties: value, propertyNames } = shape;
      if (!properties) {
        return Object.fromEntries(
          value ? some(() => [sample(propertyNames ?? {}), sample(value)]) : [],
        );
      }
      const names = Object.keys(properties).filter(
        (name) => required.includes(name) || chance.happens(0.5),
      );
      return Object.fromEntries(names.map((name) => [name, sample(properties[name])]));
    }
    case 'array':
      return shape.prefixItems?.map(sample) ?? some(() => sample(shape.items ?? {}));
    case 'boolean':
      return chance.happens(0.5);
    case 'integer':
    case 'number':
      return 1 + chance.below(2);
    case 'null':
      return null;
    default:
      return chance.oneOf(words);
  }
}

/** Returns a generator of samples. Each string in a sample is one of `words`. */
export function samplerOf(contract: z.ZodType, chance: Chance, words: readonly string[]) {
  const shape = z.toJSONSchema(contract, { unrepresentable: 'any' });
  return () => sampleOfShape(shape, chance, words);
}
