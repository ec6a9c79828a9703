/**
 * Compares plain data by structure: arrays, typed arrays, object literals, and maps and sets in insertion order.
 * Functions and instances of other classes, such as `File` and `Query`, are compared by identity.
 */
export function isEqualData(first: unknown, second: unknown): boolean {
  return compareValues(first, second, new Map());
}

/** `visited` holds the pairs that are being or were compared, so that cyclic and shared data is traversed once. */
function compareValues(first: unknown, second: unknown, visited: Map<object, object>): boolean {
  if (Object.is(first, second)) return true;
  if (typeof first !== 'object' || typeof second !== 'object' || first === null || second === null) return false;
  if (Object.getPrototypeOf(first) !== Object.getPrototypeOf(second)) return false;
  if (visited.get(first) === second) return true;
  visited.set(first, second);
  const [firstMembers, secondMembers] = [listMembers(first), listMembers(second)];
  if (!firstMembers || firstMembers.length !== secondMembers!.length) return false;
  for (let index = 0; index < firstMembers.length; index++) {
    if (!compareValues(firstMembers[index], secondMembers![index], visited)) return false;
  }
  return true;
}

/** Returns `undefined` if `value` is not plain data. */
function listMembers(value: object): ArrayLike<unknown> | undefined {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<unknown>;
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  if (value instanceof RegExp || value instanceof URL) return [value.toString()];
  if (value instanceof Date) return [value.getTime()];
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) return undefined;
  // An accessor is compared by identity and never called: it may run a query.
  const properties = Object.entries(Object.getOwnPropertyDescriptors(value));
  // oxlint-disable-next-line typescript/unbound-method
  return properties.flatMap(([key, property]) => [key, property.get ?? property.value]);
}
