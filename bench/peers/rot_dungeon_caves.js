// Connected 80x50 caves from rot-js, with nothing in them. Prints the number of floor cells in all.
const ROT = require("rot-js");

const count = Number(process.argv[2]);
let floor = 0;
for (let seed = 1; seed <= count; seed++) {
  ROT.RNG.setSeed(seed);
  const cave = new ROT.Map.Cellular(80, 50);
  cave.randomize(0.45);
  for (let step = 0; step < 5; step++) {
    cave.create();
  }
  cave.connect((_x, _y, isWall) => {
    floor += 1 - isWall;
  });
}
console.log(floor);
