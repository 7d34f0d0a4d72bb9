// Keeps the page current without losing the reader's place. Every page also works without it.
const base = document.body.dataset.base;
const main = document.getElementById("main");
const live = document.getElementById("live");

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const kindOf = (node) => (isElement(node) ? `${node.tagName} ${node.id} ${node.getAttribute("href")}` : node.nodeName);

// Changes only what differs and moves nothing, so a selection, the focus and typed words stay where they are.
function update(old, fresh) {
  const wanted = [...fresh.childNodes];
  let next = old.firstChild;
  const dropUntil = (kept) => {
    while (next !== kept) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  wanted.forEach((node, place) => {
    let twin = isElement(node) ? next : null;
    while (twin && !twin.isEqualNode(node)) twin = twin.nextSibling;
    const isWantedLater = () => isElement(next) && wanted.slice(place + 1).some((each) => each.isEqualNode(next));
    if (twin && (twin === next || !isWantedLater())) dropUntil(twin);
    else if (next && kindOf(next) === kindOf(node) && !isWantedLater()) rewrite(next, node);
    else return old.insertBefore(node, next);
    next = next.nextSibling;
  });
  dropUntil(null);
}

function rewrite(old, fresh) {
  if (!isElement(old)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  update(old, fresh);
}

async function refresh() {
  const answer = await fetch(`${base}pulse`);
  if (!answer.ok) throw new Error("The viewer was restarted.");
  if ((await answer.text()) === main.dataset.pulse) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const each of page.querySelectorAll("details[id]")) each.open = document.getElementById(each.id)?.open ?? each.open;
  document.title = page.title;
  rewrite(main, page.getElementById("main"));
}

async function copy(button) {
  const line = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(line.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(line);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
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

main.addEventListener("click", (event) => event.target.matches(".copy") && copy(event.target));

document.body.classList.add("scripted");
say("Live");
setTimeout(poll, 1500);
