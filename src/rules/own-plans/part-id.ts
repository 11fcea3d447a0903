/** An id that is safe in a flag's path, in HTML and as the key of a plain object, and is not one of `taken`. */
export function partId(name: string, taken: ReadonlySet<string>): string {
  const words = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  // An id that is all digits would change its place among an object's keys.
  const stem = (words ?? ["part"]).join("-").replace(/^\d+$|^(constructor|prototype)$/, "part-$&");
  let id = stem;
  for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
  return id;
}
