// The data in a page that was made with --embed-data.
import zlib from "node:zlib";

/** Its lines of JSON. @param {string} page */
export function embeddedLines(page) {
  const [, data] = page.match(/id="hpcbrief-data">([^<]*)/) ?? [];
  return zlib.gunzipSync(Buffer.from(data, "base64")).toString();
}
