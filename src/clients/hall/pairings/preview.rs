//! What a file says about a round, and what the arbiter must still settle.

use super::PairingsError;
use crate::api::{Names, one_line};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub rating: Option<u32>,
    pub title: Option<String>,
    pub team: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// This is a clock's name, or the number that it ends in.
    pub board: String,
    pub white: Player,
    pub black: Player,
}

impl Pairing {
    pub fn names(&self) -> Names {
        Names { white: self.white.name.clone(), black: self.black.name.clone() }
    }
}

/// A player who has no game in the round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bye {
    pub player: Player,
    /// These are the file's own words, such as "not paired".
    pub reason: String,
}

/// A line that gave neither a pairing nor a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u64,
    pub text: String,
    pub why: String,
}

/// Something that the file leaves open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// This is the field of `Choices` that takes the answer.
    pub key: String,
    pub text: String,
    pub flag: String,
    pub options: Vec<QuestionOption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionOption {
    pub value: String,
    pub label: String,
}

impl Question {
    /// Each option is a value for the field `key`, and a label that tells what it means.
    pub(super) fn new(key: &str, text: &str, options: impl IntoIterator<Item = (String, String)>) -> Self {
        Self {
            key: key.into(),
            text: text.into(),
            flag: format!("--{}", key.replace('_', "-")),
            options: options.into_iter().map(|(value, label)| QuestionOption { value, label }).collect(),
        }
    }

    fn for_the_command_line(&self) -> String {
        let line = |QuestionOption { value, label }: &QuestionOption| {
            let is_one_word = value.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
            let value = if is_one_word { value.clone() } else { format!("{value:?}") };
            format!("\n  {} {value}  ({})", self.flag, one_line(label))
        };
        format!("{} Add one of these:{}", self.text, self.options.iter().map(line).collect::<String>())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub pairings: Vec<Pairing>,
    pub byes: Vec<Bye>,
    pub skipped: Vec<Skipped>,
    pub round: Option<u32>,
    pub event: Option<String>,
    /// Nothing may be sent while there are any.
    pub questions: Vec<Question>,
}

impl Preview {
    /// Refuses a preview that has questions, and names the flags that answer them.
    pub fn certain(self) -> Result<Self, PairingsError> {
        if self.questions.is_empty() {
            return Ok(self);
        }
        let questions: Vec<String> = self.questions.iter().map(Question::for_the_command_line).collect();
        Err(PairingsError::Uncertain(questions.join("\n")))
    }
}
