import type {
  FieldInput,
  JobField,
  JobSpec,
  JobSpecInput,
} from '../../../models/contracts/jobs/jobs.ts';
import { loadSpec } from '../../../models/db/job-spec.ts';
import {
  CLOSED,
  CODES,
  isAutomatic,
  isBuiltIn,
  namesUser,
  SAME,
} from '../../../models/rules/jobs/jobs.ts';
import { transactOnDirectory } from '../../access/directory.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { checkExpectedRevision, invalidField } from '../../core/errors.ts';
import { nextId } from '../../core/ids.ts';
import { checkedValue } from './values.ts';

function firstRepeat(names: readonly string[]): number {
  const folded = names.map((name) => name.toLowerCase());
  return folded.findIndex((name, index) => folded.indexOf(name) < index);
}

function checkOptions(path: string, { code, options }: JobField): void {
  if (options.length === 0) throw invalidField(path, 'A select needs at least one option.');
  if (firstRepeat(options) >= 0) throw invalidField(path, 'Has an option twice.');
  if (code !== CODES.status) return;
  if (!options.includes(CLOSED)) {
    throw invalidField(path, `Must have ${CLOSED}, which committing a fix sets.`);
  }
  if (options.includes(SAME)) {
    throw invalidField(path, `${SAME} is taken: as a fix status, it leaves a job as it is.`);
  }
}

/** A field's type cannot change, since jobs already hold values of that type. */
function checkSuccession(path: string, before: JobField | undefined, input: FieldInput): void {
  if (!before) throw invalidField(`${path}.code`, 'There is no such field.');
  if (before.dataType !== input.dataType) {
    throw invalidField(`${path}.dataType`, 'A field keeps its type. Add a new field instead.');
  }
}

async function fieldFrom(
  ctx: Context,
  current: JobSpec,
  input: FieldInput,
  path: string,
): Promise<JobField> {
  const before = current.fields.find(({ code }) => code === input.code);
  if (input.code !== undefined) checkSuccession(path, before, input);
  if (before && isAutomatic(before)) return { ...before, name: input.name };

  const field: JobField = {
    ...input,
    code: input.code ?? CODES.description + (await nextId(ctx, 'jobField')),
    required: input.required || isBuiltIn(input),
    options: input.dataType === 'select' ? input.options : [],
  };
  if (field.dataType === 'select') checkOptions(`${path}.options`, field);
  if (field.default !== '' && !namesUser(field)) {
    await checkedValue(ctx, `${path}.default`, field, field.default);
  }
  return field;
}

function checkWhole(current: JobSpec, fields: readonly FieldInput[]): void {
  const twin = firstRepeat(fields.map(({ name }) => name));
  if (twin >= 0) throw invalidField(`fields.${twin}.name`, 'Another field has that name.');
  const codes = fields.flatMap(({ code }) => code ?? []);
  if (new Set(codes).size < codes.length) throw invalidField('fields', 'Has a code twice.');
  const lost = current.fields.find((field) => isBuiltIn(field) && !codes.includes(field.code));
  if (lost) throw invalidField('fields', `Every job needs the field ${lost.name}.`);
}

export function editSpec(ctx: Context, input: JobSpecInput): Promise<JobSpec> {
  authorize(ctx.actor, 'jobSpec.edit');
  return transactOnDirectory(ctx, async (tx) => {
    const current = await loadSpec(tx);
    checkExpectedRevision('job spec', current.revision, input.revision);
    checkWhole(current, input.fields);
    const fields: JobField[] = [];
    for (const [index, field] of input.fields.entries()) {
      fields.push(await fieldFrom(tx, current, field, `fields.${index}`));
    }
    const spec = { fields, revision: current.revision + 1 };
    await tx.db.jobSpecs.insert(spec);
    await tx.record({ type: 'jobspec.updated', data: { spec } });
    return spec;
  });
}
