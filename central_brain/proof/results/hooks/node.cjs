// Node loads this through NODE_OPTIONS. It follows node:test, jest, vitest, mocha and ava without adding a reporter,
// since that would replace the project's own. It writes the same reports as report.py, and prints nothing.
"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const url = require("url");

const folder = path.dirname(__dirname);
let request;
let isClaimed = false;

function quietly(action) {
  try {
    return action();
  } catch (_) {
    return undefined;
  }
}

const real = (file) => quietly(() => fs.realpathSync(file)) || path.resolve(file);
const toPath = (file) => (file.startsWith("file:") ? url.fileURLToPath(file) : file);
const relative = (file) => path.relative(request.root, real(toPath(file)));
const isInside = (file) => relative(file).split(path.sep)[0] !== "..";
const wants = (file) => !request.only.length || request.only.some((name) => name.split("::")[0] === relative(file));
const text = (error) => String((error && (error.message || error.stack)) || error || "");

// From here on the environment is the user's own again, so a runner inside a test is left alone.
function claim() {
  if (isClaimed) return false;
  isClaimed = true;
  for (const [name, [added, separator, original]] of Object.entries(request.variables)) {
    const value = process.env[name] || "";
    if (!value.includes(added)) continue;
    const rest = [added + separator, separator + added, added].reduce((left, part) => left.split(part).join(""), value);
    if (original === null && (!rest || rest === request.defaults[name])) delete process.env[name];
    else process.env[name] = rest;
  }
  return isInside(process.cwd());
}

// Tests may replace what `fs` holds.
const { writeFileSync } = fs;

function begin(runner) {
  const file = path.join(folder, "reports", `${process.pid}-${Math.random()}`);
  const lines = [];
  quietly(() => writeFileSync(file, ""));
  return {
    add(test, titles, status, message) {
      const why = status === "passed" ? "" : text(message).slice(0, request.longest_message);
      lines.push([test ? relative(test) : null, titles.join("::").slice(0, 50000), status, why]);
    },
    finish(selected, sources) {
      const outside = [...new Set(sources)].filter(
        (each) => path.isAbsolute(each) && !each.includes("/node_modules/") && !each.startsWith(folder) && !isInside(each),
      );
      const ending = { runner, selected, loaded: outside.slice(0, request.most_loaded).map(real) };
      writeFileSync(file, [...lines, ending].map((line) => JSON.stringify(line) + "\n").join(""));
    },
  };
}

// node:test

function loadedScripts() {
  const session = new (require("inspector").Session)();
  const found = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => quietly(() => found.push(toPath(params.url))));
  session.post("Debugger.enable");
  session.disconnect();
  return found;
}

// `file` is the one test file of this process, if `node --test` started it.
function followNodeTests(file) {
  const report = begin("node");
  const titles = [];
  let hasResult = false;
  let crash;
  process.on("uncaughtExceptionMonitor", (error) => (crash = crash || error));
  process.on("exit", (code) =>
    quietly(() => {
      if (code && file && !hasResult) report.add(file, [], "unbuilt", crash);
      else if (code && crash && file) report.add(file, [], "failed", crash);
      report.finish(Boolean(file), quietly(loadedScripts) || []);
    }),
  );
  return (event, test) => {
    if (event === "test:start") titles.splice(test.nesting, Infinity, test.name);
    if (event !== "test:pass" && event !== "test:fail") return;
    const { error, type } = test.details || {};
    const isOwnFailure = error && error.failureType !== "subtestsFailed";
    const isSkipped = [test.skip, test.todo].some((mark) => mark !== undefined && mark !== false);
    if (type === "suite" && !isOwnFailure && !isSkipped) return;
    const status = isSkipped ? "skipped" : event === "test:pass" ? "passed" : "failed";
    hasResult = true;
    report.add(file || test.file, [...titles.slice(0, test.nesting), test.name], status, error && (error.cause || error));
  };
}

