//! An ice-sliding puzzle. The skater slides until something stops them, and must reach the flag.

use std::sync::Arc;

use gridwright::game::{About, Game, Look, Piece, Rgb, Scene, Sprite};
use gridwright::grid::{BitGrid, Direction, Pos, Size};
use gridwright::terrain::Terrain;
use gridwright::{Error, Event, Events, Result, Rules, Silent, Status};

/// One level. It never changes in play.
pub struct Ice {
    pub size: Size,
    /// `#` is rock, `.` ice, `*` snow, `O` a hole, `$` the flag and `@` the start.
    signs: Vec<char>,
    start: Pos,
}

impl Ice {
    pub fn parse(map: &str) -> Result<Self> {
        let rows: Vec<&str> = map.split_whitespace().collect();
        let signs: Vec<char> = rows.concat().chars().collect();
        if let Some(sign) = signs.iter().find(|sign| !"#.*O$@".contains(**sign)) {
            return Err(Error::input(format!("`{sign}` is not one of # . * O $ @")));
        }
        let width = rows.first().map_or(0, |row| row.len());
        if rows.iter().any(|row| row.len() != width) {
            return Err(Error::input("the rows must have one length"));
        }
        let size = Size::new(width as u32, rows.len() as u32);
        let starts: Vec<Pos> = size.cells().filter(|&at| signs[size.index(at)] == '@').collect();
        let [start] = starts[..] else { return Err(Error::input("a map has exactly one @")) };
        Ok(Self { size, signs, start })
    }

    pub fn sign(&self, at: Pos) -> char {
        if self.size.contains(at) { self.signs[self.size.index(at)] } else { '#' }
    }
}

impl Rules for Ice {
    /// All that changes is where the skater is.
    type State = Pos;
    type Move = Direction;

    fn start(&self) -> Pos {
        self.start
    }

    fn status(&self, at: &Pos) -> Status {
        match self.sign(*at) {
            '$' => Status::Won,
            'O' => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn step(&self, at: &mut Pos, way: Direction, events: &mut impl Events) -> bool {
        if self.status(at) != Status::Playing || way.is_diagonal() {
            return false;
        }
        if self.sign(at.step(way)) == '#' {
            events.emit(|| Event::impossible("A rock is in the way."));
            return false;
        }
        *at = at.step(way);
        while matches!(self.sign(*at), '.' | '@') && self.sign(at.step(way)) != '#' {
            *at = at.step(way);
        }
        events.emit(|| Event::new("slid", format!("You slide {} to {at}.", way.name())).at(*at));
        true
    }

    fn possible_moves(&self, at: &Pos, moves: &mut Vec<Direction>) {
        moves.extend(Direction::CARDINAL.into_iter().filter(|&way| self.step(&mut { *at }, way, &mut Silent)));
    }

    fn move_word(&self, way: Direction) -> String {
        way.word().to_owned()
    }

    fn parse_move(&self, word: &str) -> Option<Direction> {
        Direction::parse(word).filter(|way| !way.is_diagonal())
    }
}

impl Game for Ice {
    const ABOUT: About = {
        let mut about = About::new("ice", "Slide over the ice to the flag");
        about.look = Look::Cave;
        about
    };

    fn all_moves(&self) -> Vec<Direction> {
        Direction::CARDINAL.to_vec()
    }

    fn scene(&self, skater: &Pos) -> Scene {
        let rocks = BitGrid::from_fn(self.size, |at| self.sign(at) == '#');
        let mut scene = Scene::new(Self::ABOUT.look, Arc::new(Terrain::Tiles(rocks)));
        for at in self.size.cells() {
            let sprite = match self.sign(at) {
                '*' => Sprite::new("snow", "*", Rgb(235, 240, 255)),
                'O' => Sprite::new("hole", "O", Rgb(70, 130, 230)),
                '$' => Sprite::new("flag", "$", Rgb(255, 90, 80)).art(FLAG),
                _ => continue,
            };
            scene.pieces.push(Piece::new(at, sprite));
        }
        scene.pieces.push(Piece::new(*skater, Sprite::new("skater", "@", Rgb(255, 210, 80))));
        scene.focus = Some(*skater);
        scene
    }
}

/// Pixel art is optional. `0` is the outline, `1` to `3` are shades of the sprite's colour, and `s` is silver.
const FLAG: &str = "
    ................
    ...000..........
    ...0s000000.....
    ...0s333333000..
    ...0s2222223330.
    ...0s222222220..
    ...0s22222220...
    ...0s111111110..
    ...0s000000000..
    ...0s0..........
    ...0s0..........
    ...0s0..........
    ...0s0..........
    ..00s00.........
    ..0sss0.........
    ..00000.........";
