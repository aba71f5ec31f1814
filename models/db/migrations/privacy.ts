import { randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';
import type { Project } from '../../contracts/people/projects.ts';
import { withAllConfirmed } from '../../rules/people/confirmation.ts';
import { NO_CALLS } from '../../rules/people/projects.ts';
import type { Task } from '../schemas/system.ts';

/** Marks existing projects as confirmed, and has each private one hide the work under its paths. */
export async function confirmProjects(db: Db): Promise<void> {
  const projects = db.collection<Project>('projects');
  const earlier = projects.find(
    { confirmedPaths: { $exists: false } },
    { hint: { id: 1 }, projection: { _id: 0 } },
  );
  for (const stored of await earlier.toArray()) {
    const project = { ...withAllConfirmed(stored), wasPrivate: stored.private };
    if (project.private) {
      // Finding that work needs Git, which a migration cannot read, so a task does it.
      const task = { id: randomUUID(), actor: null, due: new Date(), attempts: 0 };
      await db.collection<Task>('tasks').insertOne({
        ...task,
        type: 'project.hold',
        payload: { project: { ...project, ...NO_CALLS } },
      });
    }
    const { confirmedPaths, wasPrivate } = project;
    await projects.updateOne({ id: project.id }, { $set: { confirmedPaths, wasPrivate } });
  }
}
