// The only script that is in the page as text. It unpacks the data, and runs the others from that.

async function load() {
  const binary = atob(document.getElementById("data")?.textContent ?? "");
  const packed = new Uint8Array(binary.length);
  for (let n = 0; n < packed.length; n++) packed[n] = binary.charCodeAt(n);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  document.body.append(Object.assign(document.createElement("script"), { text: header.script }));
  new App(header, new Columns(new Uint8Array(buffer, 4 + length))).changed();
}

load().catch((error) => {
  const text = `This browser cannot show the search: ${error}`;
  Object.assign(document.getElementById("failure") ?? {}, { hidden: false, textContent: text });
  throw error;
});
