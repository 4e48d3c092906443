//! Takes apart the PGN that a clock sent. It came over the network, so only what is understood is kept.

use crate::api::one_line;
use crate::record::export::pgn_comment;

const NULL_MOVE: &str = "--";
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

#[derive(Debug, Default)]
pub struct ClockPgn {
    pub tags: Vec<(String, String)>,
    /// The moves that a board recorded. They end before the first null move.
    pub moves: Vec<Move>,
    /// What the comments say that belong to none of those moves.
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub struct Move {
    pub san: String,
    /// The move with its number, comments and variations, in pieces between which a line may break.
    pub words: Vec<String>,
}

impl ClockPgn {
    pub fn read(text: &str) -> Self {
        let (tags, movetext) = text.split_once("\n\n").unwrap_or((text, ""));
        let mut game = Self { tags: tags.lines().filter_map(read_tag).collect(), ..Self::default() };
        game.read_moves(&one_line(movetext));
        game
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    fn read_moves(&mut self, text: &str) {
        let mut number = "";
        let mut has_ended = false;
        let mut tokens = Tokens(text);
        while let Some(token) = tokens.next() {
            let last = self.moves.last_mut().filter(|_| !has_ended);
            if let Some(comment) = token.strip_prefix('{') {
                let (times, prose) = split_comment(comment);
                match last {
                    Some(last) => last.words.extend(pgn_comment(times, prose)),
                    None => self.remarks.extend(Some(prose.to_owned()).filter(|prose| !prose.is_empty())),
                }
            } else if token == "(" {
                let words = read_variation(&mut tokens);
                last.into_iter().for_each(|last| last.words.extend(words.iter().flatten().cloned()));
            } else if is_number(token) {
                number = token;
            } else if is_move(token) && !has_ended {
                let words = vec![format!("{} {token}", std::mem::take(&mut number)).trim_start().to_owned()];
                self.moves.push(Move { san: token.to_owned(), words });
            } else {
                has_ended = true;
            }
        }
    }
}

/// Yields each comment with its opening brace, each parenthesis, and each other word.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (token, rest) = match text.chars().next()? {
            '{' => text.split_once('}').unwrap_or((text, "")),
            '(' | ')' => text.split_at(1),
            _ => text.split_at(text.find([' ', '{', '(', ')']).unwrap_or(text.len())),
        };
        self.0 = rest;
        Some(token)
    }
}

/// Reads up to the closing parenthesis. Returns None unless it holds a plain line of moves.
fn read_variation(tokens: &mut Tokens<'_>) -> Option<Vec<String>> {
    let mut words = Vec::new();
    for token in tokens.take_while(|&token| token != ")") {
        match token.strip_prefix('{') {
            Some(comment) => words.extend(pgn_comment(None, comment)),
            None if is_number(token) || is_move(token) => words.push(token.to_owned()),
            None => return None,
        }
    }
    words.first_mut()?.insert(0, '(');
    words.last_mut()?.push(')');
    Some(words)
}

/// Parts the commands such as `[%clk 1:30:00]` from the words that follow them.
fn split_comment(comment: &str) -> (Option<String>, &str) {
    let comment = comment.trim();
    let mut prose = comment;
    while let Some((_, rest)) = prose.strip_prefix("[%").and_then(|command| command.split_once(']')) {
        prose = rest.trim_start();
    }
    let times = comment[..comment.len() - prose.len()].trim_end();
    ((!times.is_empty()).then(|| times.to_owned()), prose)
}

fn is_number(token: &str) -> bool {
    let digits = token.trim_end_matches('.');
    digits.len() < token.len() && digits.parse::<u32>().is_ok()
}

fn is_move(token: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "+#=-".contains(letter);
    token != NULL_MOVE && !RESULTS.contains(&token) && token.chars().all(is_allowed)
}

fn read_tag(line: &str) -> Option<(String, String)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    let is_a_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let parts: Vec<String> = value.split(r"\\").map(|part| part.replace(r#"\""#, "\"")).collect();
    is_a_word.then(|| (name.to_owned(), parts.join(r"\")))
}
