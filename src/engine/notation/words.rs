//! What words can mean, and how a spelling is looked up.

use super::languages::{HUNDRED, NUMBERS, TABLES};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// What a word, a phrase or a sign means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Hours,
    QuarterHours,
    Minutes,
    Seconds,
    Moves,
    /// Moves in a game of Go.
    Stones,
    Periods,
    Player,
    Plus,
    With,
    And,
    /// "En" is "in" in French and Spanish, and "and" in Dutch.
    InOrAnd,
    Then,
    Comma,
    /// A hyphen with a space beside it.
    Dash,
    Slash,
    For,
    Of,
    Times,
    Colon,
    First,
    Next,
    /// Says what a period's time is anyway: each player's own main time.
    Each,
    /// The rest of the game.
    Rest,
    /// The rest of the game after a period's time, and every period after a bonus.
    AllMoves,
    Throughout,
    Beginning,
    Bonus,
    Delay,
    Bronstein,
    Added,
    PerMove,
    Without,
    NoBonus,
    NoDelay,
    From,
    After,
    /// "After the time control", which is said of a later period.
    AfterControl,
    At,
    Until,
    Repeat,
    Byoyomi,
    Canadian,
    CountUp,
    Hourglass,
    Gong,
    Ing,
    Reserve,
    Stopwatch,
    /// The most that a bonus lifts the time to.
    Cap,
    Forfeit,
    Backgammon,
    Match,
    Points,
    Versus,
    White,
    Black,
    CounterOn,
    CounterOff,
    /// The game of Go, as a label.
    Go,
    /// A kind of game, such as "blitz", before or after the whole control.
    Label,
    /// Changes the meaning nowhere, such as "thinking time".
    Filler,
}

pub(super) const UNITS: &[Word] = &[Word::Hours, Word::QuarterHours, Word::Minutes, Word::Seconds];

/// Every spelling, under its first piece.
static SPELLINGS: LazyLock<BTreeMap<&str, Vec<(&str, Word)>>> = LazyLock::new(|| {
    let mut index = BTreeMap::<_, Vec<_>>::new();
    for &(word, spellings) in TABLES.into_iter().flatten() {
        for spelling in spellings.split('|') {
            let first = spelling.split(' ').next().unwrap_or(spelling);
            index.entry(first).or_default().push((spelling, word));
        }
    }
    index
});

/// The meaning of the longest phrase that `pieces` starts with, and how many pieces it takes.
pub(super) fn phrase(pieces: &[&str]) -> Option<(Word, usize)> {
    let matching = SPELLINGS.get(*pieces.first()?)?.iter().filter_map(|&(spelling, word)| {
        let mut rest = pieces.iter();
        let matches = spelling.split(' ').all(|piece| rest.next() == Some(&piece));
        matches.then(|| (word, pieces.len() - rest.len()))
    });
    matching.max_by_key(|&(_, length)| length)
}

pub(super) fn meaning(pieces: &[&str]) -> Option<Word> {
    phrase(pieces).map(|(word, _)| word)
}

/// The unit of time that `pieces` starts with.
pub(super) fn unit(pieces: &[&str]) -> Option<Word> {
    meaning(pieces).filter(|word| UNITS.contains(word))
}

/// The known words that were typed without spaces in an unknown `piece`, such as "gamewith".
pub(super) fn unglue(piece: &str) -> Option<Vec<&str>> {
    // Shorter words turn up by chance inside others.
    const SHORTEST: usize = 3;
    const LONGEST_PIECE: usize = 30;
    if SPELLINGS.contains_key(piece) || number(&[piece]).is_some() || piece.len() > LONGEST_PIECE {
        return None;
    }
    let is_word = |part: &str| part.len() >= SHORTEST && meaning(&[part]).is_some();
    (SHORTEST..piece.len()).rev().find_map(|at| {
        let (head, tail) = piece.split_at_checked(at).filter(|(head, _)| is_word(head))?;
        let mut parts = if is_word(tail) { vec![tail] } else { unglue(tail)? };
        parts.insert(0, head);
        Some(parts)
    })
}

/// Whether `piece` is one of the spellings between the bars of `list`.
pub(super) fn is_in(list: &str, piece: &str) -> bool {
    list.split('|').any(|spelling| spelling == piece)
}

/// The number in words that `pieces` starts with, and how many pieces it takes.
pub(super) fn number(pieces: &[&str]) -> Option<(i64, usize)> {
    let length = match pieces {
        ["one", "hundred", "and", ..] if below_hundred(&pieces[3..]).is_some() => 3,
        ["one", "hundred", ..] => 2,
        [first, ..] if is_in(HUNDRED, first) => 1,
        _ => return below_hundred(pieces),
    };
    let (rest, rest_length) = below_hundred(&pieces[length..]).unwrap_or((0, 0));
    Some((100 + rest, length + rest_length))
}

fn below_hundred(pieces: &[&str]) -> Option<(i64, usize)> {
    let value_at = |index: usize| {
        // Most pieces are digits or signs, and every start of the clock reads all the options.
        let piece = *pieces.get(index).filter(|piece| piece.starts_with(char::is_alphabetic))?;
        NUMBERS.iter().find(|(_, names)| is_in(names, piece)).map(|&(value, _)| value)
    };
    let first = value_at(0)?;
    // Spanish and Portuguese say "thirty and five".
    let ones_at = if matches!(pieces.get(1), Some(&("y" | "e"))) { 2 } else { 1 };
    match value_at(ones_at) {
        Some(ones @ 1..=9) if first >= 20 && first % 10 == 0 => Some((first + ones, ones_at + 1)),
        _ => Some((first, 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::languages::{ARTICLES, INDEFINITE_ARTICLES};
    use super::*;

    #[test]
    fn every_spelling_can_be_reached_and_has_one_meaning() {
        for &(word, spellings) in TABLES.into_iter().flatten() {
            for spelling in spellings.split('|') {
                let pieces: Vec<&str> = spelling.split(' ').collect();
                assert_eq!(phrase(&pieces), Some((word, pieces.len())), "{spelling}");
                assert_eq!(number(&pieces), None, "{spelling}");
                assert!(!is_in(ARTICLES, spelling) && !is_in(INDEFINITE_ARTICLES, spelling), "{spelling}");
            }
        }
    }
}
