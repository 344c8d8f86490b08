/** The content of an element that scripts/assemble.mjs embedded. */
export function embedded(id: "module" | "example"): Response {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
