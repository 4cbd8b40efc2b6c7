import { chromium } from "playwright-core";
import { run } from "./support.mjs";

/** A page in a browser that reaches nothing but loopback. */
export async function newPage(viewport) {
  const browser = await chromium.launch({
    executablePath: run("sh", ["-c", "command -v chromium"]).trim(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(1000 * Number(process.env.PATIENCE ?? 60));
  return { browser, page };
}
