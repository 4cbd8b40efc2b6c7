// The page in a browser. Its host is the server that it came from.

import { element } from "./dom";
import type { Host, Page } from "./host";
import { mount } from "./page";
import type { Cursor } from "./protocol";

interface News {
  cursor: Cursor | null;
  recording: string | null;
}

/** Milliseconds between two tries to hear from a server that has trouble. */
const PAUSE = 1000;
/** Each board has its own, as its address starts with its secret. */
const STORED = location.pathname;

async function post<Answer>(path: string, body: unknown): Promise<Answer> {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof File ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("coachlang has stopped; open the board again");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return (await response.json()) as Answer;
}

function pickFile(): Promise<File | undefined> {
  const input = element("input", { type: "file", accept: ".rcg,.gz" });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(input.files?.[0]);
    };
    input.click();
  });
}

const host: Host = {
  ask: (method, params) => post("call", { ask: { method, params } }),
  apply: (edit) => post("call", { apply: edit }),
  save: (files) => post("call", { save: files }),
  reveal: (file, start, end) =>
    post("call", { reveal: { file, selection: { start, end } } }),
  async chooseMatch() {
    const file = await pickFile();
    return file && post<string>(`match/${encodeURIComponent(file.name)}`, file);
  },
  store(state) {
    sessionStorage.setItem(STORED, JSON.stringify(state));
    return Promise.resolve();
  },
};

async function follow(page: Page, isFirstVisit: boolean): Promise<never> {
  let seen: News | null = null;
  for (;;) {
    const before: News | null = seen;
    seen = await post<News>("news", before).catch(() => null);
    // A cursor that has not moved must not undo a choice that was made on the board.
    const hasMoved =
      JSON.stringify(seen?.cursor) !== JSON.stringify(before?.cursor);
    page.changed((hasMoved && seen?.cursor) || undefined);
    if (isFirstVisit && seen?.recording) {
      page.openMatch(seen.recording);
    }
    isFirstVisit &&= !seen;
    if (!seen) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }
}

const stored = sessionStorage.getItem(STORED);
const state = stored ? (JSON.parse(stored) as object) : undefined;
void follow(mount(host, state), !stored);
