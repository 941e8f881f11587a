// Learn: files, then their labels, then learning.
import { $, $$, address, ask, busy, element, events, follow, formData, handler, remember, remembered, report, reworded, say, t } from "./common.js";
import { nameOf, refresh, styles } from "./gallery.js";
import { hang } from "./write.js";

const [upload, labels, status] = [$("#upload"), $("#labels"), $("#learn-status")];
const STEPS = { upload: 0, labels: 1, learning: 2, learned: 2 };
const POEM = "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。";
let files = []; // each with its path, since a folder's name may be a label
let cuts;

function step(name) {
  for (const part of $$(".step")) part.hidden = part.id !== name;
  $$("#steps li").forEach((item, n) => (item.ariaCurrent = n === STEPS[name] ? "step" : null));
}

function setFiles(chosen) {
  files = chosen;
  const names = files.slice(0, 6).map(([, path]) => path).join(", ") + (files.length > 6 ? " …" : "");
  say($("#chosen p"), "chosen", { count: files.length, names });
  $("#chosen").hidden = $("#cut").disabled = !files.length;
}

/** The files in a dropped file or folder. */
async function walk(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[await new Promise((...settle) => entry.file(...settle)), entry.fullPath.slice(1)]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    found.push(...(await Promise.all(some.map(walk))).flat());
  }
  return found;
}

async function cut(starting) {
  const job = await busy($("#cut"), () => follow(status, starting));
  $("#cut").disabled = !files.length;
  if (!job) return;
  cuts = job;
  const { pages, samples, script, style } = job.result;
  $("#pages").replaceChildren(...Array.from({ length: pages }, (_, n) => pageTile(n)));
  const tiles = samples.map(sampleTile);
  const doubted = (tile) => tile.classList.contains("doubtful");
  $("#samples").replaceChildren(...tiles.sort((a, b) => doubted(b) - doubted(a)));
  labels.elements.script.value = script;
  $("#naming").hidden = labels.elements.name.disabled = !!style;
  count();
  step("labels");
}

function pageTile(number) {
  const href = address("cuts", cuts.id, "pages", `${number}.jpg`);
  return element("a", { href, target: "_blank" }, element("img", { loading: "lazy", src: href, alt: t("page") }));
}

function sampleTile({ char, source: place, doubtful }, number) {
  const source = reworded(place);
  const src = address("cuts", cuts.id, "samples", `${number}.png`);
  const image = element("img", { loading: "lazy", src, alt: "", title: source });
  const input = element("input", { value: char, lang: "zh", ariaLabel: t("label", { source }), autocomplete: "off" });
  const button = element("button", { type: "button" });
  const tile = element("div", { className: doubtful ? "sample doubtful" : "sample" }, image, input, button);
  const discard = (yes) => {
    tile.classList.toggle("discarded", yes);
    button.textContent = yes ? "↺" : "×";
    button.ariaLabel = t((button.dataset.tLabel = yes ? "restore" : "discard"));
    const single = [...input.value.trim().replace(/\p{Variation_Selector}/gu, "")].length === 1;
    input.setCustomValidity(yes || single ? "" : t("oneCharacter"));
  };
  tile.dataset.number = number;
  input.onfocus = () => input.select();
  input.oninput = () => discard(false);
  button.onclick = () => discard(!tile.classList.contains("discarded"));
  discard(doubtful);
  return tile;
}

function count() {
  const kept = $$(".sample:not(.discarded)").length;
  say($("#teach"), "teach", { count: kept }).disabled = !kept;
}

async function teach(starting) {
  step("learning");
  let job;
  try {
    job = await follow(status, starting);
  } finally {
    if (!job) step(cuts ? "labels" : "upload");
    delete sessionStorage.learn;
  }
  if (!job) return;
  const { key, helpful } = job.result;
  reset("learning");
  await refresh(key);
  say($("#learned h2"), "learned", { name: key.replace(/\.style$/, "") });
  say($("#helpful"), "helpful", { helpful }).hidden = !helpful;
  const { svg } = await ask("POST", address("preview"), { text: POEM, style: key, format: "square" });
  hang($("#learned img"), svg);
  step("learned");
}

function reset(name) {
  delete sessionStorage.cut;
  cuts = undefined;
  upload.reset();
  labels.reset();
  setFiles([]);
  step(name);
}

function listStyles() {
  const select = upload.elements.style;
  const own = styles.filter((entry) => entry.samples);
  const option = (entry) => new Option(nameOf(entry), entry.key, false, entry.key === select.value);
  select.replaceChildren(say(new Option("", ""), "newStyle"), ...own.map(option));
  select.parentElement.hidden = !own.length;
}

$("#files").onchange = ({ target }) => {
  setFiles([...files, ...[...target.files].map((file) => [file, file.name])]);
  target.value = "";
};
$("#drop").ondragenter = $("#drop").ondragleave = ({ type }) => $("#drop").classList.toggle("over", type === "dragenter");
upload.ondrop = handler(status, async ({ dataTransfer }) => {
  $("#drop").classList.remove("over");
  const dropped = [...dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? walk(entry) : [[file, file.name]];
  });
  setFiles([...files, ...(await Promise.all(dropped)).flat()]);
});
$("#chosen button").onclick = () => setFiles([]);
upload.onsubmit = handler(status, () => {
  const data = formData({ text: upload.elements.text.value, style: upload.elements.style.value });
  for (const [file, path] of files) data.append("files", file, path);
  return cut(remember("cut", ask("POST", address("cuts"), data)));
});
$("#samples").onclick = $("#samples").oninput = count;
labels.onsubmit = handler(status, () => {
  const found = cuts.result.samples.map(() => null);
  for (const tile of $$(".sample:not(.discarded)")) found[tile.dataset.number] = tile.children[1].value;
  const sent = { ...Object.fromEntries(new FormData(labels)), labels: found };
  return teach(remember("learn", ask("POST", address("cuts", cuts.id, "learn"), sent)));
});
$("#restart").onclick = $("#another").onclick = () => {
  reset("upload");
  report(status);
};
events.addEventListener("styles", listStyles);
step("upload");

export const resumeLearning = handler(status, async () => {
  const [cutting, learning] = [await remembered("cut"), await remembered("learn")];
  if (cutting) await cut(cutting);
  if (learning) await teach(learning);
});