// The harness announces each result as an event of the stream that its reporters read.
function watchNodeTests() {
  const isChild = process.env.NODE_TEST_CONTEXT && process.argv[1];
  const flags = process.execArgv.join(" ");
  if (!isChild && /(^| )--test( |$)/.test(flags) && !/test-isolation[= ]none/.test(flags)) return;
  let listener;
  if (isChild) {
    if (!claim()) return;
    const file = process.argv[1];
    listener = followNodeTests(file);
    if (!wants(file)) process.exit(0);
  }
  const { prototype } = require("stream").Readable;
  const inherited = Object.getPrototypeOf(prototype);
  let harness;
  const emit = function (event, test) {
    if (typeof event === "string" && event.startsWith("test:") && this.constructor.name === "TestsStream") {
      quietly(() => {
        harness = harness || this;
        listener = listener || (claim() && followNodeTests());
        if (listener && harness === this) listener(event, test);
      });
    }
    return inherited.emit.apply(this, arguments);
  };
  Object.defineProperty(prototype, "emit", { value: emit, writable: true, configurable: true });
}

// jest

function watchJest() {
  const load = Module._load;
  let wrapped;
  Module._load = function (name) {
    const core = load.apply(this, arguments);
    if (name !== "@jest/core" || !core.runCLI) return core;
    return (wrapped = wrapped || Object.create(core, { runCLI: { value: (...given) => runJest(core, ...given) } }));
  };
}

async function runJest(core, options, ...rest) {
  if (!quietly(claim) || options.listTests || options.showConfig) return core.runCLI(options, ...rest);
  const report = begin("jest");
  let selected = false;
  if (request.only.length) {
    options = { ...options, passWithNoTests: true, coverageThreshold: "{}" };
    quietly(() => {
      const { getTestPaths } = core.SearchSource.prototype;
      core.SearchSource.prototype.getTestPaths = async function (...given) {
        const found = await getTestPaths.apply(this, given);
        selected = true;
        return { ...found, tests: found.tests.filter((test) => wants(test.path)) };
      };
    });
  }
  const outcome = await core.runCLI(options, ...rest);
  quietly(() => {
    for (const { testFilePath: file, testExecError: error, testResults: tests } of outcome.results.testResults) {
      if (error) report.add(file, [], tests.length ? "failed" : "unbuilt", error);
      for (const test of tests) {
        const status = ["passed", "failed"].includes(test.status) ? test.status : "skipped";
        const message = ((test.failureMessages || [])[0] || "").split(/\n +at /)[0];
        report.add(file, [...test.ancestorTitles, test.title], status, message);
      }
    }
    report.finish(selected, []);
  });
  return outcome;
}

// Runs the program once `attach` has had one of its ES modules.
function afterImport(file, attach) {
  const { runMain } = Module;
  Module.runMain = function (...given) {
    import(url.pathToFileURL(file).href)
      .then(attach)
      .catch(() => {})
      .then(() => process.nextTick(() => runMain.apply(this, given)));
  };
}

// vitest

// Its sequencer is given the files of each run, and holds the object that ends up with the results.
function watchVitest(script) {
  const attach = ({ BaseSequencer: { prototype } }) => {
    const { sort } = prototype;
    let report;
    prototype.sort = function (files) {
      const kept = quietly(() => {
        report = report || followVitest(this.ctx);
        return files.filter((file) => wants(file.moduleId || file[1] || file));
      });
      return sort.call(this, kept || files);
    };
  };
  if (claim()) afterImport(path.join(path.dirname(script), "dist", "node.js"), attach);
}

function followVitest(vitest) {
  const report = begin("vitest");
  if (request.only.length) {
    vitest.config.passWithNoTests = true;
    quietly(() => delete vitest.config.coverage.thresholds);
  }
  const add = (file, task, titles) => {
    const { state, errors = [] } = task.result || {};
    const status = { pass: "passed", fail: "failed" }[state] || "skipped";
    if (!task.tasks) return report.add(file, titles, status, errors[0]);
    if (errors.length) report.add(file, titles, titles.length || task.tasks.length ? "failed" : "unbuilt", errors[0]);
    for (const each of task.tasks) add(file, each, [...titles, each.name]);
  };
  // The graphs are taken now, since vitest lets go of its servers as it closes.
  const graphs = quietly(() => vitest.projects.map((project) => (project.vite || project.server).moduleGraph)) || [];
  process.on("exit", () =>
    quietly(() => {
      for (const file of vitest.state.getFiles()) if (wants(file.filepath)) add(file.filepath, file, []);
      report.finish(true, quietly(() => graphs.flatMap((graph) => [...graph.fileToModulesMap.keys()])) || []);
    }),
  );
  return report;
}

