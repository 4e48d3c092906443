//! The arguments that commands take, and how each is written as a word and sent on D-Bus.

use super::{CommandError, Key};
use crate::engine::{Micros, Outcome, Side};
use std::borrow::Cow;

/// A side, named by its place or by its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Whoever sits at this side of the clock.
    At(Side),
    /// White, wherever White sits.
    White,
    /// Black, wherever Black sits.
    Black,
}

impl Player {
    /// Where this player sits, given where White does.
    pub fn side(self, white: Side) -> Side {
        match self {
            Self::At(side) => side,
            Self::White => white,
            Self::Black => white.other(),
        }
    }
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Toggle {
    /// A final flag stops both clocks.
    Freeze,
    /// The clock beeps.
    Sound,
    /// Move counts change the period.
    ForcedCounter,
    /// The panel takes only start, pause and the lever.
    Lock,
}

/// An argument as it is written in a command's text. `usage` is how help shows it, such as `on|off`.
pub(crate) trait Word {
    fn from_word(word: &str, usage: &str) -> Result<Self, CommandError>
    where
        Self: Sized;

    /// An argument that is left out gives an empty word.
    fn to_word(&self, usage: &str) -> Cow<'_, str>;
}

/// An argument as it travels on D-Bus, where it has the type `B`.
pub(crate) trait OnBus<'a, B>: Sized {
    #[cfg(feature = "program")]
    fn from_bus(value: B) -> Result<Self, CommandError>;
    fn to_bus(&'a self) -> B;
}

/// An argument that is one of a few names, in text and on D-Bus alike.
pub(crate) trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn from_name(word: &str) -> Result<Self, CommandError> {
        let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(word));
        found.copied().ok_or_else(|| not_one_of(word, Self::ALL.iter().map(|value| value.name())))
    }
}

impl<T: Named> Word for T {
    fn from_word(word: &str, _: &str) -> Result<Self, CommandError> {
        Self::from_name(word)
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.name().into()
    }
}

impl<'a, T: Named> OnBus<'a, &'a str> for T {
    #[cfg(feature = "program")]
    fn from_bus(word: &str) -> Result<Self, CommandError> {
        Self::from_name(word)
    }

    fn to_bus(&self) -> &'a str {
        self.name()
    }
}

impl Named for Side {
    const ALL: &'static [Self] = &Self::BOTH;

    fn name(self) -> &'static str {
        Side::name(self)
    }
}

impl Named for Player {
    const ALL: &'static [Self] = &[Self::At(Side::Left), Self::At(Side::Right), Self::White, Self::Black];

    fn name(self) -> &'static str {
        match self {
            Self::At(side) => side.name(),
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Named for Toggle {
    const ALL: &'static [Self] = &[Self::Freeze, Self::Sound, Self::ForcedCounter, Self::Lock];

    fn name(self) -> &'static str {
        match self {
            Self::Freeze => "freeze",
            Self::Sound => "sound",
            Self::ForcedCounter => "forced-counter",
            Self::Lock => "lock",
        }
    }
}

/// What [`Command::Amend`](super::Command::Amend) corrects in a recorded game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amendment {
    /// White's name.
    White,
    /// Black's name.
    Black,
    /// The result.
    Result,
}

impl Named for Amendment {
    const ALL: &'static [Self] = &[Self::White, Self::Black, Self::Result];

    fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
            Self::Result => "result",
        }
    }
}

impl Named for Key {
    const ALL: &'static [Self] = &Key::ALL;

    fn name(self) -> &'static str {
        Key::name(self)
    }
}

impl Named for Outcome {
    const ALL: &'static [Self] = &[Self::WhiteWins, Self::BlackWins, Self::Draw, Self::Unknown];

    fn name(self) -> &'static str {
        Outcome::name(self)
    }

    /// A result has more spellings than its name.
    fn from_name(word: &str) -> Result<Self, CommandError> {
        Ok(word.parse()?)
    }
}

/// A name that may be left out, which the empty word stands for.
impl<T: Named> Named for Option<T> {
    const ALL: &'static [Self] = &[];

    fn name(self) -> &'static str {
        self.map_or("", T::name)
    }

    fn from_name(word: &str) -> Result<Self, CommandError> {
        if word.is_empty() { Ok(None) } else { T::from_name(word).map(Some) }
    }
}

