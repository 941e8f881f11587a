// Write: the work follows the form as it is typed.
import { $, $$, address, ask, busy, element, events, handler, report, request } from "./common.js";
import { style } from "./gallery.js";

const [form, wall, status] = [$("#write-form"), $("#wall"), $("#write-status")];
const fields = form.elements;
let [seed, timer, drawing, outdated] = [0, 0, false, true];

function order() {
  return { ...Object.fromEntries(new FormData(form)), mount: fields.mount.matches(":checked:enabled"), style: style.key, seed };
}

/** Show a work in an image, never as part of the page, and without the white page behind it. */
export function hang(image, svg) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([svg.replace(/<path [^>]*>/, "")], { type: "image/svg+xml" }));
}

async function draw() {
  const blank = !fields.text.value.trim();
  $("#no-text").hidden = !blank;
  for (const button of $$("[data-file]")) button.disabled = blank;
  const reply = blank ? {} : await ask("POST", address("preview"), order());
  if (!blank) hang($("#work"), reply.svg);
  $("#work").hidden = blank;
  report(status, reply);
}

/** One request at a time. Whatever is typed meanwhile is drawn next. */
async function update() {
  if (drawing || !style || $("#view-write").hidden) return;
  wall.ariaBusy = drawing = true;
  while (outdated) {
    outdated = false;
    await handler(status, draw)();
  }
  wall.classList.toggle("outdated", !!status.querySelector(".error"));
  wall.ariaBusy = drawing = false;
}

function changed(delay = 0) {
  outdated = true;
  clearTimeout(timer);
  timer = setTimeout(update, delay);
}

async function download(file) {
  const sent = { ...order(), grid: $("#grid").value };
  const href = URL.createObjectURL(await (await request("POST", address(file), sent)).blob());
  const title = sent.text.replace(/[^\p{L}\p{N}]/gu, "").match(/^.{0,12}/u)[0];
  element("a", { href, download: `${title}-${file}`.replace("-work", "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

fields.text.value = sessionStorage.text ?? "明月松間照，清泉石上流。\n竹喧歸浣女，蓮動下漁舟。";
form.onsubmit = (event) => event.preventDefault();
form.oninput = (event) => {
  sessionStorage.text = fields.text.value;
  fields.mount.disabled = fields.format.value === "spring"; // which is pasted on a door
  if (!event.isComposing) changed(event.inputType ? 150 : 0);
};
form.addEventListener("compositionend", () => changed());
$("#again").onclick = () => {
  seed += 1;
  changed();
};
for (const button of $$("[data-file]")) {
  button.onclick = handler(status, () => busy(button, () => download(button.dataset.file)));
}
for (const name of ["style", "view"]) events.addEventListener(name, () => changed());