// mocha

// Its runner announces the start as an event. The program may first start itself again, with flags for Node.
function watchMocha() {
  const { prototype } = require("events");
  const { emit } = prototype;
  prototype.emit = function (event) {
    if (event === "start" && this.suite && typeof this.runSuite === "function") {
      prototype.emit = emit;
      quietly(() => claim() && followMocha(this));
    }
    return emit.apply(this, arguments);
  };
}

function followMocha(runner) {
  const report = begin("mocha");
  // Every file is loaded by now, so its root hooks stay. A part of the tests would fall short of nyc's or c8's limits.
  const { suite } = runner;
  const isMeasured = process.env.NYC_CONFIG || process.env.NODE_V8_COVERAGE;
  const selects = request.only.length > 0 && suite.total() > 0 && !isMeasured;
  for (const all of selects ? [suite.suites, suite.tests] : []) {
    all.splice(0, Infinity, ...all.filter((each) => !each.file || wants(each.file)));
  }
  const passed = runner._opts && runner._opts.dryRun ? "skipped" : "passed";
  for (const [event, status] of Object.entries({ pass: passed, fail: "failed", pending: "skipped" })) {
    runner.on(event, (test, error) =>
      quietly(() => {
        // A hook that fails stops its whole group.
        const titles = test.titlePath().slice(0, test.type === "hook" ? -1 : undefined);
        report.add(test.file, titles.length || test.file ? titles : [test.title], status, error);
      }),
    );
  }
  process.on("exit", () => quietly(() => report.finish(selects, quietly(loadedScripts) || [])));
}

// ava

// What its workers say passes through the emittery package, once for each listener on the way.
function watchAva(script) {
  const emittery = Module.createRequire(script).resolve("emittery");
  if (!claim()) return;
  const seen = new WeakSet();
  let listener;
  afterImport(emittery, ({ default: { prototype } }) => {
    const { emit } = prototype;
    prototype.emit = function (name, event) {
      quietly(() => {
        if (name !== "stateChange" || seen.has(event)) return;
        seen.add(event);
        (listener = listener || followAva())(event);
      });
      return emit.apply(this, arguments);
    };
  });
}

function followAva() {
  const report = begin("ava");
  const results = new Map();
  const declaring = new Set();
  process.on("exit", () =>
    quietly(() => {
      for (const result of results.values()) report.add(...result);
      report.finish(false, []);
    }),
  );
  return ({ type, testFile: file, title, knownFailing, err }) => {
    const why = err && (err.message || (err.formattedDetails || []).map((each) => each.formatted).join("\n"));
    const set = (titles, status) => results.set([file, ...titles].join("::"), [file, titles, status, why]);
    if (type === "declared-test") declaring.add(file);
    if (type === "declared-test" || (type === "test-passed" && knownFailing)) set([title], "skipped");
    else if (type === "test-passed") set([title], "passed");
    else if (type === "test-failed") set([title], "failed");
    else if (file && ["hook-failed", "uncaught-exception", "unhandled-rejection"].includes(type)) {
      set([], declaring.has(file) ? "failed" : "unbuilt");
    }
  };
}

quietly(() => {
  if (!require("worker_threads").isMainThread) return;
  request = JSON.parse(fs.readFileSync(path.join(folder, "request.json"), "utf8"));
  const script = real(process.argv[1] || ".");
  if (/\/vitest\/(vitest\.mjs|dist\/cli\.js)$/.test(script)) watchVitest(script);
  else if (/\/(jest(-cli)?\/bin\/jest|react-scripts\/scripts\/test)\.js$/.test(script)) watchJest();
  else if (/\/mocha\/(bin\/_?mocha(\.js)?|lib\/cli\/cli\.js)$/.test(script)) watchMocha();
  else if (/\/ava\/entrypoints\/cli\.m?js$/.test(script)) watchAva(script);
  else watchNodeTests();
});