impl Word for String {
    fn from_word(text: &str, _: &str) -> Result<Self, CommandError> {
        Ok(text.to_owned())
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.into()
    }
}

impl<'a> OnBus<'a, &'a str> for String {
    #[cfg(feature = "program")]
    fn from_bus(text: &str) -> Result<Self, CommandError> {
        Ok(text.to_owned())
    }

    fn to_bus(&'a self) -> &'a str {
        self
    }
}

impl Word for Micros {
    fn from_word(word: &str, _: &str) -> Result<Self, CommandError> {
        word.parse().map_err(|error| CommandError::InvalidArgument(format!("{error}")))
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.to_string().into()
    }
}

impl OnBus<'_, i64> for Micros {
    #[cfg(feature = "program")]
    fn from_bus(micros: i64) -> Result<Self, CommandError> {
        Ok(Self(micros))
    }

    fn to_bus(&self) -> i64 {
        self.0
    }
}

impl Word for u32 {
    fn from_word(word: &str, _: &str) -> Result<Self, CommandError> {
        word.parse().map_err(|_| {
            let word = quoted(word);
            CommandError::InvalidArgument(format!("{word} is not a count; write a whole number such as 40"))
        })
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.to_string().into()
    }
}

impl OnBus<'_, u32> for u32 {
    #[cfg(feature = "program")]
    fn from_bus(count: u32) -> Result<Self, CommandError> {
        Ok(count)
    }

    fn to_bus(&self) -> u32 {
        *self
    }
}

/// A count that may be left out. On D-Bus, zero stands for that.
impl Word for Option<u32> {
    fn from_word(word: &str, usage: &str) -> Result<Self, CommandError> {
        if word.is_empty() {
            return Ok(None);
        }
        match u32::from_word(word, usage)? {
            0 => Err(CommandError::InvalidArgument("0 is not allowed here; write a count from 1 up".into())),
            count => Ok(Some(count)),
        }
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.map(|count| count.to_string()).unwrap_or_default().into()
    }
}

impl OnBus<'_, u32> for Option<u32> {
    #[cfg(feature = "program")]
    fn from_bus(count: u32) -> Result<Self, CommandError> {
        Ok((count > 0).then_some(count))
    }

    fn to_bus(&self) -> u32 {
        self.unwrap_or(0)
    }
}

/// A game's id.
impl Word for u64 {
    fn from_word(word: &str, _: &str) -> Result<Self, CommandError> {
        word.parse().map_err(|_| {
            let word = quoted(word);
            CommandError::InvalidArgument(format!("{word} is not a game's id; 'flagfall games' lists them"))
        })
    }

    fn to_word(&self, _: &str) -> Cow<'_, str> {
        self.to_string().into()
    }
}

impl OnBus<'_, u64> for u64 {
    #[cfg(feature = "program")]
    fn from_bus(id: u64) -> Result<Self, CommandError> {
        Ok(id)
    }

    fn to_bus(&self) -> u64 {
        *self
    }
}

/// The usage gives the two words, with the one for true first: `on|off` or `down|up`.
impl Word for bool {
    fn from_word(word: &str, usage: &str) -> Result<Self, CommandError> {
        let place = usage.split('|').position(|choice| choice.eq_ignore_ascii_case(word));
        place.map(|place| place == 0).ok_or_else(|| not_one_of(word, usage.split('|')))
    }

    fn to_word(&self, usage: &str) -> Cow<'_, str> {
        let (if_true, if_false) = usage.split_once('|').unwrap_or_default();
        let word = if *self { if_true } else { if_false };
        word.to_owned().into()
    }
}

impl OnBus<'_, bool> for bool {
    #[cfg(feature = "program")]
    fn from_bus(value: bool) -> Result<Self, CommandError> {
        Ok(value)
    }

    fn to_bus(&self) -> bool {
        *self
    }
}

pub(super) fn not_one_of<'a>(word: &str, choices: impl Iterator<Item = &'a str>) -> CommandError {
    let choices = choices.collect::<Vec<_>>().join(", ");
    CommandError::InvalidArgument(format!("{} is not allowed here; write one of: {choices}", quoted(word)))
}

/// Users' text with a space for each control character, so that it can steer no terminal and break no line.
#[cfg(feature = "program")]
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Users' text, cut short and escaped so that it stays one harmless line in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
