// Says so if the browser is older than the page needs. It is served by itself, in a JavaScript that any browser reads.
(function () {
  var sentence = document.getElementById("too-old");
  // Each of these came with the oldest browsers that the page works in.
  var needs = document.body.getAttribute("data-role") === "tv" ? "(cursor: grab) and (gap: 0)" : "(aspect-ratio: 1)";
  function saySo() {
    sentence.removeAttribute("hidden");
  }
  if (!window.CSS || !CSS.supports(needs)) saySo();
  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && /\/static\//.test(event.filename)) saySo();
  });
})();
