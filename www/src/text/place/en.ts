export default {
  comma: ", ",
  state: (name: number) => `State ${name}`,
  things: {
    machines: (name: string | number) => `Machine ${name}`,
    transitions: (name: string | number) => `Row ${name}`,
    vars: (name: string | number) => `Variable ${name}`,
    params: (name: string | number) => `Param ${name}`,
    groups: (name: string | number) => `Group ${name}`,
    controls: (name: string | number) => `Control ${name}`,
    walls: (name: string | number) => `Wall ${name}`,
    waypoints: (name: string | number) => `Route ${name}`,
  },
  parts: {
    arena: "Arena",
    pointer: "Pointer",
    colors: "Colours",
    layout: "Diagram",
    title: "Title",
    lesson: "Lesson",
    seed: "Seed",
    population: "Population",
  },
};
