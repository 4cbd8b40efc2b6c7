// The page in a web view. Its host is the extension, a message away.

import type { Host, Page } from "../../board/src/host";
import { mount } from "../../board/src/page";
import type { FromView, ToView } from "../src/board/messages";

type Answer = Extract<ToView, { kind: "answer" }>;

const extension = acquireVsCodeApi();
const waiting = new Map<number, (answer: Answer) => void>();
let calls = 0;
let page: Page | undefined;

function send(message: FromView): void {
  extension.postMessage(message);
}

function remote<Name extends keyof Host>(name: Name): Host[Name] {
  const call = async (...args: unknown[]): Promise<unknown> => {
    const id = calls++;
    send({ kind: "call", id, name, args });
    const { result, error } = await new Promise<Answer>((resolve) =>
      waiting.set(id, resolve),
    );
    waiting.delete(id);
    if (error !== undefined) {
      throw new Error(error);
    }
    return result;
  };
  return call as Host[Name];
}

const host: Host = {
  ask: remote("ask"),
  apply: remote("apply"),
  save: remote("save"),
  reveal: remote("reveal"),
  chooseMatch: remote("chooseMatch"),
  store: remote("store"),
};

addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  if (data.kind === "start") {
    page = mount(host, data.stored);
  } else if (data.kind === "changed") {
    page?.changed(data.cursor);
  } else if (data.kind === "match") {
    page?.openMatch(data.uri, data.side);
  } else {
    waiting.get(data.id)?.(data);
  }
});
send({ kind: "ready" });
