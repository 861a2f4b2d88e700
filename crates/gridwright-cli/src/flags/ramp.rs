//! `--difficulty FIRST..LAST`: a difficulty for each level of a batch.

use clap::ArgMatches;
use gridwright::Result;
use gridwright::make::Settings;
use gridwright_core::options::{DIFFICULTY, Options};

#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    first: u64,
    last: u64,
}

impl Ramp {
    /// The range that was typed, if one was.
    pub(crate) fn of(matches: &ArgMatches) -> Result<Option<Self>> {
        let typed = matches.try_get_one::<String>(DIFFICULTY.name).ok().flatten();
        let Some((first, last)) = typed.and_then(|text| text.split_once("..")) else { return Ok(None) };
        let end = |text: &str| {
            let options = Options::from([(DIFFICULTY.name.to_owned(), text.to_owned())]);
            Settings::check(&options, &[DIFFICULTY], "").map(|settings| settings.difficulty() as u64)
        };
        Ok(Some(Self { first: end(first)?, last: end(last)? }))
    }

    /// That of level `index`, from 0. Each step gets an equal share, and a short batch still has both ends.
    pub(crate) fn at(self, index: u64, count: u64) -> u64 {
        let span = self.first.abs_diff(self.last);
        let step = match count {
            ..=1 => 0,
            _ if count > span => index * (span + 1) / count,
            _ => (2 * index * span + count - 1) / (2 * (count - 1)),
        };
        if self.first <= self.last { self.first + step } else { self.first - step }
    }
}

#[cfg(test)]
mod tests {
    use super::Ramp;

    #[test]
    fn a_batch_runs_from_the_first_difficulty_to_the_last() {
        let batch = |first, last, count| Vec::from_iter((0..count).map(|index| Ramp { first, last }.at(index, count)));
        assert_eq!(batch(1, 3, 6), [1, 1, 2, 2, 3, 3]);
        assert_eq!(batch(1, 10, 4), [1, 4, 7, 10]);
        assert_eq!(batch(6, 4, 3), [6, 5, 4]);
        assert_eq!(batch(2, 9, 1), [2]);
    }
}
