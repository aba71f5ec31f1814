/** Reads a depot as folders and files, for people who look around in it. */
export type Browser = object;
