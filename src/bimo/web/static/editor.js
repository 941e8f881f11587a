// Review: one glyph, large, with every way to fix it. Each change is saved as it is made.
import { $, $$, address, ask, element, events, formData, glyphs, handler, report, say, svgElement, t } from "./common.js";

const [dialog, status] = [$("#editor"), $("#editor-status")];
const sliders = { weight: $("#weight"), size: $("#size") };
let review, proofs, number;
let choices = [];
let queue = Promise.resolve();

function picture({ path, doubt }) {
  const made = glyphs([path]);
  if (doubt) {
    const [x, y, right, bottom] = doubt.box.map((side, n) => side + (n < 2 ? -25 : 25));
    made.append(svgElement("rect", { x, y, width: right - x, height: bottom - y, rx: 12 }));
  }
  return made;
}

/** The printed form, and the glyph with any doubt boxed. */
export function pictures(proof) {
  const printed = glyphs([proof.printed]);
  printed.classList.add("printed");
  return [printed, picture(proof)];
}

export function verdict(target, { kind, doubt, specimen }) {
  target.className = kind ? "decided" : doubt ? "doubt" : "hint";
  return say(target, kind ? `kind.${kind}` : doubt ? `doubt.${doubt.kind}` : specimen ? "specimen" : "");
}

export function edit(job, list, at) {
  [review, proofs] = [job, list];
  for (const [name, [min, max]] of Object.entries(job.result.ranges)) Object.assign(sliders[name], { min, max });
  go(at);
  dialog.showModal();
}

function go(at) {
  if (at < 0 || at >= proofs.length) return dialog.close();
  [number, choices] = [at, []];
  $("#choices").replaceChildren();
  report(status);
  show();
  handler(status, async () => {
    const { char } = proofs[at];
    const reply = await ask("GET", address("reviews", review.id, char, "choices"));
    if (char !== proofs[number].char) return;
    choices = reply.choices;
    $("#choices").replaceChildren(...choices.map(choiceButton));
    mark();
  })();
}

function choiceButton(choice, n) {
  const onclick = () => save("PUT", { glyph: choice.glyph, kind: choice.kind, ...adjustments() });
  return element("button", { ariaLabel: t("choice", { count: n + 1 }), onclick }, picture(choice));
}

function mark() {
  const { chosen, path } = proofs[number];
  $$("#choices button").forEach((button, n) => (button.ariaPressed = choices[n].path === (chosen ?? path)));
}

function show() {
  const proof = proofs[number];
  const [printed, current] = pictures(proof);
  $("#printed").replaceChildren(printed);
  $("#current").replaceChildren(current);
  $("#editing").textContent = proof.char;
  verdict($("#verdict"), proof);
  for (const [name, slider] of Object.entries(sliders)) slider.value = proof[name];
  $("#undo").disabled = !proof.kind;
  say($("#accept"), proof.kind ? "goOn" : "accept");
  readOut();
  mark();
}

const adjustments = () => ({ weight: sliders.weight.valueAsNumber, size: sliders.size.valueAsNumber });

function readOut() {
  for (const slider of Object.values(sliders)) {
    slider.parentElement.querySelector("output").value = `${Math.round(100 * slider.value)}%`;
  }
}

/** While a slider is held, a pen along the outline stands in for the real change of weight. */
function sketch() {
  const [{ weight, size }, proof] = [adjustments(), proofs[number]];
  const pen = { stroke: weight > 1 ? "#000" : "#fffdf8", "stroke-width": 50 * Math.abs(weight - 1) };
  const transform = `translate(500 500) scale(${size}) translate(-500 -500)`;
  const path = svgElement("path", { d: proof.chosen ?? proof.path, transform, "stroke-linejoin": "round", ...pen });
  $("#current svg").replaceChildren(path);
  readOut();
}

/** Changes go one after another. Each says which decision it saw, so none undoes another tab's. */
function save(method, sent, after = () => {}) {
  const [list, at] = [proofs, number];
  const url = address("reviews", review.id, list[at].char);
  const send = async () => {
    const body = { ...sent, seen: list[at].seen };
    try {
      list[at] = await (sent.file ? ask(method, `${url}/image`, formData(body)) : ask(method, url, body));
      report(status);
      after();
    } catch (error) {
      list[at] = await ask("GET", url);
      throw error;
    } finally {
      if (queue === turn) show();
      if (!dialog.open) events.dispatchEvent(new Event("edited"));
    }
  };
  const turn = (queue = queue.then(() => handler(dialog.open ? status : $("#review-status"), send)()));
}

for (const slider of Object.values(sliders)) {
  slider.oninput = sketch;
  slider.onchange = () => save("PUT", adjustments());
}
$("#accept").onclick = () => {
  const [list, at] = [proofs, number];
  const onward = () => list === proofs && go(at + 1);
  if (list[at].kind) queue.then(onward);
  else save("PUT", {}, onward);
};
$("#image").onchange = ({ target }) => {
  if (target.files[0]) save("POST", { file: target.files[0] });
  target.value = "";
};
$("#undo").onclick = () => save("DELETE", {});
$("#before").onclick = () => go(number - 1);
$("#after").onclick = () => go(number + 1);
$("#close").onclick = () => dialog.close();
dialog.onkeydown = ({ key, target }) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (move && target.type !== "range") go(number + move);
};
dialog.onclose = () => events.dispatchEvent(new Event("edited"));
