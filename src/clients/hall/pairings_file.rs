//! A pairings file that is named on the command line.

use super::pairings::{self, Choices, Preview};
use crate::api::one_line;
use crate::system::Failure;
use std::fs::File;
use std::io::{Read, Write, stdin, stdout};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct PairingsFile {
    /// A table, an .xlsx workbook or a PGN file; - reads standard input
    file: PathBuf,
    /// Print who would sit where, and send nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub choices: Choices,
}

impl PairingsFile {
    /// Refuses a file that leaves anything open. It names the byes and the skipped lines on standard error.
    pub fn read(&self) -> Result<Preview, Failure> {
        let preview = self.preview().map_err(|problem| format!("{}: {problem}", self.file.display()))?;
        for bye in &preview.byes {
            eprintln!("no game for {}: {}", bye.player.name, bye.reason);
        }
        for skipped in &preview.skipped {
            let text = one_line(&skipped.text);
            eprintln!("skipped line {}, since {}: {text}", skipped.line, skipped.why);
        }
        Ok(preview)
    }

    /// Prints each board, White and Black, with tabs between them.
    pub fn print(&self) -> Result<(), Failure> {
        let mut output = stdout().lock();
        for pairing in self.read()?.pairings {
            writeln!(output, "{}\t{}\t{}", pairing.board, pairing.white.name, pairing.black.name)?;
        }
        Ok(())
    }

    fn preview(&self) -> Result<Preview, Failure> {
        let is_stdin = self.file == Path::new("-");
        let input: Box<dyn Read> =
            if is_stdin { Box::new(stdin()) } else { Box::new(File::open(&self.file)?) };
        let mut bytes = Vec::new();
        // One byte more than the limit shows that the file is too large.
        input.take(pairings::SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(pairings::read(&bytes, &self.choices)?.certain()?)
    }
}
