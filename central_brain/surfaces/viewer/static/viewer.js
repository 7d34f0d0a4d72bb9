// Keeps the page current without losing the reader's place. Every page also works without it.
const base = document.body.dataset.base;
const main = document.getElementById("main");
const live = document.getElementById("live");
const FOCUSABLE = "a, button, input, summary";
let shown = main.innerHTML;

function replace(fresh) {
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  const twins = () => [...main.querySelectorAll(FOCUSABLE)].filter((each) => key(each) === key(focused));
  const key = (each) => each.id || each.getAttribute("href") || each.parentElement.id;
  const wanted = focused && focused !== main && key(focused);
  const place = wanted ? twins().indexOf(focused) : -1;
  const opened = new Map([...main.querySelectorAll("details")].map((each) => [each.id, each.open]));
  const typed = document.getElementById("words")?.value;
  shown = fresh.innerHTML;
  main.replaceChildren(...fresh.childNodes);
  for (const each of main.querySelectorAll("details")) each.open = opened.get(each.id) ?? each.open;
  const words = document.getElementById("words");
  if (words && typed !== undefined) words.value = typed;
  if (wanted) twins()[place]?.focus({ preventScroll: true });
}

async function refresh() {
  const answer = await fetch(`${base}pulse`);
  if (!answer.ok) throw new Error("The viewer was restarted.");
  if ((await answer.text()) === main.dataset.pulse) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  if (getSelection().toString()) return; // The reader is about to copy something.
  const fresh = page.getElementById("main");
  main.dataset.pulse = fresh.dataset.pulse;
  document.title = page.title;
  if (fresh.innerHTML !== shown) replace(fresh);
}

function say(state) {
  if (live.textContent !== state) live.textContent = state;
  live.dataset.is = state === "Live" ? "ok" : "failed";
}

async function poll() {
  if (!document.hidden) await refresh().then(() => say("Live"), () => say("Stopped: run brain ui"));
  setTimeout(poll, 1500);
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  const words = document.getElementById("words");
  if (words) words.focus();
  else location.href = `${base}search#words`;
});

say("Live");
setTimeout(poll, 1500);
