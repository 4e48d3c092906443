//! The one description of each command. The [`Command`](super::Command) type, its words, the command
//! line, the D-Bus service and the proxy are all made from this table.
//!
//! An entry has these parts:
//! - A doc comment, which D-Bus introspection and the D-Bus reference show.
//! - The variant. Each argument has its name on D-Bus, its type in Rust and its type on D-Bus.
//! - `method` names the D-Bus method.
//! - `words` are the command's first word and its arguments as help shows them. An argument in
//!   brackets may be left out, and one with three dots takes the rest of the line.
//! - `help` is the command line's summary.

/// Calls a macro with the table. Any further tokens are passed on before it.
macro_rules! with_commands {
    ($callback:ident $($before:tt)*) => {
        $callback! { $($before)* commands {
            /// Gets ready with a control in any notation, a preset's name, or "option 19". Refused while a
            /// game is running or paused.
            New(control: String => &str) {
                method: new_game,
                words: "new" "CONTROL...",
                help: "Get ready with a control, a preset's name or 'option 19'",
            }
            /// Ends this game and gets ready with the same control.
            Reset {
                method: reset,
                words: "reset" "",
                help: "End this game and get ready with the same control",
            }
            /// Ends this game and gets ready for another between the same players. They keep their seats
            /// and change colours, and the score adds up their results.
            Rematch {
                method: rematch,
                words: "rematch" "",
                help: "Get ready for another game between the same players, with colours changed",
            }
            /// In a backgammon match: scores the game, and pauses with both delays whole. An empty side
            /// scores nothing, and 0 points means 1.
            NextGame(side: Option<Player> => &str, points: Option<u32> => u32) {
                method: next_game,
                words: "next-game" "[SIDE] [POINTS]",
                help: "Backgammon: score this game, and wait for the next opening roll",
            }
            /// Ends the game with 1-0, 0-1, 1/2-1/2 or *.
            Finish(result: Outcome => &str) {
                method: finish,
                words: "finish" "[RESULT]",
                help: "End the game with 1-0, 0-1, 1/2-1/2 or *",
            }
            /// Starts the first mover's clock.
            Start {
                method: start,
                words: "start" "",
                help: "Start White's clock, or Black's in Go and shogi",
            }
            /// Stops both clocks.
            Pause {
                method: pause,
                words: "pause" "",
                help: "Stop both clocks",
            }
            /// Carries on after a pause.
            Resume {
                method: resume,
                words: "resume" "",
                help: "Carry on after a pause",
            }
            /// Starts, pauses or resumes, whichever fits.
            Toggle {
                method: toggle,
                words: "toggle" "",
                help: "Start, pause or resume, whichever fits",
            }
            /// Ends a side's turn. An empty side means the running one.
            Press(side: Option<Player> => &str) {
                method: press,
                words: "press" "[SIDE]",
                help: "End a side's turn (the running side's, if none is named)",
            }
            /// Ends the running side's turn, and records its chess move, given in SAN or UCI. An illegal move
            /// is refused. Mate and stalemate finish the game.
            PressMove(notation: String => &str) {
                method: press_move,
                words: "press-move" "MOVE",
                help: "End the running side's turn, and record its chess move, such as Nf3 or g1f3",
            }
            /// Before the start: White sits at the left or the right.
            White(side: Side => &str) {
                method: set_white,
                words: "white" "left|right",
                help: "Before the start: say where White sits",
            }
            /// As SetWhite, and the lever cannot change it for this game.
            FixWhite(side: Side => &str) {
                method: fix_white,
                words: "fix-white" "left|right",
                help: "The same, and the lever cannot change it for this game",
            }
            /// Sets a side's time.
            SetTime(side: Player => &str, usec: Micros => i64) {
                method: set_time,
                words: "set-time" "SIDE TIME",
                help: "Set a side's time",
            }
            /// Sets how many moves a side has finished.
            SetMoves(side: Player => &str, moves: u32 => u32) {
                method: set_moves,
                words: "set-moves" "SIDE N",
                help: "Set how many moves a side has finished",
            }
            /// Sets a side's period, counted from 1, and leaves its time alone.
            SetPeriod(side: Player => &str, period: u32 => u32) {
                method: set_period,
                words: "set-period" "SIDE N",
                help: "Set a side's period, leaving its time alone",
            }
            /// Sets the byo-yomi periods or Canadian moves that a side has left.
            SetOvertime(side: Player => &str, count: u32 => u32) {
                method: set_overtime,
                words: "set-overtime" "SIDE N",
                help: "Set the byo-yomi periods or Canadian moves left",
            }
            /// In a pause: says who is to move.
            SetTurn(side: Player => &str) {
                method: set_turn,
                words: "set-turn" "SIDE",
                help: "In a pause: say who is to move",
            }
            /// Goes back to just before the last press, into a pause, or brings back a game just reset.
            Undo {
                method: undo,
                words: "undo" "",
                help: "Go back to just before the last press, or the last reset",
            }
            /// Pauses, and goes back to just before the last press. Penalties and corrections made since
            /// are applied again.
            TakeBack {
                method: take_back,
                words: "take-back" "",
                help: "Take back the last press, keeping penalties and corrections made since",
            }
            /// Pauses, and undoes the last action and only that. The status key revert says what that is.
            Revert {
                method: revert,
                words: "revert" "",
                help: "Undo the last action, whatever it was, and only that",
            }
            /// Pauses, takes back this side's press if it was the last, and gives the opponent the penalty time.
            IllegalMove(side: Player => &str) {
                method: illegal_move,
                words: "illegal-move" "SIDE",
                help: "Take back this side's press, and give the opponent the penalty time",
            }
            /// Sets how many illegal moves are counted against a side. No time changes.
            SetIllegal(side: Player => &str, count: u32 => u32) {
                method: set_illegal,
                words: "set-illegal" "SIDE N",
                help: "Set how many illegal moves are counted against a side",
            }
            /// In a pause: plays on under another control. The times, the moves and the names stay.
            ChangeControl(control: String => &str) {
                method: change_control,
                words: "change-control" "CONTROL...",
                help: "In a pause: play on under another control, with the same times",
            }
            /// In a pause: White is at the other side. The times and the side to move stay.
            SwapColours {
                method: swap_colours,
                words: "swap-colours" "",
                help: "In a pause: put White at the other side, keeping the times",
            }
            /// FIDE's Guidelines III.4: pauses, and gives both sides 5 s now and with each move. The
            /// opponent of the side to move gets two minutes.
            QuickplayBonus {
                method: quickplay_bonus,
                words: "quickplay-bonus" "",
                help: "Guidelines III.4: 5 s a move for both, and 2 minutes for the opponent",
            }
            /// Brings a recorded game back, paused and without its result. Refused while a game is running
            /// or paused.
            Reopen(game_id: u64 => u64) {
                method: reopen,
                words: "reopen" "ID",
                help: "Bring a recorded game back, paused",
            }
            /// Says that the game now stands as it did on another clock. No revert, take-back or undo goes back
            /// past this.
            CarriedOver {
                method: carried_over,
                words: "carried-over" "",
                help: "Mark a game as copied from another clock, so that no undo takes it apart",
            }
            /// Gives the side to move a new block of Canadian time.
            Reload {
                method: reload,
                words: "reload" "",
                help: "Give the side to move a new block of Canadian time",
            }
            /// Pushes or releases a key: left, minus, play, plus, right, accept, power, speak-left or
            /// speak-right.
            Key(name: Key => &str, down: bool => bool) {
                method: key,
                words: "key" "NAME down|up",
                help: "Push or release left, minus, play, plus, right, accept, power or speak-SIDE",
            }
            /// Moves the lever so that this half is up.
            Lever(side: Player => &str) {
                method: lever,
                words: "lever" "SIDE",
                help: "Move the lever so that this half is up",
            }
            /// Names a player, in at most 80 characters. Names go when a game that was played is replaced.
            SetName(side: Player => &str, name: String => &str) {
                method: set_name,
                words: "set-name" "SIDE [NAME...]",
                help: "Name a player; with no name, forget it",
            }
            /// Sets a tag for the exports, such as Event, Round, WhiteElo or FEN. An empty value takes it away.
            /// Tags of the event carry on to later games.
            SetTag(name: String => &str, value: String => &str) {
                method: set_tag,
                words: "set-tag" "NAME [VALUE...]",
                help: "Set a tag such as Event, Round, WhiteElo or FEN; with no value, forget it",
            }
            /// Corrects White's name, Black's name or the result of any recorded game. The part is white,
            /// black or result.
            Amend(game_id: u64 => u64, part: Amendment => &str, value: String => &str) {
                method: amend,
                words: "amend" "ID white|black|result [VALUE...]",
                help: "Correct a name or the result of a recorded game",
            }
            /// Shows up to 50 characters as a caption for 5 s. In the PC-controlled option they cover the
            /// times, until an empty text takes them away.
            ShowText(text: String => &str) {
                method: show_text,
                words: "show-text" "[TEXT...]",
                help: "Show a message on the display for a moment",
            }
            /// Sounds the piezo for up to 5 s, if sound is on.
            Beep(usec: Micros => i64) {
                method: beep,
                words: "beep" "TIME",
                help: "Sound the piezo, if sound is on",
            }
        }}
    };
}

pub(crate) use with_commands;
