/** The extension of the file name `name`, in lower case and without its dot. Empty if it has none. */
export function getExtension(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? '' : name.slice(dot + 1).toLowerCase();
}
