/** What `:id` stands for, by the word before it. */
function idAfter(word: string, scene) {
  const ids = {
    users: 'stranger',
    faces: 'stranger',
    groups: 'crew',
    projects: scene.project,
    ':type': scene.project,
    changes: scene.change,
    jobs: scene.job,
    comments: scene.comment,
    edit: scene.comment,
    attachments: scene.attachment,
    contents: scene.content,
    drafts: scene.draft,
    edits: scene.edit,
  };
  return ids[word] ?? scene.review;
}

/** A route's path, aimed at the things of a scene unless `own` names others. */
export function aim(route: string, scene, own = {}) {
  const values = { ...scene, name: scene.depot, kind: 'reviews', type: 'project' };
  Object.assign(values, {
    vote: 'clear',
    provider: 'ldap',
    page: 'settings',
    status: 'fail',
    version: 1,
    path: own.path ?? scene.path,
    ...own.params,
  });
  return route
    .replace(/[{}]/g, '')
    .replace(/([^/]+)\/:id\b/, (_all, word) => `${word}/${own.id ?? idAfter(word, scene)}`)
    .replace(/[:*](\w+)/g, (_all, name) => values[name] ?? 'wrong');
}
