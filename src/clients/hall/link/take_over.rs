//! The commands that put another clock's game on this one. It does no I/O.

use super::steps::{naming, tagging};
use crate::api::{BoardReport, Command, CommandError, GameKind, Player, Score, SideStatus, Status, Toggle};
use crate::clock::active_game::Tags;
use crate::engine::{Control, Ending, Game, Micros, Phase, Side, Stamp};

/// `at` is an instant on the source's own clock. A game that had not started is left ready.
pub fn commands(source: &Status, at: Stamp, spare: &Status) -> Result<Vec<Command>, CommandError> {
    let refuse = |problem: &str| Err(CommandError::Refused(problem.into()));
    if source.result.is_some() {
        return refuse("that game has a result, so there is nothing to carry on");
    }
    if source.pc_controlled {
        return refuse("a program ran that game; connect the program to this clock instead");
    }
    let control: Control = source.control.parse().map_err(|error| {
        CommandError::InvalidControl(format!("that game's control cannot be read: {error}"))
    })?;
    let mut commands = vec![
        Command::New(source.control.clone()),
        Command::SetGame(source.game),
        Command::FixWhite(source.white),
        Command::Set(Toggle::Freeze, source.freeze),
        Command::Set(Toggle::ForcedCounter, source.forced_counter),
        Command::Set(Toggle::Sound, source.sound),
    ];
    commands.extend(naming(&source.names)?);
    let mut tags: Tags = spare.tags.keys().map(|name| (name.clone(), String::new())).collect();
    tags.extend(source.tags.clone());
    commands.extend(tagging(&tags)?);

    let has_started = source.state != Phase::Ready;
    if has_started {
        // A status does not say whose turn it was when a flag froze the clock, but the flag does.
        let turn = source.active.or(source.first_flag).unwrap_or(source.first_side());
        commands.extend([Command::Start, Command::Pause]);
        commands.extend(match_score(source));
        commands.extend(illegal_moves(source));
        commands.push(Command::SetTurn(Player::At(turn)));
    }
    let fresh = Game::new(control, source.first_side()).read(Stamp(0)).sides;
    let time = |side| source.remaining_at(side, at);
    // A time that has run out acts on the whole game, so it comes last, and the first flag falls first.
    let mut sides = Side::BOTH;
    sides.sort_by_key(|&side| (time(side) <= Micros::ZERO, source.first_flag != Some(side)));
    for side in sides {
        if has_started || time(side) != fresh[side].remaining || source.sides[side].moves > 0 {
            commands.extend(for_side(side, &source.sides[side], fresh[side].ending, time(side)));
        }
    }
    if has_started {
        commands.push(Command::CarriedOver);
    }
    Ok(commands)
}

/// Gives each side its points as one game of the match.
fn match_score(source: &Status) -> Vec<Command> {
    let is_a_match = |score: &Score| source.game == GameKind::Backgammon || score.match_length.is_some();
    let Some(score) = source.score.filter(is_a_match) else { return Vec::new() };
    let mut sides = Side::BOTH;
    sides.sort_by_key(|&side| score.points[side]);
    // The Crawford game follows the leader's score, and is over once the other side has scored.
    let lead = score.points[sides[1]].rounded_down();
    if !score.crawford && score.match_length.is_some_and(|length| lead < length) {
        sides.reverse();
    }
    let mut commands = Vec::new();
    for side in sides {
        let points = score.points[side].rounded_down();
        if points > 0 {
            commands.push(Command::NextGame(Some(Player::At(side)), Some(points)));
        }
    }
    // A scored game leaves the clock waiting for an opening roll, and a resume ends that wait.
    match (source.awaits_opening_roll, commands.is_empty()) {
        (true, true) => commands.push(Command::NextGame(None, None)),
        (false, false) => commands.extend([Command::Resume, Command::Pause]),
        (true, false) | (false, true) => {}
    }
    commands
}

fn illegal_moves(source: &Status) -> impl Iterator<Item = Command> {
    let counts = Side::BOTH.map(|side| (side, source.sides[side].illegal_moves));
    let offenders = counts.into_iter().filter(|&(_, count)| count > 0);
    offenders.map(|(side, count)| Command::SetIllegal(Player::At(side), count))
}

/// The time comes last, because a move count or an overtime count can change it.
fn for_side(side: Side, own: &SideStatus, ending: Ending, time: Micros) -> Vec<Command> {
    let player = Player::At(side);
    let mut commands = vec![Command::SetMoves(player, own.moves)];
    match own.overtime {
        None => commands.push(Command::SetPeriod(player, own.period)),
        // Count-up's overtime follows from a negative time in the period before it.
        Some(_) if ending.counts_up() => {
            commands.push(Command::SetPeriod(player, own.period.saturating_sub(1)))
        }
        Some(count) => {
            // Only reserves leave out the period in use. A flagged side gets one, and its zero uses that up.
            let least = u32::from(!matches!(ending, Ending::Reserve { .. }));
            commands.push(Command::SetPeriod(player, own.period));
            commands.push(Command::SetOvertime(player, count.max(least)));
        }
    }
    commands.push(Command::SetTime(player, time));
    commands
}

/// The command that gives the spare the source's moves, once it has the game. Its pieces stay as sensed.
pub fn moves(source: &Status, spare: &Status) -> Option<Command> {
    let played = source.board.clone().filter(|board| !board.moves.is_empty())?;
    let BoardReport { condition, placement, .. } = spare.board.clone().unwrap_or_default();
    Some(Command::SetBoard(spare.game_id, Box::new(BoardReport { condition, placement, ..played })))
}
