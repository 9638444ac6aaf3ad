// The use cases that the editor may ask for. Each is the function of that name in its module, which loads on demand.

/** These start none of the project's programs and ask no model, so an untrusted workspace may use them. */
export const READING = {
  newSkill: () => import('./linting/new-skill'),
};

export const RUNNING = {
  listRunners: () => import('./runners/list'),
};
