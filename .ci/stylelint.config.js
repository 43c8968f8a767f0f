import mdn from "@mdn/browser-compat-data/forLegacyNode";
import { SEATS, TV, browserslist, tooNew } from "./floors.js";

const { css } = mdn;
// A page is whole without these.
const POLISH = ["accent-color", "appearance", "outline", "overscroll-behavior", "scrollbar-color", "scrollbar-width", "zoom", "user-select", "-webkit-user-select"];
// It came late to HTML, but the map uses it in SVG.
const OLD_IN_SVG = ["paint-order"];
const POLISH_FEATURES = ["css-overscroll-behavior", "css-scrollbar", "css-touch-action", "prefers-color-scheme", "prefers-reduced-motion"];
// It takes minmax() for max(). The list of functions covers these.
const MISREAD = ["css-math-functions"];

const check = (file, floors) => ({
  files: [file],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { browsers: browserslist(floors), ignorePartialSupport: true, ignore: [...POLISH_FEATURES, ...MISREAD] }],
    "property-disallowed-list": tooNew(floors, [css.properties], [...POLISH, ...OLD_IN_SVG]),
    "function-disallowed-list": tooNew(floors, [css.types, css.types.color]),
    "selector-pseudo-class-disallowed-list": tooNew(floors, [css.selectors]),
  },
});

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {},
  overrides: [check("served/tv.css", TV), check("served/fray.css", SEATS)],
};
