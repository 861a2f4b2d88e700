//! How one thing looks, in pixels and in a terminal. Each game draws its own; renderers know none of them.

/// A colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// How one thing looks. Sprites that differ in meaning differ in more than colour, in pixels and as glyphs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sprite {
    /// What it is, for programs and screen readers: `key a`, `baba`, `BABA`.
    pub name: String,
    /// One or two characters of one column each, for a terminal cell that is two columns wide.
    pub glyph: String,
    /// A longer form, for terminal cells with room for it.
    pub caption: Option<String>,
    /// Up to three characters, for terminal cells that are too narrow for the caption.
    pub abbreviation: Option<String>,
    /// The tint of its art and the colour of its glyph.
    pub colour: Rgb,
    /// Whether a terminal shows it as a filled block of its colour, as for a door or a lit word.
    pub solid: bool,
    /// Its 16x16 picture, bottom layer first. With no layers, a picture shows its glyph on a token of its colour.
    pub strokes: Vec<Stroke>,
}

/// One layer of a sprite's picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stroke {
    /// Sixteen lines of sixteen characters, indented or not, turned clockwise after being mirrored left to right.
    ///
    /// `.` is clear, `0` the dark outline and `,` a soft shadow. `1` to `4` are the sprite's colour: dark, plain,
    /// light and brightest. Fixed colours are `w` white, `s` silver, `t` stone, `k` charcoal, `r` red, `o` orange,
    /// `y` yellow, `g` green, `c` cyan, `b` blue, `p` purple, `i` pink, `n` brown and `f` skin; a capital is darker.
    Art { rows: &'static str, quarter_turns: u8, mirrored: bool },
    /// Letters of the 3x5 font.
    Text { text: String, colour: Rgb, anchor: Anchor },
}

/// Where a sprite's text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Anchor {
    /// Centred, on one or two lines of up to four letters; the renderer breaks it, and cuts what does not fit.
    Centre,
    /// In a corner, with a dark outline.
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Sprite {
    /// A sprite with no pixel art yet.
    pub fn new(name: impl Into<String>, glyph: impl Into<String>, colour: Rgb) -> Self {
        Self {
            name: name.into(),
            glyph: glyph.into(),
            caption: None,
            abbreviation: None,
            colour,
            solid: false,
            strokes: Vec::new(),
        }
    }

    /// For a thing that its game does not know.
    pub fn unknown(name: &str) -> Self {
        let colour = Rgb(255, 90, 200);
        Self::new(name, "?", colour).text("?", colour, Anchor::Centre)
    }

    /// Whether this is what [`Sprite::unknown`] gives.
    pub fn is_unknown(&self) -> bool {
        self.strokes == Self::unknown("").strokes
    }

    /// Adds a layer of pixel art, as [`Stroke::Art`] describes.
    #[must_use]
    pub fn art(self, rows: &'static str) -> Self {
        self.turned_art(rows, 0, false)
    }

    /// Adds a layer of pixel art, mirrored left to right if asked, and then turned clockwise.
    #[must_use]
    pub fn turned_art(mut self, rows: &'static str, quarter_turns: u8, mirrored: bool) -> Self {
        self.strokes.push(Stroke::Art { rows, quarter_turns, mirrored });
        self
    }

    /// Adds a layer of small letters.
    #[must_use]
    pub fn text(mut self, text: impl Into<String>, colour: Rgb, anchor: Anchor) -> Self {
        self.strokes.push(Stroke::Text { text: text.into(), colour, anchor });
        self
    }

    /// The same, with a caption.
    #[must_use]
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// The same, with an abbreviation.
    #[must_use]
    pub fn abbreviated(self, abbreviation: impl Into<String>) -> Self {
        Self { abbreviation: Some(abbreviation.into()), ..self }
    }

    /// The same, shown as a filled block or not.
    #[must_use]
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }
}
