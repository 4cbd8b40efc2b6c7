import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

const NAME = process.platform === "win32" ? "coachlang.exe" : "coachlang";

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A relative entry would be looked up in the workspace. */
function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name)).find(isProgram);
}

function configured(setting: string): string | undefined {
  const file = setting.replace(/^~(?=[/\\])/, () => homedir());
  if (path.isAbsolute(file)) {
    return isProgram(file) ? file : undefined;
  }
  const folders = vscode.workspace.isTrusted
    ? (vscode.workspace.workspaceFolders ?? [])
    : [];
  return (
    folders
      .map((folder) => path.join(folder.uri.fsPath, file))
      .find(isProgram) ?? onPath(file)
  );
}

/** The setting, or else the bundled server, or else PATH. Throws with what to do. */
export function findBinary(extensionPath: string): string {
  // VS Code hides an untrusted workspace's value; see `restrictedConfigurations`.
  const setting = vscode.workspace
    .getConfiguration("coachlang")
    .get("server.path", "")
    .trim();
  const bundled = path.join(extensionPath, "dist", NAME);
  const found = setting
    ? configured(setting)
    : isProgram(bundled)
      ? bundled
      : onPath(NAME);
  if (found) {
    return found;
  }
  throw new Error(
    setting
      ? "The setting coachlang.server.path names no program. Correct it, or clear it to use the bundled server."
      : "The coachlang server was not found. Install the extension's package for this platform, put coachlang on PATH, or set coachlang.server.path.",
  );
}
