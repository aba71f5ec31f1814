// Random values for a contract. They share a few names, so that they refer to each other.
import { z } from 'zod';
import type { SeededRandom } from '../../../scripts/harness/random.ts';

function sampleOfShape(shape, random: SeededRandom, words: readonly string[]) {
  const sample = (inner) => sampleOfShape(inner, random, words);
  const some = (make) => Array.from({ length: random.below(3) }, make);
  const choices = shape.anyOf ?? shape.oneOf;
  if (choices) return sample(random.oneOf(choices));
  if ('const' in shape) return shape.const;
  if (shape.enum) return random.oneOf(shape.enum);
  switch (random.oneOf([shape.type].flat())) {
    case 'object': {
      const { properties, required = [], additionalProperties: value, propertyNames } = shape;
      if (!properties) {
        return Object.fromEntries(
          value ? some(() => [sample(propertyNames ?? {}), sample(value)]) : [],
        );
      }
      const names = Object.keys(properties).filter(
        (name) => required.includes(name) || random.happens(0.5),
      );
      return Object.fromEntries(names.map((name) => [name, sample(properties[name])]));
    }
    case 'array':
      return shape.prefixItems?.map(sample) ?? some(() => sample(shape.items ?? {}));
    case 'boolean':
      return random.happens(0.5);
    case 'integer':
    case 'number':
      return 1 + random.below(2);
    case 'null':
      return null;
    default:
      return random.oneOf(words);
  }
}

/** Returns a generator of samples. Each string in a sample is one of `words`. */
export function samplerOf(contract: z.ZodType, random: SeededRandom, words: readonly string[]) {
  const shape = z.toJSONSchema(contract, { unrepresentable: 'any' });
  return () => sampleOfShape(shape, random, words);
}
