//! `flagfall games`: a line for each recorded game. It needs no running clock.

use super::games::recorded_ids;
use super::status_text::result_in_short;
use crate::api::one_line;
use crate::engine::Micros;
use crate::system::Failure;
use crate::system::game_list::{CacheFile, Filter, FilterWords, GameList, Summary};
use crate::system::paths::StatePaths;
use jiff::tz::TimeZone;
use std::io::{self, BufWriter, Write, stdout};

#[derive(clap::Args)]
pub struct Games {
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterWords,
}

pub fn run(paths: &StatePaths, options: &Games) -> Result<(), Failure> {
    let filter = Filter::parse(&options.filter)?;
    let ids = recorded_ids(paths)?;
    let cache = CacheFile::of(paths);
    let mut list = cache.load();
    list.keep_only(&ids);
    let printed = print(&mut list, paths, &ids, &filter, options);
    // What has been read is worth keeping even if the reader left early, as `head` does.
    cache.save(&list);
    Ok(printed?)
}

fn print(
    list: &mut GameList,
    paths: &StatePaths,
    ids: &[u64],
    filter: &Filter,
    options: &Games,
) -> io::Result<()> {
    let zone = TimeZone::system();
    let mut out = BufWriter::new(stdout().lock());
    let mut has_heading = false;
    for &id in ids {
        match list.summary(paths, id, &zone) {
            Ok(game) if !filter.takes(&game) => {}
            Ok(game) if options.json => writeln!(out, "{}", game.json)?,
            Ok(game) => {
                if !has_heading {
                    writeln!(out, "{}", heading())?;
                    has_heading = true;
                }
                writeln!(out, "{}", in_one_line(&game, options.filter.search.is_some()))?;
            }
            Err(problem) => {
                out.flush()?;
                eprintln!("flagfall: game {id} cannot be read: {problem}");
            }
        }
    }
    if !options.json && !has_heading {
        match (ids.is_empty(), filter.takes_every_game()) {
            (true, _) => writeln!(out, "No games are recorded yet.")?,
            (false, true) => writeln!(out, "{}", heading())?,
            (false, false) => writeln!(out, "No recorded game matches.")?,
        }
    }
    out.flush()
}

fn heading() -> String {
    format!("{:>6}  {:16}  {:>5}  {:>8}  {:12}  Control", "Id", "Date (UTC)", "Moves", "Length", "End")
}

fn in_one_line(game: &Summary, with_names: bool) -> String {
    let Summary { id, moves, control, white, black, .. } = game;
    let ending = game.result.map_or_else(|| game.ending.clone(), |result| result_in_short(game.kind, result));
    let date = game.utc_date.replace('T', " ");
    let length = Micros::seconds(game.elapsed.floor_units(Micros::seconds(1))).to_string();
    let mut line = format!("{id:>6}  {date:.16}  {moves:>5}  {length:>8}  {ending:12}  {control}");
    if let Some(standing) = &game.standing {
        line += &format!("  {standing}");
    }
    if with_names && !(white.is_empty() && black.is_empty()) {
        let [white, black] = [white, black].map(|name| if name.is_empty() { "?" } else { name });
        line += &format!("  {white} - {black}");
    }
    one_line(&line)
}
