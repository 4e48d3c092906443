<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
 "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node>
  <interface name="org.flagfall.Clock1">
    <!--
     Gets ready with a control in any notation, a preset's name, or "option 19". Refused while a
     game is running or paused.
     -->
    <method name="NewGame">
      <arg name="control" type="s" direction="in"/>
    </method>
    <!--
     Ends this game and gets ready with the same control.
     -->
    <method name="Reset">
    </method>
    <!--
     Ends this game and gets ready for another between the same players. They keep their seats
     and change colours, and the score adds up their results.
     -->
    <method name="Rematch">
    </method>
    <!--
     In a backgammon match: scores the game, and pauses with both delays whole. An empty side
     scores nothing, and 0 points means 1.
     -->
    <method name="NextGame">
      <arg name="side" type="s" direction="in"/>
      <arg name="points" type="u" direction="in"/>
    </method>
    <!--
     Ends the game with 1-0, 0-1, 1/2-1/2 or *.
     -->
    <method name="Finish">
      <arg name="result" type="s" direction="in"/>
    </method>
    <!--
     Starts the first mover's clock.
     -->
    <method name="Start">
    </method>
    <!--
     Stops both clocks.
     -->
    <method name="Pause">
    </method>
    <!--
     Carries on after a pause.
     -->
    <method name="Resume">
    </method>
    <!--
     Starts, pauses or resumes, whichever fits.
     -->
    <method name="Toggle">
    </method>
    <!--
     Ends a side's turn. An empty side means the running one.
     -->
    <method name="Press">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Ends the running side's turn, and records its chess move, given in SAN or UCI. An illegal move
     is refused. Mate and stalemate finish the game.
     -->
    <method name="PressMove">
      <arg name="notation" type="s" direction="in"/>
    </method>
    <!--
     Before the start: White sits at the left or the right.
     -->
    <method name="SetWhite">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     As SetWhite, and the lever cannot change it for this game.
     -->
    <method name="FixWhite">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Sets a side's time.
     -->
    <method name="SetTime">
      <arg name="side" type="s" direction="in"/>
      <arg name="usec" type="x" direction="in"/>
    </method>
    <!--
     Sets how many moves a side has finished.
     -->
    <method name="SetMoves">
      <arg name="side" type="s" direction="in"/>
      <arg name="moves" type="u" direction="in"/>
    </method>
    <!--
     Sets a side's period, counted from 1, and leaves its time alone.
     -->
    <method name="SetPeriod">
      <arg name="side" type="s" direction="in"/>
      <arg name="period" type="u" direction="in"/>
    </method>
    <!--
     Sets the byo-yomi periods or Canadian moves that a side has left.
     -->
    <method name="SetOvertime">
      <arg name="side" type="s" direction="in"/>
      <arg name="count" type="u" direction="in"/>
    </method>
    <!--
     In a pause: says who is to move.
     -->
    <method name="SetTurn">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Goes back to just before the last press, into a pause, or brings back a game just reset.
     -->
    <method name="Undo">
    </method>
    <!--
     Pauses, and goes back to just before the last press. Penalties and corrections made since
     are applied again.
     -->
    <method name="TakeBack">
    </method>
    <!--
     Pauses, and undoes the last action and only that. The status key revert says what that is.
     -->
    <method name="Revert">
    </method>
    <!--
     Pauses, takes back this side's press if it was the last, and gives the opponent the penalty time.
     -->
    <method name="IllegalMove">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Sets how many illegal moves are counted against a side. No time changes.
     -->
    <method name="SetIllegal">
      <arg name="side" type="s" direction="in"/>
      <arg name="count" type="u" direction="in"/>
    </method>
    <!--
     In a pause: plays on under another control. The times, the moves and the names stay.
     -->
    <method name="ChangeControl">
      <arg name="control" type="s" direction="in"/>
    </method>
    <!--
     In a pause: White is at the other side. The times and the side to move stay.
     -->
    <method name="SwapColours">
    </method>
    <!--
     FIDE's Guidelines III.4: pauses, and gives both sides 5 s now and with each move. The
     opponent of the side to move gets two minutes.
     -->
    <method name="QuickplayBonus">
    </method>
    <!--
     Brings a recorded game back, paused and without its result. Refused while a game is running
     or paused.
     -->
    <method name="Reopen">
      <arg name="game_id" type="t" direction="in"/>
    </method>
    <!--
     Says that the game now stands as it did on another clock. No revert, take-back or undo goes back
     past this.
     -->
    <method name="CarriedOver">
    </method>
    <!--
     Gives the side to move a new block of Canadian time.
     -->
    <method name="Reload">
    </method>
    <!--
     Pushes or releases a key: left, minus, play, plus, right, accept, power, speak-left or
     speak-right.
     -->
    <method name="Key">
      <arg name="name" type="s" direction="in"/>
      <arg name="down" type="b" direction="in"/>
    </method>
    <!--
     Moves the lever so that this half is up.
     -->
    <method name="Lever">
      <arg name="side" type="s" direction="in"/>
    </method>
    <!--
     Names a player, in at most 80 characters. Names go when a game that was played is replaced.
     -->
    <method name="SetName">
      <arg name="side" type="s" direction="in"/>
      <arg name="name" type="s" direction="in"/>
    </method>
    <!--
     Sets a tag for the exports, such as Event, Round, WhiteElo or FEN. An empty value takes it away.
     Tags of the event carry on to later games.
     -->
    <method name="SetTag">
      <arg name="name" type="s" direction="in"/>
      <arg name="value" type="s" direction="in"/>
    </method>
    <!--
     Corrects White's name, Black's name or the result of any recorded game. The part is white,
     black or result.
     -->
    <method name="Amend">
      <arg name="game_id" type="t" direction="in"/>
      <arg name="part" type="s" direction="in"/>
      <arg name="value" type="s" direction="in"/>
    </method>
    <!--
     Shows up to 50 characters as a caption for 5 s. In the PC-controlled option they cover the
     times, until an empty text takes them away.
     -->
    <method name="ShowText">
      <arg name="text" type="s" direction="in"/>
    </method>
    <!--
     Sounds the piezo for up to 5 s, if sound is on.
     -->
    <method name="Beep">
      <arg name="usec" type="x" direction="in"/>
    </method>
    <!--
     Adds to a side's time, or takes from it. The side may be both.
     -->
    <method name="AddTime">
      <arg name="side" type="s" direction="in"/>
      <arg name="usec" type="x" direction="in"/>
    </method>
    <!--
     Says what is being played: chess, go, shogi, draughts, scrabble or backgammon. It is kept for
     later games.
     -->
    <method name="SetGame">
      <arg name="kind" type="s" direction="in"/>
    </method>
    <!--
     In the PC-controlled option only: sets both times, and runs left, right or (if empty) neither.
     -->
    <method name="SetAndRun">
      <arg name="left_usec" type="x" direction="in"/>
      <arg name="right_usec" type="x" direction="in"/>
      <arg name="running" type="s" direction="in"/>
      <arg name="lever_presses" type="b" direction="in"/>
    </method>
    <!--
     Tells what is on a board: its condition (absent, waiting, in-step, out-of-step or finished), a
     FEN's piece field, all moves in SAN, and their result if any. The moves and the result are
     taken only if game_id is the game on the clock.
     -->
    <method name="SetBoard">
      <arg name="game_id" type="t" direction="in"/>
      <arg name="condition" type="s" direction="in"/>
      <arg name="placement" type="s" direction="in"/>
      <arg name="moves" type="as" direction="in"/>
      <arg name="result" type="s" direction="in"/>
    </method>
    <!--
     As SetBoard, for moves that begin from the FEN start. An empty one is the usual position.
     -->
    <method name="SetBoardFrom">
      <arg name="game_id" type="t" direction="in"/>
      <arg name="condition" type="s" direction="in"/>
      <arg name="placement" type="s" direction="in"/>
      <arg name="start" type="s" direction="in"/>
      <arg name="moves" type="as" direction="in"/>
      <arg name="result" type="s" direction="in"/>
    </method>
    <!--
     The board service says every second what is wrong with its board and its broadcast, if
     anything. After 3 s without this call, the clock takes the board for absent and says why.
     -->
    <method name="SetBoardHealth">
      <arg name="board_problem" type="s" direction="in"/>
      <arg name="broadcast_problem" type="s" direction="in"/>
    </method>
    <!--
     What the display shows, in words to be spoken.
     -->
    <method name="GetScreen">
      <arg name="words" type="s" direction="out"/>
    </method>
    <!--
     A picture of the display at this moment, as a PNG file. Two panels are side by side.
     -->
    <method name="GetScreenshot">
      <arg name="png" type="ay" direction="out"/>
    </method>
    <!--
     The time that left, right, white or black has at this moment. It is the total in byo-yomi,
     and negative in count-up.
     -->
    <method name="GetRemaining">
      <arg name="side" type="s" direction="in"/>
      <arg name="usec" type="x" direction="out"/>
    </method>
    <!--
     Where the records are: on the card, and those in use. Empty if nothing is being saved.
     -->
    <method name="GetFolders">
      <arg name="state" type="s" direction="out"/>
      <arg name="live" type="s" direction="out"/>
    </method>
    <!--
     Runs a command, written as on the command line, only if the game and the revision still
     match; else fails with Stale. Zero matches any. It takes every command but key.
     -->
    <method name="RunIf">
      <arg name="game_id" type="t" direction="in"/>
      <arg name="revision" type="t" direction="in"/>
      <arg name="command" type="s" direction="in"/>
    </method>
    <!--
     As RunIf, for up to 64 commands at one instant. If any is refused, none is carried out.
     lever, show-text and beep must be sent alone.
     -->
    <method name="RunAllIf">
      <arg name="game_id" type="t" direction="in"/>
      <arg name="revision" type="t" direction="in"/>
      <arg name="commands" type="as" direction="in"/>
    </method>
    <!--
     The whole status at this moment, as one line of JSON.
     -->
    <method name="GetStatus">
      <arg name="status" type="s" direction="out"/>
    </method>
    <!--
     Something other than the countdown changed. It carries the whole status, as JSON.
     -->
    <signal name="StatusChanged">
      <arg name="status" type="s"/>
    </signal>
    <!--
     A side finished its move with this number, which took used_usec and left it remaining_usec.
     -->
    <signal name="Moved">
      <arg name="side" type="s"/>
      <arg name="number" type="u"/>
      <arg name="used_usec" type="x"/>
      <arg name="remaining_usec" type="x"/>
      <arg name="stamp_usec" type="x"/>
      <arg name="game_id" type="t"/>
      <arg name="revision" type="t"/>
    </signal>
    <!--
     A side is in another period, or in its overtime.
     -->
    <signal name="PeriodChanged">
      <arg name="side" type="s"/>
      <arg name="period" type="u"/>
      <arg name="stamp_usec" type="x"/>
      <arg name="game_id" type="t"/>
      <arg name="revision" type="t"/>
    </signal>
    <!--
     One of the panel's keys went down or came up.
     -->
    <signal name="KeyChanged">
      <arg name="name" type="s"/>
      <arg name="down" type="b"/>
    </signal>
    <!--
     What is new on the display, in words to be spoken. The countdown and presses are left out.
     -->
    <signal name="ScreenChanged">
      <arg name="words" type="s"/>
    </signal>
    <!--
     A game ended. The reason is finish, flag, forfeit, board or replaced, and the result is * if
     there is none yet. A result that is entered later does not send it again.
     -->
    <signal name="GameEnded">
      <arg name="result" type="s"/>
      <arg name="reason" type="s"/>
      <arg name="stamp_usec" type="x"/>
      <arg name="game_id" type="t"/>
      <arg name="revision" type="t"/>
    </signal>
    <!--
     A side's final flag fell.
     -->
    <signal name="FlagFell">
      <arg name="side" type="s"/>
      <arg name="stamp_usec" type="x"/>
      <arg name="game_id" type="t"/>
      <arg name="revision" type="t"/>
    </signal>
    <!--
     The side to move in a game that is running or paused; else empty.
     -->
    <property name="Active" type="s" access="read"/>
    <!--
     Black's name, or empty.
     -->
    <property name="BlackName" type="s" access="read"/>
    <!--
     The time control, in canonical form.
     -->
    <property name="Control" type="s" access="read"/>
    <!--
     The side that moves first.
     -->
    <property name="First" type="s" access="read"/>
    <!--
     The side whose standing final flag fell first; else empty.
     -->
    <property name="FirstFlag" type="s" access="read"/>
    <!--
     Whether move counts change the period.
     -->
    <property name="ForcedCounter" type="b" access="readwrite"/>
    <!--
     Whether a final flag stops both clocks.
     -->
    <property name="Freeze" type="b" access="readwrite"/>
    <!--
     chess, go, shogi, draughts, scrabble or backgammon.
     -->
    <property name="Game" type="s" access="read"/>
    <!--
     The game's id.
     -->
    <property name="GameId" type="t" access="read"/>
    <!--
     The left side's US delay still to run at StampUSec.
     -->
    <property name="LeftDelayUSec" type="x" access="read"/>
    <!--
     The left flag: none, interim or final.
     -->
    <property name="LeftFlag" type="s" access="read"/>
    <!--
     The left side's finished moves.
     -->
    <property name="LeftMoves" type="u" access="read"/>
    <!--
     The left side's byo-yomi periods or Canadian moves left, or minutes of count-up, at StampUSec.
     -->
    <property name="LeftOvertime" type="u" access="read"/>
    <!--
     The left side's period, from 1. An overtime is the one after the last.
     -->
    <property name="LeftPeriod" type="u" access="read"/>
    <!--
     What the left time does from StampUSec on: -1 falls (after the delay), 1 rises, 0 stands.
     -->
    <property name="LeftRate" type="i" access="read"/>
    <!--
     The left side's time at StampUSec: the total in byo-yomi, negative in count-up.
     -->
    <property name="LeftRemainingUSec" type="x" access="read"/>
    <!--
     Whether the panel takes only start, pause and the lever.
     -->
    <property name="Locked" type="b" access="readwrite"/>
    <!--
     The option's number; 0 for a typed control.
     -->
    <property name="Option" type="u" access="read"/>
    <!--
     The result that the game was finished with; else empty.
     -->
    <property name="Result" type="s" access="read"/>
    <!--
     Steps with every change other than the countdown.
     -->
    <property name="Revision" type="t" access="read"/>
    <!--
     The right side's US delay still to run at StampUSec.
     -->
    <property name="RightDelayUSec" type="x" access="read"/>
    <!--
     The right flag: none, interim or final.
     -->
    <property name="RightFlag" type="s" access="read"/>
    <!--
     The right side's finished moves.
     -->
    <property name="RightMoves" type="u" access="read"/>
    <!--
     The right side's byo-yomi periods or Canadian moves left, or minutes of count-up, at StampUSec.
     -->
    <property name="RightOvertime" type="u" access="read"/>
    <!--
     The right side's period, from 1. An overtime is the one after the last.
     -->
    <property name="RightPeriod" type="u" access="read"/>
    <!--
     What the right time does from StampUSec on: -1 falls (after the delay), 1 rises, 0 stands.
     -->
    <property name="RightRate" type="i" access="read"/>
    <!--
     The right side's time at StampUSec: the total in byo-yomi, negative in count-up.
     -->
    <property name="RightRemainingUSec" type="x" access="read"/>
    <!--
     Whether the clock beeps.
     -->
    <property name="Sound" type="b" access="readwrite"/>
    <!--
     The CLOCK_MONOTONIC instant of the last change, at which the time properties held.
     -->
    <property name="StampUSec" type="x" access="read"/>
    <!--
     ready, running, paused or over.
     -->
    <property name="State" type="s" access="read"/>
    <!--
     Where White sits.
     -->
    <property name="White" type="s" access="read"/>
    <!--
     White's name, or empty.
     -->
    <property name="WhiteName" type="s" access="read"/>
  </interface>
</node>
