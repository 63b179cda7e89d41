// Paths inside a space, whose top folder is the empty one.

export function join(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name
}

export function folderOf(path: string): string {
  return path.split('/').slice(0, -1).join('/')
}

/** Each folder on the way down to this one, and itself. */
export function trail(folder: string): { name: string; path: string }[] {
  const names = folder.split('/').filter(Boolean)
  return names.map((name, index) => ({ name, path: names.slice(0, index + 1).join('/') }))
}
