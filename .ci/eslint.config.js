import mdn from "@mdn/browser-compat-data/forLegacyNode";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { SEATS, TV, browserslist, tooNew } from "./floors.js";

// The plugin knows globals, but cannot tell what `element.requestSubmit` belongs to, so members are barred by name.
const INTERFACES = /^(Abort|Audio|BaseAudio|Blob|DataTransfer$|Document$|Element$|Event|File$|Form|HTML(Dialog|Form|Input|Select)?Element|Navigator$|Node|Response|Submit|URL)/;
const MEMBERS = [
  ...Object.keys(mdn.api).filter((name) => INTERFACES.test(name)).map((name) => mdn.api[name]),
  ...["Array", "Map", "Object", "Promise", "RegExp", "Set", "String"].map((name) => mdn.javascript.builtins[name]),
];
const statics = (floors) => Object.entries(mdn.api).flatMap(([object, features]) => tooNew(floors, [features])
  .filter((name) => name.endsWith("_static")).map((name) => ({ object, property: name.replace("_static", "") })));
const POLYFILLED = ["requestSubmit", "showModal", "submitter"];
const NAMESAKES = ["escape", "kind", "label", "role"];
const OPTIONAL = ["userActivation", "vibrate"];

const check = (file, ecmaVersion, floors, allowed = []) => ({
  files: [file],
  languageOptions: { ecmaVersion, sourceType: "script", globals: { ...globals.browser, htmx: false, io: false, morphdom: false, Panzoom: false } },
  plugins: { compat },
  settings: { browsers: browserslist(floors), polyfills: OPTIONAL.map((name) => `navigator.${name}`) },
  rules: {
    "compat/compat": "error",
    "no-undef": "error",
    "no-restricted-properties": ["error", ...statics(floors), ...tooNew(floors, MEMBERS, [...NAMESAKES, ...allowed]).map((property) => ({ property }))],
  },
});

export default [
  check("served/tv.js", 2018, TV),
  check("served/fray.js", 2021, SEATS, [...POLYFILLED, ...OPTIONAL]),
  { files: ["served/{too-old,morphdom.min,socket.io.min}.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["served/htmx.min.js"], languageOptions: { ecmaVersion: 2022, sourceType: "script" } },
  { files: ["served/panzoom.min.js"], languageOptions: { ecmaVersion: 2021, sourceType: "script" } },
];
