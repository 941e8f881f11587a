// Starts the page, and switches between its views.
import { $, $$, element, events, handler, say, switchLanguage, translate } from "./common.js";
import { resumeFont } from "./font.js";
import { refresh } from "./gallery.js";
import { resumeLearning } from "./learn.js";
import { resumeReview } from "./review.js";
import "./write.js";

/** "name: a b c" becomes a select's options, or radio buttons. "auto" has an empty value. */
function addChoices(holder) {
  const [name, ...choices] = holder.dataset.choices.split(/:? /);
  for (const [n, choice] of choices.entries()) {
    const [value, key] = [choice === "auto" ? "" : choice, `${name}.${choice}`];
    const radio = element("input", { type: "radio", name, value, defaultChecked: n === 0 });
    const chip = element("label", {}, radio, say(element("span"), key));
    holder.append(holder.options ? say(new Option("", value), key) : chip);
  }
}

function showView() {
  const links = $$("nav a");
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    $(`#view-${link.hash.slice(1)}`).hidden = link !== current;
  }
  $("#gallery").hidden = current.hash === "#learn";
  events.dispatchEvent(new Event("view"));
}

$$("[data-choices]").forEach(addChoices);
translate();
showView();
$("#language").onclick = switchLanguage;
addEventListener("hashchange", showView);
for (const name of ["dragover", "drop"]) {
  // A file that misses its target would be opened in place of the page.
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("focus", () => $(".card") && refresh().catch(() => {}));
await handler($("#general"), async () => {
  await refresh();
  await Promise.all([resumeLearning(), resumeReview(), resumeFont()]);
})();
