// The oldest browsers that each bundle must work in, by MDN's names.
export const TV = { chrome: 68 };
export const SEATS = { chrome: 88, firefox: 90, safari: 15, safari_ios: 15 };

export const browserslist = (floors) => Object.entries(floors).map(([name, version]) => `${name.replace("safari_ios", "ios")} ${version}`);

function works({ __compat: { support } }, floors) {
  return Object.entries(floors).every(([browser, version]) =>
    [support[browser]].flat().some((it) => it && !it.prefix && !it.flags && !it.version_removed
      && parseFloat(String(it.version_added).replace("≤", "")) <= version));
}

// The names of those of MDN's features that are too new. A name that is old enough in any of the groups passes.
export function tooNew(floors, groups, allowed = []) {
  const features = groups.flatMap(Object.entries).filter(([, it]) => it.__compat);
  const fine = new Set([...allowed, ...features.filter(([, it]) => works(it, floors)).map(([name]) => name)]);
  return [...new Set(features.map(([name]) => name))].filter((name) => !fine.has(name));
}
