// Review: the list of glyphs.
import { $, $$, address, ask, busy, element, events, follow, handler, remember, remembered, say, wanted } from "./common.js";
import { edit, pictures, verdict } from "./editor.js";
import { nameOf, refresh, style } from "./gallery.js";

const [form, filter, status] = [$("#review-form"), $("#filter"), $("#review-status")];
let [review, page, asked, shown] = [null, 0, 0, ""];

async function check(starting) {
  review = null;
  $("#proofs").hidden = true;
  review = await busy(form.querySelector("button"), () => follow(status, starting));
  filter.reset();
  page = 0;
  const counts = await list();
  if (counts && !counts.doubts) {
    filter.elements.show.value = "all";
    await list();
  }
}

async function list() {
  $("#proofs").hidden ||= review?.result.style !== style.key;
  if (review?.result.style !== style.key) return;
  const { show, find } = Object.fromEntries(new FormData(filter));
  const turn = ++asked;
  const reply = await ask("GET", `${address("reviews", review.id)}?${new URLSearchParams({ show, find, page })}`);
  if (turn !== asked) return;
  page = reply.page;
  for (const { value, nextSibling } of filter.elements.show) say(nextSibling, `show.${value}`, { count: reply.counts[value] });
  const showing = JSON.stringify([review.id, reply.glyphs]); // a tile that is replaced loses its click
  if (showing !== shown) $("#tiles").replaceChildren(...reply.glyphs.map(tile));
  shown = showing;
  say($("#nothing"), `nothing.${find ? "all" : show}`).hidden = reply.glyphs.length > 0;
  const [back, on] = $$("#paging button");
  [back.disabled, on.disabled] = [page === 0, page === reply.pages - 1];
  $("#paging span").textContent = `${page + 1} / ${reply.pages}`;
  $("#paging").hidden = reply.pages === 1;
  $("#proofs").hidden = false;
  return reply.counts;
}

function tile(proof, number, proofs) {
  const onclick = () => edit(review, [...proofs], number);
  const made = element("button", { className: "tile", value: proof.char, title: proof.char, onclick });
  made.append(...pictures(proof), verdict(element("span"), proof));
  return made;
}

const relist = handler(status, list);
const retitle = () => say($("#review-title"), "reviewTitle", { name: nameOf(style) });

form.onchange = () => {
  const typed = form.elements.charset.value === "typed";
  Object.assign(form.elements.chars, { hidden: !typed, required: typed });
};
form.onsubmit = handler(status, async () => {
  if (!style.own) await refresh((await ask("POST", address("styles", style.key, "copy"))).key);
  await check(remember("review", ask("POST", address("reviews"), { style: style.key, ...wanted(form) })));
});
filter.onsubmit = (event) => event.preventDefault();
filter.oninput = () => {
  page = 0;
  relist();
};
$$("#paging button").forEach((button, n) => {
  button.onclick = async () => {
    page += n ? 1 : -1;
    await relist();
    scrollTo(0, 0);
  };
});
events.addEventListener("edited", relist);
events.addEventListener("style", relist);
for (const name of ["style", "language"]) events.addEventListener(name, retitle);
addEventListener("focus", () => review && !$("#editor").open && relist());

export const resumeReview = handler(status, async () => {
  const job = await remembered("review");
  if (job) await check(job);
});
