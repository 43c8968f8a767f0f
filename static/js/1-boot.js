// The files in this folder are served as one script, in the order of their names.
"use strict";

const page = document.body;
const byId = (id) => document.getElementById(id);
const on = (type, listener) => document.addEventListener(type, listener);

// Both copies of htmx are fetched at once and only the first to arrive is run,
// so a CDN that hangs costs nothing.
const htmxReady = new Promise((resolve) => {
  const { cdn, local, integrity } = document.currentScript.dataset;
  const checked = { integrity, crossOrigin: "anonymous" };
  let chosen = false;
  for (const href of [cdn, local]) {
    const link = Object.assign(document.createElement("link"), checked, { rel: "preload", as: "script", href });
    link.onload = () => {
      if (chosen) return;
      chosen = true;
      document.head.append(Object.assign(document.createElement("script"), checked, { src: href, onload: resolve }));
    };
    document.head.append(link);
  }
});

// Storage can be switched off, and these settings are not worth failing for.
const remembered = {
  get(name) { try { return localStorage.getItem(name) === "1"; } catch { return false; } },
  set(name, value) { try { localStorage.setItem(name, value ? "1" : ""); } catch {} },
};
