import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const work = process.env.WORK;
export const checkout = path.join(work, "coachlang");

/** A script with one mistake, one untidy line and a name to jump to. */
export const SCRIPT = `# Where we shoot from.
(define (definer "Box" (rec (pt 36 -20) (pt 52.5 20))))
(define (definerule Finish direc ((and (bpos "Box") (bowner our 9)) (do our {9} (shoot)))))
(rule   (on Finish))
`;

export function folderWith(files) {
  const folder = mkdtempSync(path.join(work, "folder-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** A new user's environment, with the installed server on PATH. */
export function newUser() {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith("XDG_") && name !== "NO_COLOR",
  );
  const PATH = `${path.join(work, "installed", "bin")}:${process.env.PATH}`;
  return {
    ...Object.fromEntries(inherited),
    HOME: folderWith({}),
    PATH,
    LANG: "C.UTF-8",
    LC_ALL: "C.UTF-8",
  };
}

export function run(command, args, options = {}) {
  return execFileSync(command, args, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 26,
    ...options,
  });
}

/** Tries until `check` stops throwing. */
export async function eventually(
  check,
  seconds = Number(process.env.PATIENCE ?? 60),
) {
  for (const end = Date.now() + seconds * 1000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) {
        throw error;
      }
    }
  }
}

export function screenshotPath(name) {
  return process.env.SCREENSHOTS && path.join(process.env.SCREENSHOTS, name);
}

export function git(cwd, ...args) {
  return run(
    "git",
    ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args],
    { cwd },
  );
}

/** Makes the copy of the checkout a repository, and returns its URL. */
export function commitCheckout() {
  git(checkout, "init");
  git(checkout, "add", ".");
  git(checkout, "commit", "--allow-empty", "--message", "Everything");
  return `file://${checkout}`;
}
