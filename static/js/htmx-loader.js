// Both copies of htmx are fetched at once and the first to arrive is run, so a CDN that hangs costs nothing.
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const htmxReady = (async () => {
  const { cdn, local, integrity } = document.currentScript.dataset;
  function addToHead(tag, attributes) {
    return document.head.appendChild(Object.assign(document.createElement(tag), { integrity, crossOrigin: "anonymous" }, attributes));
  }
  const arrival = (href) => new Promise((resolve) => addToHead("link", { rel: "preload", as: "script", href, onload: () => resolve(href) }));

  // An arrival proves nothing: Firefox reports one for a fetch that failed.
  let src = await Promise.race([arrival(cdn), arrival(local), pause(3000).then(() => local)]);
  for (;;) {
    let script;
    await new Promise((resolve) => {
      script = addToHead("script", { src, onload: resolve, onerror: resolve });
      if (src === cdn) setTimeout(resolve, 1000);
    });
    if (window.htmx) return;
    new Document().adoptNode(script); // a script that was merely removed would still run, if it came late
    if (src === local) {
      showLive(false);
      await pause(2000);
    }
    src = local;
  }
})();
