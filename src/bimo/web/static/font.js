// Font: make it, try it, download it.
import { $, address, ask, busy, events, follow, handler, remember, remembered, say, wanted } from "./common.js";
import { nameOf, plainName, style } from "./gallery.js";

const [form, status] = [$("#font-form"), $("#font-status")];
const fields = form.elements;
let face, suggested;

async function make(starting) {
  $("#made").hidden = true;
  const job = await busy(form.querySelector("button"), () => follow(status, starting));
  if (!job) return;
  const [url, { file, count, bytes, sample }] = [address("fonts", job.id), job.result];
  say($("#get-font"), "getFont", { name: file }).href = url;
  say($("#font-facts"), "fontFacts", { count, size: (bytes / 1e6).toFixed(2) });
  $("#try-font").value = sample || "天地玄黄，宇宙洪荒。";
  $("#made").hidden = false;
  $("#made").scrollIntoView({ block: "nearest" });
  if (face) document.fonts.delete(face);
  document.fonts.add((face = new FontFace("made", `url(${url})`)));
}

function describe() {
  say($("#font-title"), "fontTitle", { name: nameOf(style) });
  if (!fields.name.value || fields.name.value === suggested) {
    fields.name.value = suggested = style.master ? `bimo ${plainName(style)}` : style.name;
  }
  Object.assign($("#keep-style"), { hidden: !style.own, href: address("styles", style.key, "file") });
}

form.onchange = () => {
  fields.chars.required = fields.charset.value === "typed";
  say($("#more-chars"), fields.chars.required ? "typedHint" : "moreChars");
};
form.onsubmit = handler(status, () => {
  const sent = { style: style.key, name: fields.name.value, suffix: fields.suffix.value, ...wanted(form) };
  return make(remember("font", ask("POST", address("fonts"), sent)));
});
for (const name of ["style", "language"]) events.addEventListener(name, describe);
say($("#more-chars"), "moreChars");

export const resumeFont = handler(status, async () => {
  const job = await remembered("font");
  if (job) await make(job);
});
