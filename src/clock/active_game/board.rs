//! Moves that come with their notation: from a board, or from a program that presses with its move.

use super::state::Event;
use super::tags::FEN;
use super::{ActiveGame, GameEvent, Notation};
use crate::api::{BoardHealth, BoardReport, Cause, CommandError, GameKind, one_line, quoted};
use crate::clock::chess::{self, StartPosition};
use crate::engine::{Action, Micros, Stamp};
use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{Board, Color};

/// A game's notation holds at most this many half-moves.
pub const MOST_PLIES: usize = 2_000;
const LONGEST_MOVE: usize = 10;
/// Eight ranks of eight squares, and the slashes between them.
const LONGEST_PLACEMENT: usize = 71;
const LONGEST_FEN: usize = 100;
const LONGEST_PROBLEM: usize = 400;
/// The board service speaks every second, so this long a silence means that it has stopped.
const SERVICE_SILENCE: Micros = Micros::seconds(3);
const SERVICE_IS_SILENT: &str = "The board service has stopped answering.";

/// What is known of the board service. It says all this again after a restart, so none of it is stored.
#[derive(Clone, Debug, Default)]
pub(super) struct BoardService {
    pub health: BoardHealth,
    /// It counts as stopped if it says nothing until then.
    pub due: Option<Stamp>,
}

impl BoardService {
    pub fn heard(health: BoardHealth, now: Stamp) -> Self {
        Self { health, due: Some(now + SERVICE_SILENCE) }
    }

    pub fn silent() -> Self {
        let health = BoardHealth { board_problem: Some(SERVICE_IS_SILENT.into()), broadcast_problem: None };
        Self { health, due: None }
    }
}

impl ActiveGame {
    /// The moves are taken only for the game that they were meant for.
    pub(super) fn set_board(
        &mut self,
        game_id: u64,
        report: &BoardReport,
        cause: Cause,
    ) -> Result<(), CommandError> {
        check_board(report)?;
        let known = self.game().board();
        let notation = Notation::between(known, report).filter(|_| game_id == self.id() && self.is_chosen());
        if known.condition != report.condition || known.placement != report.placement {
            self.note(Event::BoardSensed(report.condition, report.placement.clone()));
        }
        let Some(notation) = notation else { return Ok(()) };
        self.happen(GameEvent::Notation(notation), cause)?;
        self.count_last_move(cause)
    }

    /// Whether the board service has spoken within the last few seconds.
    pub fn has_board_service(&self) -> bool {
        self.board_service().due.is_some()
    }

    /// A problem can quote a far server, so it is cut to one short line and never refused.
    pub(super) fn set_board_health(&mut self, health: &BoardHealth) {
        let shortened = |problem: &Option<String>| {
            let start: String = problem.as_ref()?.chars().take(LONGEST_PROBLEM).collect();
            Some(one_line(&start))
        };
        self.note(Event::BoardServiceHeard(BoardHealth {
            board_problem: shortened(&health.board_problem),
            broadcast_problem: shortened(&health.broadcast_problem),
        }));
    }

    /// Ends the running side's turn, and records its move. Mate and stalemate finish the game.
    pub(super) fn press_move(&mut self, text: &str, cause: Cause) -> Result<(), CommandError> {
        let mover = self.reading().turn;
        self.would_change(&[Action::Press(mover)])?;
        let mut report = self.notation_so_far()?;
        let mut position = final_position(&report)?;
        if (position.side_to_move() == Color::White) != (mover == self.game().white_side()) {
            let problem = "the running side is not to move in the position; pause, and use set-turn";
            return Err(CommandError::Refused(problem.into()));
        }
        let chosen = chess::read_move(&position, text).ok_or_else(|| {
            let text = quoted(text);
            CommandError::InvalidArgument(format!(
                "{text} is no legal move in {position}; write it as Nf3 or g1f3"
            ))
        })?;
        report.moves.push(display_san_move(&position, chosen).to_string());
        position.play_unchecked(chosen);
        check_board(&report)?;
        if let Some(notation) = Notation::between(self.game().board(), &report) {
            self.happen(GameEvent::Notation(notation), cause)?;
        }
        self.act(Action::Press(mover), cause)?;
        self.note(Event::PositionReached(chess::placement(&position)));
        // A move that is made after a flag has fallen decides nothing by itself.
        match chess::ending(&position).filter(|_| self.reading().first_flag.is_none()) {
            Some(outcome) => self.act(Action::Finish(outcome), cause),
            None => Ok(()),
        }
    }

    /// The moves whose presses stand. Each press must have had one.
    fn notation_so_far(&self) -> Result<BoardReport, CommandError> {
        let refuse = |problem: &str| Err(CommandError::Refused(problem.into()));
        if self.info().kind != GameKind::Chess {
            return refuse("only a chess move can be checked; use a plain press");
        }
        if self.has_board_service() {
            return refuse(
                "a board is recording this clock's moves; stop flagfall-board, or use a plain press",
            );
        }
        let presses = self.presses() as usize;
        let mut report = self.game().board().clone();
        if report.moves.len() < presses {
            return refuse("an earlier press carried no move, so the position is not known; take it back");
        }
        report.moves.truncate(presses);
        report.result = None;
        if report.moves.is_empty() {
            report.start = self.info().tags.get(FEN).cloned();
        }
        Ok(report)
    }
}

fn final_position(report: &BoardReport) -> Result<Board, CommandError> {
    let unknown = || CommandError::Refused("the recorded moves are not legal; use a plain press".into());
    let start = report.start.as_deref().map_or(Ok(StartPosition::default()), StartPosition::parse);
    let mut position = start.map_err(|_| unknown())?.board;
    for san in &report.moves {
        let chosen = parse_san_move(&position, san).map_err(|_| unknown())?;
        position.play_unchecked(chosen);
    }
    Ok(position)
}

/// What goes into PGN files and pages unquoted must be nothing but moves and pieces.
fn check_board(report: &BoardReport) -> Result<(), CommandError> {
    let is_san = |text: &String| {
        (2..=LONGEST_MOVE).contains(&text.len())
            && text.bytes().all(|byte| b"abcdefgh12345678KQRBNOx-=+#".contains(&byte))
    };
    let is_placement = report.placement.len() <= LONGEST_PLACEMENT
        && report.placement.bytes().all(|byte| b"pnbrqkPNBRQK12345678/".contains(&byte));
    let is_fen = |fen: &String| {
        fen.len() <= LONGEST_FEN && !fen.contains(char::is_control) && StartPosition::parse(fen).is_ok()
    };
    if !report.start.iter().all(is_fen) {
        return Err(CommandError::InvalidArgument("give the start position as a whole, legal FEN".into()));
    }
    if report.moves.len() <= MOST_PLIES && report.moves.iter().all(is_san) && is_placement {
        return Ok(());
    }
    Err(CommandError::InvalidArgument(format!(
        "give a FEN's piece field, and up to {MOST_PLIES} moves in SAN"
    )))
}
