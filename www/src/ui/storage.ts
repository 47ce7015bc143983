/** Where storage is blocked, even naming it throws. That is reported when there is something to save. */
export function fromStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
