/**
 * @param {string} version
 * @returns {string | null} what is wrong with that version of Node, if anything
 */
export function nodeProblem(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  // The build tools run on no other.
  if ((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22) return null;
  return `Waggle needs Node 22.12 or later, or 20.19 or a later 20, and this is ${version}.`;
}

/** @returns {void} */
export function checkNode() {
  const problem = nodeProblem(process.versions.node);
  if (problem === null) return;
  console.error(problem);
  process.exit(1);
}
