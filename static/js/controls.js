// Tabs, the dice keypad, searching, and other small controls.
function onClick(selector, listener) {
  on("click", ({ target }) => target.closest(selector) && listener(target.closest(selector)));
}

// Changes a field as a person would.
function enter(field, change) {
  Object.assign(field, change).dispatchEvent(new Event("input", { bubbles: true }));
}

// Storage can be switched off, and these settings are not worth failing for.
const remembered = {
  get(name) { try { return localStorage.getItem(name) === "1"; } catch { return false; } },
  set(name, value) { try { localStorage.setItem(name, value ? "1" : ""); } catch {} },
};
on("input", ({ target }) => target.dataset.remember && remembered.set(target.dataset.remember, target.checked));

function showTab(name) {
  page.dataset.tab = name;
  for (const link of all(".tabs a")) {
    if (link.hash === `#tab-${name}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}
const tabIn = ({ hash }) => (all(".tabs a").some((link) => link.hash === hash) ? hash.slice("#tab-".length) : "act");
showTab(tabIn(location));
addEventListener("hashchange", () => showTab(tabIn(location)));
onClick(".tabs a", (link) => showTab(tabIn(link)));

onClick("[data-face]", (button) => {
  const { faces } = button.form.elements;
  const typed = faces.value.split(/[ ,]+/).filter(Boolean);
  button.dataset.face ? typed.push(button.dataset.face) : typed.pop();
  enter(faces, { value: typed.join(" ") });
});

// The clipboard API needs HTTPS, which a home network does not have.
onClick("[data-copy]", (button) => {
  byId(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

onClick("[data-tick-all]", (button) => {
  const boxes = all("[type=checkbox]", button.parentElement);
  const checked = !boxes.some((box) => box.checked);
  for (const box of boxes) enter(box, { checked });
});

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
on("input", ({ target: search }) => {
  if (!search.matches("[data-filter]")) return;
  const shown = "[data-item]:not([hidden])";
  for (const item of all("[data-item]", dialog)) item.hidden = !fold(item.textContent).includes(fold(search.value));
  for (const menu of all(".menu", dialog)) menu.hidden = !menu.querySelector(shown);
  dialog.querySelector(".nothing").hidden = Boolean(dialog.querySelector(shown));
  // The tick stays in sight.
  const pick = dialog.querySelector(`${shown} > :checked`) ?? dialog.querySelector(`${shown} > [type=radio]`) ?? dialog.querySelector("[data-item] > :checked");
  if (pick) enter(pick, { checked: true });
});

on("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches("[data-filter]")) return;
  const found = all("button[data-item]:not([hidden]), [data-item]:not([hidden]) button", dialog);
  // A match in a name goes before one in a line of help.
  (found.find((it) => fold(it.textContent).startsWith(fold(target.value))) ?? found[0])?.click();
});
