import { z } from 'zod';
import type { TurnKind } from '../../core/turns.ts';
import type { Agent } from './agent.ts';

export interface Tool<Input = never> {
  description: string;
  input: z.ZodObject;
  /** Tells clients which tools to ask about. The guards are those of the calls that it makes. */
  writes?: true;
  turn?: TurnKind;
  run(agent: Agent, input: Input): Promise<object>;
}

/** An unknown argument is refused, since a mistyped `line` would put a comment elsewhere. */
export function tool<Shape extends z.ZodRawShape>(
  definition: Omit<Tool<z.output<z.ZodObject<Shape>>>, 'input'> & { input: Shape },
): Tool {
  return { ...definition, input: z.strictObject(definition.input) };
}

export const Positive = z.int().min(1);
export const ReviewId = Positive.describe("The review's number");
export const VersionNumber = Positive.optional().describe(
  'A version of the review. The default is the latest',
);
export const FilePath = z.string().min(1).max(4096).describe("From the repository's root");
export const After = Positive.optional().describe('The `next` of the page before');
