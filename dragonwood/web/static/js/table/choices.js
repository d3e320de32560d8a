// The menus of rule sets and networks that the table and the adviser share.

const ABOUT = { official: "Official: the whole game", simple: "Simple: no events or one-use cards", study: "Study: as the study's program had it" };

/** `current` is offered even if the folder no longer has it, so that its error can be told. */
export function ruleOptions(choices, current) {
  const groups = [
    ["Rule files", choices.rule_files.map((name) => [`file:${name}`, name])],
    ["As a run had them", choices.runs.map((name) => [`run:${name}`, `The rules of ${name}`])],
  ];
  const built = choices.rules.map((name) => [name, ABOUT[name] ?? name]);
  const isListed = [...built, ...groups.flatMap(([, options]) => options)].some(([value]) => value === current);
  return [...built, ...(isListed ? [] : [[current, current]]), ...groups];
}
