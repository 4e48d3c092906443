//! The score of a series of rematches, or of a backgammon match.

use crate::engine::Sides;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Add;

/// The running score, by where the players sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// Each side's points. In JSON they are the keys `left` and `right`.
    #[serde(flatten)]
    pub points: Sides<Points>,
    /// The points that win a backgammon match.
    pub match_length: Option<u32>,
    /// Whether this is backgammon's Crawford game, in which nobody may double.
    pub crawford: bool,
}

#[cfg(feature = "program")]
impl Score {
    /// Whether anybody has scored yet.
    pub(crate) fn has_points(&self) -> bool {
        self.points != Sides::default()
    }

    /// Such as "White 4, Black 0, in a match to 5". The first mover comes first.
    pub(crate) fn in_words(&self, kind: super::GameKind, first: crate::engine::Side) -> String {
        let [first_player, second_player] = kind.players();
        let length = self.match_length.map(|points| format!(", in a match to {points}")).unwrap_or_default();
        format!(
            "{first_player} {}, {second_player} {}{length}",
            self.points[first],
            self.points[first.other()]
        )
    }
}

/// A number of whole and half points. In JSON it is a number such as 2 or 1.5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", from = "f64")]
pub struct Points {
    halves: u32,
}

impl Points {
    pub(crate) const fn whole(points: u32) -> Self {
        Self { halves: points.saturating_mul(2) }
    }

    pub(crate) const fn half_of(points: u32) -> Self {
        Self { halves: points }
    }

    #[cfg(feature = "program")]
    pub(crate) const fn rounded_down(self) -> u32 {
        self.halves / 2
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { halves: self.halves.saturating_add(other.halves) }
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.halves) / 2.0
    }
}

impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self { halves: (points * 2.0) as u32 }
    }
}

/// `2` or `1.5`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half = if self.halves % 2 == 1 { ".5" } else { "" };
        f.pad(&format!("{}{half}", self.halves / 2))
    }
}
