// The styles to choose from, and which one is chosen.
import { $, $$, address, ask, chinese, element, events, follow, formData, glyphs, handler, say, t } from "./common.js";

export let styles = [];
export let style;
const specimens = new Map();
const status = $("#general");

export function plainName({ master, name }) {
  if (!master) return name;
  const capital = (word) => word[0].toUpperCase() + word.slice(1);
  return chinese ? master.chinese : master.name.split("-").map(capital).join(" ");
}

export function nameOf(entry) {
  const renamed = entry.own && entry.name !== entry.master?.name;
  return renamed ? entry.name : t(entry.own ? "copyOf" : "after", { name: plainName(entry) });
}

/** Read the list again, and choose a style: by default, the same one. */
export async function refresh(key) {
  const before = JSON.stringify(styles);
  ({ styles } = await ask("GET", address("styles")));
  specimens.delete(key);
  const usable = styles.filter((entry) => !entry.error);
  const wished = key ?? style?.key ?? sessionStorage.style;
  const entry = usable.find((e) => e.key === wished) ?? usable.find((e) => !e.stale);
  if (key || JSON.stringify(styles) !== before) draw();
  if (key || entry.key !== style?.key) await choose(entry);
  events.dispatchEvent(new Event("styles"));
}

async function choose(entry) {
  if (entry.error) throw new Error(entry.error);
  if (entry.stale) {
    const job = await follow(status, ask("POST", address("styles", entry.key, "renew")));
    if (job) return refresh(entry.key);
    entry = style ?? styles.find((e) => !e.own);
  }
  style = entry;
  sessionStorage.style = entry.key;
  status.replaceChildren();
  mark();
  $(".card[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  events.dispatchEvent(new Event("style"));
}

function mark() {
  for (const card of $$(".card")) card.ariaPressed = card.value === style?.key;
}

function draw() {
  const groups = new Map();
  for (const entry of styles) {
    const group = entry.own ? "own" : `script.${entry.script}`;
    const specimen = glyphs(specimens.get(entry.key) ?? [], 4);
    const onclick = handler(status, () => choose(entry));
    const name = element("span", {}, nameOf(entry));
    const card = element("button", { className: "card", value: entry.key, onclick }, specimen, name);
    groups.set(group, [...(groups.get(group) ?? []), card]);
  }
  $("#cards").replaceChildren(...[...groups].flatMap(([key, cards]) => [say(element("h3"), key), ...cards]));
  mark();
  queue = queue.then(drawSpecimens);
}

let queue = Promise.resolve();

/** One at a time, so that the work on the wall is not kept waiting. */
async function drawSpecimens() {
  for (const { key, stale, error } of styles) {
    if (specimens.has(key) || stale || error) continue;
    const { paths } = await ask("GET", address("styles", key, "specimen")).catch(() => ({ paths: [] }));
    specimens.set(key, paths);
    $$(".card").find((card) => card.value === key)?.firstChild.replaceWith(glyphs(paths, 4));
  }
}

$("#open-style").onchange = handler(status, async ({ target }) => {
  const data = formData({ file: target.files[0] });
  target.value = "";
  await refresh((await ask("POST", address("styles"), data)).key);
});
events.addEventListener("language", draw);
