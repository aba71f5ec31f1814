import { isDeepStrictEqual } from 'node:util';
import type {
  Project,
  ProjectCalls,
  ProjectEdit,
} from '../../../../models/contracts/people/projects.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { openFields, type SecretUse, sealFields } from '../../../core/sealed-fields.ts';

type Part = keyof ProjectCalls;

function ownerOf({ id }: Project, part: Part): string {
  return `project:${id}:${part}`;
}

export function openTests(
  { app }: Context,
  project: Project,
  use: SecretUse,
): ProjectCalls['tests'] {
  const { enabled, url, postBody, postFormat } = project.tests;
  return {
    enabled,
    postFormat,
    ...openFields(app, ownerOf(project, 'tests'), { url, postBody }, use),
  };
}

export function openDeploy(
  { app }: Context,
  project: Project,
  use: SecretUse,
): ProjectCalls['deploy'] {
  const { enabled, url } = project.deploy;
  return { enabled, ...openFields(app, ownerOf(project, 'deploy'), { url }, use) };
}

/**
 * The form sends the calls back with every save. So an administrator vouches for one only by
 * changing it or switching it on, and not by renaming its project.
 */
function withTrust<Call extends ProjectCalls[Part]>(
  { actor }: Context,
  { isTrusted = false, ...current }: Project[Part],
  call: Call,
): Call & { isTrusted: boolean } {
  const isChanged = !isDeepStrictEqual({ ...current, enabled: call.enabled }, call);
  if (isChanged) return { ...call, isTrusted: can(actor, 'call.trust') };
  const isSwitchedOn = call.enabled && !current.enabled;
  return { ...call, isTrusted: isTrusted || (isSwitchedOn && can(actor, 'call.trust')) };
}

/** A part that is given replaces the old one whole. */
export async function editCalls(
  ctx: Context,
  current: Project,
  edit: ProjectEdit,
): Promise<Pick<Project, Part>> {
  for (const part of ['tests', 'deploy'] as const) {
    if (edit[part]?.enabled && !edit[part].url) throw invalidField(`${part}.url`, 'Is required.');
  }
  let { tests, deploy } = current;
  if (edit.tests) {
    const { enabled, url = '', postFormat = 'url' } = edit.tests;
    const postBody = edit.tests.postBody ?? '';
    checkTextSize('tests.postBody', postBody, ctx.app.settings.limits.text_bytes);
    const sealed = await sealFields(ctx.app, ownerOf(current, 'tests'), { url, postBody }, tests);
    tests = withTrust(ctx, tests, { enabled, postFormat, ...sealed });
  }
  if (edit.deploy) {
    const { enabled, url = '' } = edit.deploy;
    const sealed = await sealFields(ctx.app, ownerOf(current, 'deploy'), { url }, deploy);
    deploy = withTrust(ctx, deploy, { enabled, ...sealed });
  }
  return { tests, deploy };
}
