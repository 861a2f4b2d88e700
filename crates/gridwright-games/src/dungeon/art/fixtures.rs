//! Pictures of things that fill their cell, and the signs that show a state.

pub(super) const DOOR: &str = "
    0000000000000000
    0tttt000000tttT0
    0tt0033323300tT0
    0t033232232220T0
    0t032212212210T0
    0032221221222100
    00sssssssssssS00
    0032221221222100
    0032221221200100
    003222122120y000
    0032221221200100
    00sssssssssssS00
    0032221221222100
    0032221221222100
    0011111111111100
    0000000000000000";

pub(super) const GATE: &str = "
    0000000000000000
    0tttttttttttttT0
    0000000000000000
    030.030..030.020
    030.030..030.020
    0300030000300020
    0333333333333320
    0201020110201010
    030.030..030.020
    030.030..030.020
    0300030000300020
    0333333333333320
    0200020000200010
    020.020..020.010
    020,020,,020,010
    .0,,,0,,,,0,,,0.";

pub(super) const OPEN_GATE: &str = "
    0000000000000000
    0tttttttttttttT0
    0000000000000000
    030,030,,030,020
    .0...0....0...0.
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    000.000..000.000
    010.010..010.010
    000.000..000.000";

pub(super) const WATER: &str = "
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbb33bbbbbbbbbbb
    bb3BB3bb3bbbbbbb
    bbBbbB33Bbbbbbbb
    bbbbbbBBbbbbbbbb
    bbbbbbbbbbbbb4bb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbb33bbbbb
    bbbbbbbb3BB3bb3b
    bbbbbbbbBbbB33Bb
    bb4bbbbbbbbbBBbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb";

pub(super) const LAVA: &str = "
    rrrrrrRRrrrrrrrr
    rroorrrRRrrroorr
    royyorrrrrrooorr
    roy4orrrrrrrrrrr
    rroorrr33rrrrRRr
    rrrrrr3oo3rrRRrr
    RRrrrrroorrrrrrR
    rRRrrrrrrrrrrrrr
    rrrrrrRRrrroorrr
    rr33rrrRrroyyorr
    r3oo3rrrrro4yorr
    rroorrrrrrroorrr
    rrrrrrRRrrrrrrrr
    rrrrrRRrrroorrRr
    roorrrrrrrrrrRRr
    rrrrrrRrrrrrrrrr";

/// Goes over water or lava that can be crossed.
pub(super) const STONES: &str = "
    ................
    ................
    ..........000...
    .........0sss0..
    .........0ttT0..
    ..........000...
    ................
    ................
    ................
    ...0000.........
    ..0ssss0........
    ..0tttT0........
    ...0000.........";

pub(super) const CRACK: &str = "
    0000000000000000
    0ssssssss0sssst0
    0sttttt30tttttT0
    0stttt300tttttT0
    0sttt3000tt300T0
    0TTTTT3000003TT0
    0s00tt30003tttT0
    0st000000tttttT0
    0sttt30003ttttT0
    0TTTT300T003TTT0
    0stt300ttt003tT0
    0stt00ttttt00tT0
    0st30ttttttt0tT0
    0stt0tttttttttT0
    0TTTTTTTTTTTTTT0
    0000000000000000";

pub(super) const RUBBLE: &str = "
    000..........000
    0st0........0sT0
    0tT0.........000
    .00.............
    ..........00....
    .........0sT0...
    ..........00....
    ................
    ................
    ....00..........
    ...0sT0.........
    ....00..........
    ..............0.
    000..........0t0
    0st0........0sT0
    0000........0000";

pub(super) const ROCK: &str = "
    ................
    .....000000.....
    ...00ssssst00...
    ..0ssssttttT0..
    .0ssst3tttttTT0.
    .0sst332ttttTT0.
    0sstt22ttttttTT0
    0stttttttTtttTT0
    0sttttttTTtttTT0
    0sttttttTtt2tTT0
    0tttttttttt1TTT0
    0TttttttttTTTTT0
    .0TTTTTTTTTTTT0,
    ,,000000000000,,
    .,,,,,,,,,,,,,,.";

pub(super) const PIT: &str = "
    ................
    ...1111111111...
    ..100000000001..
    .10TTTTTTTTTT01.
    10TkkkkkkkkkkT01
    10kKKKKKKKKKKk01
    10K0000000000K01
    1000000000000001
    1000000000000001
    2000000000000002
    2000000000000002
    2000000000000002
    .20000000000002.
    ..300000000003..
    ...3333333333...";

pub(super) const STAIRS: &str = "
    0000000000000000
    0333333333333320
    0300000000000020
    03www0KKKKKKK020
    03sss0KKKKKKK020
    03sss0ss0KKKK020
    03sss0tt0KKKK020
    03sss0tt0tt0K020
    03sss0tt0TT0K020
    03sss0tt0TT0k020
    03sss0tt0TT0k020
    03sss0tt0TT0k020
    03SSS0TT0kk0K020
    0300000000000020
    0222222222222220
    0000000000000000";

pub(super) const TELEPORTER: &str = "
    .....000000.....
    ...0033333300...
    ..033111111330..
    .03111444411130.
    .03114111141130.
    0311411331141120
    0314113113141120
    0314131w13141120
    0314131141141120
    0314113111411120
    0311411333111120
    .02114111111120.
    .02111444411120.
    ..022111111220..
    ...0022222200...
    .....000000.....";

pub(super) const BLOCK: &str = "
    .00000000000000.
    0444444444444430
    0432222222222310
    0423111111113210
    0421311111131210
    0421131111311210
    0421113113111210
    0421111331111210
    0421111331111210
    0421113113111210
    0421131111311210
    0421311111131210
    0423111111113210
    0432222222222310
    0311111111111110
    .00000000000000.";

pub(super) const PLATE: &str = "
    ................
    .22222222222222.
    .2kkkkkkkkkkkk2.
    .2kTTTTTTTTTTk2.
    .2kT33TTTT33Tk2.
    .2kT3TTTTTT3Tk2.
    .2kTTTTTTTTTTk2.
    .2kTTTT22TTTTk2.
    .2kTTTT22TTTTk2.
    .2kTTTTTTTTTTk2.
    .2kT3TTTTTT3Tk2.
    .2kT33TTTT33Tk2.
    .2kTTTTTTTTTTk2.
    .2kkkkkkkkkkkk2.
    .22222222222222.";

/// This and the rest go over any look.
pub(super) const BARS: &str = "
    .0s0..0s0..0s0..
    00s0000s0000s000
    ssssssssssssssss
    00S0000S0000S000
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0s0..0s0..0s0..
    .0S0..0S0..0S0..
    ..0....0....0...";

pub(super) const PADLOCK: &str = "
    ..000...........
    .0sss0..........
    00s0s00.........
    0yyyyy0.........
    0yy0yY0.........
    0yy0yY0.........
    0YYYYY0.........
    .00000..........";

pub(super) const TICK: &str = "
    ......00........
    .....0ww0.......
    .00.0ww0........
    0ww0ww0.........
    .0www0..........
    ..0w0...........
    ...0............";

pub(super) const ARROW: &str = "
    ................
    ................
    ................
    ................
    ......0000......
    ......0ww0......
    ......0ww0......
    ....000ww000....
    ....0wwwwww0....
    .....0wwww0.....
    ......0ww0......
    .......00.......";
