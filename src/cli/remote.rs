//! The commands that talk to a running clock.

use super::status_text::in_words;
use crate::api::{Command, Status};
use crate::api::{VERBS, Verb};
use crate::clients::connection::client::{Client, ClientError};
use crate::system::Bus;
use crate::system::Failure;
use clap::{Arg, ArgMatches, value_parser};
use std::io::{Write, stdout};
use std::path::Path;

/// One subcommand for each word of the vocabulary.
pub fn verbs() -> impl Iterator<Item = clap::Command> {
    VERBS.iter().map(|verb| {
        let condition = |name, help| {
            Arg::new(name).long(name).value_name("N").value_parser(value_parser!(u64)).help(help)
        };
        clap::Command::new(verb.name)
            .about(verb.help)
            .args(verb.arguments.split_whitespace().map(argument))
            .arg(condition("if-game", "Do nothing unless this is still the game's id"))
            .arg(condition("if-revision", "Do nothing unless this is still the revision"))
    })
}

fn argument(usage: &'static str) -> Arg {
    let argument = Arg::new(usage).value_name(usage.trim_matches(['[', ']', '.']));
    let argument = argument.required(!usage.starts_with('[')).allow_hyphen_values(usage == "TIME");
    if usage.contains("...") { argument.num_args(1..) } else { argument }
}

pub async fn send(bus: &Bus, name: &str, matches: &ArgMatches) -> Result<(), Failure> {
    let usage = VERBS.iter().find(|verb| verb.name == name).map_or("", |verb: &Verb| verb.arguments);
    let words = usage.split_whitespace().filter_map(|id| matches.get_many::<String>(id)).flatten();
    let text = words.fold(name.to_owned(), |text, word| format!("{text} {word}"));
    let command: Command = text.parse()?;
    let client = Client::connect(bus).await?;
    let before = if is_reported(&command) { Some(client.status().await?) } else { None };
    let mut condition = ["if-game", "if-revision"].map(|id| matches.get_one(id).copied().unwrap_or(0_u64));
    if let Some(before) = before.as_ref().filter(|_| command == Command::Revert && condition[1] == 0) {
        // What is reported as undone must be what was undone, even if a player presses meanwhile.
        condition[1] = before.revision;
    }
    match condition {
        [0, 0] => client.send(&command).await?,
        [game, revision] => client.proxy.run_if(game, revision, &text).await.map_err(ClientError::from)?,
    }
    if let Some(before) = before {
        writeln!(stdout(), "{}", report(&command, &before, &client.status().await?).join("\n"))?;
    }
    super::explain::warn_after(name, &client).await;
    Ok(())
}

/// These say what they did. The other commands print nothing, and scripts rely on that.
fn is_reported(command: &Command) -> bool {
    use Command::{
        AddTimeToBoth, CarriedOver, ChangeControl, IllegalMove, NextGame, QuickplayBonus, Rematch, Reopen,
        Revert, SetIllegal, SwapColours, TakeBack,
    };
    matches!(
        command,
        TakeBack
            | Revert
            | IllegalMove(_)
            | SetIllegal(..)
            | ChangeControl(_)
            | SwapColours
            | AddTimeToBoth(_)
            | QuickplayBonus
            | Reopen(_)
            | CarriedOver
            | Rematch
            | NextGame(..)
    )
}

/// What a command did, and how the clock stands after it.
fn report(command: &Command, before: &Status, after: &Status) -> Vec<String> {
    let done = match (&before.revert, after.repairs.last()) {
        (Some(undone), _) if *command == Command::Revert => format!("Undone: {undone}."),
        (_, _) if *command == Command::SwapColours => format!("Done: White is now on the {}.", after.white),
        (_, _) if *command == Command::Rematch => format!("Done: the rematch, as game {}.", after.game_id),
        (_, Some(repair)) if after.repairs != before.repairs || matches!(command, Command::NextGame(..)) => {
            format!("Done: {}.", repair.what)
        }
        (_, _) => "That changed nothing.".to_owned(),
    };
    let took_back = matches!(*command, Command::IllegalMove(player) if before.take_back == Some(player.side(before.white)));
    let press = took_back.then(|| "That side's press is taken back.".to_owned());
    [done].into_iter().chain(press).chain(in_words(after)).chain(after.alert.clone()).collect()
}

pub async fn status(bus: &Bus, json: bool) -> Result<(), Failure> {
    let status = Client::connect(bus).await?.status().await?;
    Ok(writeln!(stdout(), "{}", if json { status.to_json() } else { in_words(&status).join("\n") })?)
}

pub async fn screenshot(bus: &Bus, file: &Path) -> Result<(), Failure> {
    if file.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
        return Err("the picture is a PNG; end the file's name in .png".into());
    }
    let png = Client::connect(bus).await?.proxy.get_screenshot().await.map_err(ClientError::from)?;
    if file == Path::new("-") {
        stdout().write_all(&png)?;
        return Ok(stdout().flush()?);
    }
    Ok(std::fs::write(file, png).map_err(|error| format!("cannot write {}: {error}", file.display()))?)
}
