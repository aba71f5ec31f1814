import type { ProjectCalls, ProjectEdit } from '../../../models/contracts/teams/projects.ts';
import type { Context } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';
import { checkTextSize } from '../../core/parse.ts';

/** A part that is given replaces the old one whole. */
export function editCalls(
  { app }: Context,
  current: ProjectCalls,
  edit: ProjectEdit,
): ProjectCalls {
  for (const part of ['tests', 'deploy'] as const) {
    if (edit[part]?.enabled && !edit[part].url) throw invalidField(`${part}.url`, 'Is required.');
  }
  const { enabled, url = '', postBody, postFormat = 'url' } = edit.tests ?? current.tests;
  checkTextSize('tests.postBody', postBody ?? '', app.settings.limits.text_bytes);
  const deploy = edit.deploy ?? current.deploy;
  return {
    tests: { enabled, url, postBody: postBody ?? '', postFormat },
    deploy: { enabled: deploy.enabled, url: deploy.url ?? '' },
  };
}
