//! The further traits that a game implements, as a value, since generic code cannot ask whether a type has a trait.

use super::kind::{Editor, Maker};
use super::{Draft, Edit, Game, Make};
use crate::error::Result;
use crate::search::{self, Aim, Found, Meter, Solve, Trap};

/// Which further traits a [`Game`] implements, as in `Extras::NONE.edit().make()`.
pub struct Extras<G: Game> {
    pub(crate) solver: Solver<G>,
    pub(crate) editor: Option<Editor>,
    pub(crate) draft: Option<fn(&G) -> Draft>,
    pub(crate) storable: fn(&G) -> Result<()>,
    pub(crate) maker: Option<Maker>,
}

/// The methods of [`Solve`].
#[expect(clippy::type_complexity, reason = "they are the trait's own signatures")]
pub(crate) struct Solver<G: Game> {
    pub(crate) uses_all_cores: bool,
    pub(crate) solve: fn(&G, &G::State, Aim, &Meter) -> Found<G::Move>,
    pub(crate) find_trap: fn(&G, &Meter) -> Trap<G::Move>,
    pub(crate) explain_trap: fn(&G, &[G::Move]) -> String,
    pub(crate) remarks: fn(&G, &Meter) -> Vec<String>,
}

impl<G: Game> Extras<G> {
    /// None of them: the game is searched state by state, and has no files and no maker.
    pub const NONE: Self = Self {
        solver: Solver {
            uses_all_cores: false,
            solve: search::plain_solve,
            find_trap: search::plain_trap,
            explain_trap: |_, _| search::NO_WAY_LEFT.to_owned(),
            remarks: |_, _| Vec::new(),
        },
        editor: None,
        draft: None,
        storable: |_| Ok(()),
        maker: None,
    };

    /// Adds the game's own solvers.
    #[must_use]
    pub const fn solve(self) -> Self
    where
        G: Solve,
    {
        let solver = Solver {
            uses_all_cores: G::USES_ALL_CORES,
            solve: G::solve,
            find_trap: G::find_trap,
            explain_trap: G::explain_trap,
            remarks: G::remarks,
        };
        Self { solver, ..self }
    }

    /// Adds level files, editors' files and brushes.
    #[must_use]
    pub const fn edit(self) -> Self
    where
        G: Edit,
    {
        Self { editor: Some(Editor::of::<G>()), draft: Some(G::draft), storable: G::storable, ..self }
    }

    /// Adds a maker.
    #[must_use]
    pub const fn make(self) -> Self
    where
        G: Make,
    {
        Self { maker: Some(Maker::of::<G>()), ..self }
    }
}
