/** Fetches a file, and reports the size of each piece as it comes. */
export async function download(
  url: string,
  onBytes: (count: number) => void = () => {},
): Promise<ArrayBuffer> {
  // Checked with the server each time, or a new upload could meet an old part in the cache.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${url}: error ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      onBytes(piece.length);
      controller.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
