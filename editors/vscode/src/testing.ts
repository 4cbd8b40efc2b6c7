import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { asRange } from "./dimming";
import type { Server } from "./server";

interface TestList {
  uri: string;
  tests: { id: string; name: string; range: Range }[] | null;
}

interface Message {
  range: Range;
  text: string;
}

interface Results {
  messages: Message[];
  outcomes: {
    id: string;
    status: "passed" | "failed" | "error";
    messages: Message[];
  }[];
}

function members(items: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(items, ([, item]) => item);
}

function print(run: vscode.TestRun, title: string, messages: Message[]): void {
  const lines = messages.flatMap(({ text }) => text.split("\n"));
  // The output is a terminal, and a file's name could steer it.
  const safe = [title, ...lines].map((line) =>
    line.replace(/\p{Cc}/gu, "\uFFFD"),
  );
  run.appendOutput(`${safe.join("\r\n    ")}\r\n`);
}

/** The Testing view: an item for each test file, whose id is its URI, and below it the tests. */
export class Tests implements vscode.Disposable {
  /** Made for the first test file, since it puts the view in the activity bar. */
  private controller: vscode.TestController | undefined;
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly server: Server) {
    this.listeners = [
      server.onNotification("coachlang/tests", this.update.bind(this)),
      server.onDidStop(() => this.controller?.items.replace([])),
    ];
  }

  private start(): vscode.TestController {
    const controller = vscode.tests.createTestController("coachlang", "CLang");
    controller.createRunProfile(
      "Run",
      vscode.TestRunProfileKind.Run,
      (request, token) => this.run(controller, request, token),
    );
    return controller;
  }

  private update({ uri: id, tests }: TestList): void {
    const controller = (this.controller ??= this.start());
    if (!tests) {
      controller.items.delete(id);
      return;
    }
    const uri = vscode.Uri.parse(id);
    const file =
      controller.items.get(id) ??
      controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    controller.items.add(file);
    file.children.replace(
      tests.map(({ id, name, range }) => {
        const test =
          file.children.get(id) ?? controller.createTestItem(id, name, uri);
        test.range = asRange(range);
        return test;
      }),
    );
  }

  private async run(
    controller: vscode.TestController,
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    const run = controller.createTestRun(request);
    const [included, excluded] = [request.include, request.exclude ?? []];
    const isWanted = (item: vscode.TestItem): boolean => {
      const line = item.parent ? [item, item.parent] : [item];
      return (
        (!included || line.some((it) => included.includes(it))) &&
        !line.some((it) => excluded.includes(it))
      );
    };
    for (const file of members(controller.items)) {
      const tests = members(file.children).filter(isWanted);
      const isBare = file.children.size === 0 && isWanted(file);
      if ((tests.length > 0 || isBare) && !token.isCancellationRequested) {
        await this.runFile(run, file, tests, token);
      }
    }
    run.end();
  }

  private async runFile(
    run: vscode.TestRun,
    file: vscode.TestItem,
    tests: vscode.TestItem[],
    token: vscode.CancellationToken,
  ): Promise<void> {
    const located = ({ range, text }: Message): vscode.TestMessage => {
      const message = new vscode.TestMessage(text);
      const uri = vscode.Uri.parse(file.id);
      message.location = new vscode.Location(uri, asRange(range));
      return message;
    };
    for (const test of tests) {
      run.started(test);
    }
    try {
      const results = await this.server.client?.sendRequest<Results | null>(
        "coachlang/runTests",
        { textDocument: { uri: file.id }, ids: tests.map((test) => test.id) },
        token,
      );
      if (!results) {
        throw new Error("the file has gone, or the server is not running");
      }
      if (results.messages.length > 0) {
        run.errored(file, results.messages.map(located));
        print(run, `error: ${file.label}`, results.messages);
      }
      for (const { id, status, messages } of results.outcomes) {
        const test = file.children.get(id);
        if (!test) {
          continue;
        }
        print(run, `${status}: ${test.label}`, messages);
        if (status === "passed") {
          run.passed(test);
        } else {
          const report = status === "failed" ? "failed" : "errored";
          run[report](test, messages.map(located));
        }
      }
    } catch (error) {
      if (!token.isCancellationRequested) {
        run.errored(file, new vscode.TestMessage((error as Error).message));
      }
    }
  }

  dispose(): void {
    this.controller?.dispose();
    vscode.Disposable.from(...this.listeners).dispose();
  }
}
