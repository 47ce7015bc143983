/** The rate at which every world steps. */
export const STEPS_PER_SECOND = 60;
