// Times a cave made with rot-js: 45% fill, then 5 steps of birth 4, death 4.
// Usage: rot_cave.js SIDE [connect]. Prints the time in seconds.

const { Map: { Cellular }, RNG } = require("rot-js");

const side = Number(process.argv[2]);
RNG.setSeed(1);
const started = performance.now();
const cave = new Cellular(side, side, { born: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8] });
cave.randomize(0.45);
for (let step = 0; step < 5; step++) {
  cave.create();
}
if (process.argv[3] === "connect") {
  cave.connect(undefined, 0);
}
console.log((performance.now() - started) / 1000);
