/** A file system that contains `files`, by absolute path. `touched` lists each path that was read or listed. */
export function createMemoryFileSystem(files) {
  const listNames = (directory) => {
    const prefix = directory.endsWith('/') ? directory : `${directory}/`;
    const descendants = Object.keys(files).filter((path) => path.startsWith(prefix));
    return [...new Set(descendants.map((path) => path.slice(prefix.length).split('/')[0]))].sort();
  };
  const getFileType = (path) => ({
    isFile: () => path in files,
    isDirectory: () => !(path in files),
    isSymbolicLink: () => false,
  });
  const fileSystem = {
    touched: [],
    list(directory) {
      fileSystem.touched.push(directory);
      return listNames(directory).map((name) => ({ name, ...getFileType(`${directory.replace(/\/$/, '')}/${name}`) }));
    },
    stat: (path) =>
      path in files || listNames(path).length > 0
        ? { size: files[path]?.length ?? 0, ctimeMs: 0, ...getFileType(path) }
        : undefined,
    getRealPath: (link) => link,
    read(path) {
      fileSystem.touched.push(path);
      if (!(path in files)) throw new Error('no such file or directory');
      return Buffer.from(files[path]);
    },
    readShared: (path) => fileSystem.read(path),
  };
  return fileSystem;
}
