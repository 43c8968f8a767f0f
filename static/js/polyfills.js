// What iOS 15 lacks.
HTMLFormElement.prototype.requestSubmit ??= function () {
  this.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
};

// Before 15.4, a submit event does not say which button was pressed. Enter counts as a click on the first.
let pressed;
addEventListener("click", ({ target }) => {
  pressed = target.closest("button");
  setTimeout(() => { pressed = null; });
}, true);
addEventListener("submit", (event) => {
  if (!event.submitter && pressed?.form === event.target) Object.defineProperty(event, "submitter", { value: pressed });
}, true);

// Nor is there a <dialog>.
for (const element of all("dialog").filter((it) => !it.showModal)) {
  const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
  function setOpen(open) {
    element.toggleAttribute("open", open);
    if (open) element.before(backdrop);
    else backdrop.remove();
    for (const behind of all("body > :is(header, main, nav)")) behind.setAttribute("aria-hidden", open);
  }
  element.setAttribute("role", "dialog");
  Object.defineProperty(element, "open", { get: () => element.hasAttribute("open") });
  element.showModal = () => setOpen(true);
  element.close = () => {
    if (!element.open) return;
    setOpen(false);
    element.dispatchEvent(new Event("close"));
  };
  on("keydown", ({ key }) => key === "Escape" && element.close());
}
