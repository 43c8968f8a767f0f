// The banner that says what went wrong. Its sentences are in the page, in the reader's language.
const noticeSlot = () => byId(dialog.open ? "dialog-notice" : "notice");

function showNotice(name, status = "") {
  const notice = byId("sentences").content.firstElementChild.cloneNode(true);
  notice.dataset.problem = name;
  notice.querySelector("p").textContent = byId("sentences").dataset[name].replace("{status}", status);
  noticeSlot().replaceChildren(notice);
}

function clearNotices() {
  for (const id of ["notice", "dialog-notice"]) byId(id).replaceChildren();
}
onClick("[data-dismiss]", clearNotices);

function withdrawUnanswered() {
  document.querySelector("[data-problem=unanswered]")?.remove();
}
