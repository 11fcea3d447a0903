/** Vite gives the text of a file that is imported with `?raw`. */
declare module "*.hbs?raw" {
  const source: string;
  export default source;
}
