//! The built-in puzzles. The first twenty teach the basic words and combine them, and the last ten teach the others.

#[cfg(test)]
mod tests;

pub(super) const PACK: &[&str] = &[
    include_str!("01-good-morning.toml"),
    include_str!("02-the-long-way-round.toml"),
    include_str!("03-heavy-going.toml"),
    include_str!("04-only-words.toml"),
    include_str!("05-finish-the-sentence.toml"),
    include_str!("06-mind-the-skulls.toml"),
    include_str!("07-stepping-stones.toml"),
    include_str!("08-cold-feet.toml"),
    include_str!("09-special-delivery.toml"),
    include_str!("10-alchemy.toml"),
    include_str!("11-change-of-heart.toml"),
    include_str!("12-crossword.toml"),
    include_str!("13-set-in-stone.toml"),
    include_str!("14-thin-air.toml"),
    include_str!("15-one-verb.toml"),
    include_str!("16-hot-potato.toml"),
    include_str!("17-after-you.toml"),
    include_str!("18-the-postman.toml"),
    include_str!("19-turncoat.toml"),
    include_str!("20-moving-house.toml"),
    include_str!("21-and-another-thing.toml"),
    include_str!("22-second-opinion.toml"),
    include_str!("23-locksmith.toml"),
    include_str!("24-sunken-treasure.toml"),
    include_str!("25-heads-up.toml"),
    include_str!("26-handle-with-care.toml"),
    include_str!("27-uncorked.toml"),
    include_str!("28-wrong-way.toml"),
    include_str!("29-absent-friends.toml"),
    include_str!("30-walk-the-talk.toml"),
];
