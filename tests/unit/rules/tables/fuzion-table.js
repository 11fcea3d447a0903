export const PARTS = [
  ["Head", 3, 5, 2, -6],
  ["Hand", 6, 6, 0.5, -6],
  ["Arm", 7, 8, 0.5, -3],
  ["Shoulder", 9, 9, 1, -3],
  ["Chest", 10, 11, 1, -1],
  ["Stomach", 12, 12, 1.5, -3],
  ["Vitals", 13, 13, 1.5, -6],
  ["Thigh", 14, 14, 1, -3],
  ["Leg", 15, 16, 0.5, -4],
  ["Foot", 17, 18, 0.5, -5],
].map(([name, from, to, multiplier, aim]) => ({ name, from, to, multiplier, aim }));

export const CELLS = [
  ["3d6", "Location", "Damage", "To Hit"],
  ...PARTS.map(({ name, from, to, multiplier, aim }) => [
    from === to ? `${from}` : `${from}-${to}`,
    name,
    multiplier === 0.5 ? "½x" : `${multiplier}x`,
    `${aim}`,
  ]),
];

export function joined(delimiter, order = [0, 1, 2, 3]) {
  return CELLS.map((cells) => order.map((index) => cells[index]).join(delimiter)).join("\n");
}

/** As it is found on the web, with a lost byte before each half. */
export const GARBLED = joined(" ").replaceAll("½", "\ufffd½");
