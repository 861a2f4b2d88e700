//! The further traits that a game implements, as a value, since generic code cannot ask whether a type has a trait.

use super::kind::{Editor, Maker};
use super::{Board, Draft, Edit, Features, Game, Make, Observe, Rewrite};
use crate::error::Result;
use crate::grid::Size;
use crate::level::{Launch, Simulator};
use crate::search::{self, Aim, Found, Impasse, Meter, Solve, Trap, Unreached};
use crate::text::Table;

/// The web page's player is built without makers and observers, whose code every page would otherwise carry.
const PLAY_ONLY: bool = cfg!(gridwright_play_only);

/// Which further traits a [`Game`] implements, as in `Extras::NONE.edit().make()`.
pub struct Extras<G: Game> {
    pub(crate) solver: Solver<G>,
    pub(crate) editor: Option<Editor>,
    pub(crate) draft: Option<fn(&G) -> Draft>,
    pub(crate) storable: fn(&G) -> Result<()>,
    pub(crate) maker: Option<Maker>,
    pub(crate) observer: Option<Observer<G>>,
    pub(crate) rewrite: fn(&G) -> Option<&dyn Rewrite>,
}

/// The methods of [`Observe`].
pub(crate) struct Observer<G: Game> {
    pub(crate) board_size: fn(&G) -> Size,
    pub(crate) channels: fn(&G) -> Vec<String>,
    pub(crate) board: fn(&G, &G::State, &mut Board),
    pub(crate) features: fn(&G, &G::State, &mut Features),
    pub(crate) facts: fn(&G, &G::State) -> Table,
    pub(crate) launch: fn(&G, Launch<G>) -> Simulator,
}

/// The methods of [`Solve`].
#[expect(clippy::type_complexity, reason = "they are the trait's own signatures")]
pub(crate) struct Solver<G: Game> {
    pub(crate) uses_all_cores: bool,
    pub(crate) solve: fn(&G, &G::State, Aim, &Meter) -> Found<G::Move>,
    pub(crate) find_trap: fn(&G, &Meter) -> Trap<G::Move>,
    pub(crate) explain_trap: fn(&G, &[G::Move]) -> String,
    pub(crate) impasse: fn(&G, &G::State, &Meter) -> Option<Impasse>,
    pub(crate) unreached: fn(&G, &Meter) -> Option<Vec<Unreached>>,
    pub(crate) remarks: fn(&G, &Meter) -> Vec<String>,
}

impl<G: Game> Extras<G> {
    /// None of them: the game is searched state by state, and has no files, no maker and no observations.
    pub const NONE: Self = Self {
        solver: Solver {
            uses_all_cores: false,
            solve: search::plain_solve,
            find_trap: search::plain_trap,
            explain_trap: |_, _| search::NO_WAY_LEFT.to_owned(),
            impasse: |_, _, _| None,
            unreached: |_, _| None,
            remarks: |_, _| Vec::new(),
        },
        editor: None,
        draft: None,
        storable: |_| Ok(()),
        maker: None,
        observer: None,
        rewrite: |_| None,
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
            impasse: G::impasse,
            unreached: G::unreached,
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
        if PLAY_ONLY { self } else { Self { maker: Some(Maker::of::<G>()), ..self } }
    }

    /// Adds the designer's questions. The trait is not part of the promised API.
    #[doc(hidden)]
    #[must_use]
    pub const fn rewrite(self) -> Self
    where
        G: Rewrite,
    {
        Self { rewrite: |level| Some(level), ..self }
    }

    /// Adds observations for agents.
    #[must_use]
    pub const fn observe(self) -> Self
    where
        G: Observe,
    {
        let observer = Observer {
            board_size: G::board_size,
            channels: G::channels,
            board: G::observe_board,
            features: G::observe_features,
            facts: G::facts,
            launch: G::launch,
        };
        if PLAY_ONLY { self } else { Self { observer: Some(observer), ..self } }
    }
}
