//! Fits a scene to a terminal's size, as lines of text.

use crate::api::one_line;
use crate::engine::Side;

use super::Scene;
use super::keys::{Hold, LEGEND};
use crate::clock::screen::Frame;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Picture(String),
    /// Cut at the right edge.
    Plain(String),
    /// Left to the terminal to wrap, so that it can be copied in one piece.
    Note(String),
}

impl Line {
    pub fn rows(&self, columns: usize) -> usize {
        match self {
            Self::Note(text) => {
                // Any character beyond ASCII may be two columns wide.
                let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
                width.div_ceil(columns).max(1)
            }
            Self::Picture(_) | Self::Plain(_) => 1,
        }
    }
}

/// Where rows are short the log goes first, then the legend, then the picture. The notes stay.
pub fn lay_out(scene: &Scene, columns: usize, rows: usize) -> Vec<Line> {
    let notes: Vec<Line> =
        scene.notes.iter().flat_map(|note| note.lines()).map(|l| Line::Note(one_line(l))).collect();
    let room = rows.saturating_sub(notes.iter().map(|note| note.rows(columns)).sum());
    let panels = |draw: fn(&Frame) -> Vec<String>| scene.frames.iter().map(draw).collect::<Vec<_>>();
    let fitting = |picture: Vec<String>, rows_below| {
        (picture[0].chars().count() <= columns && picture.len() + rows_below < room).then_some(picture)
    };
    let picture = fitting(side_by_side(&panels(half_blocks)), LEGEND.len())
        .or_else(|| fitting(side_by_side(&panels(braille)), 0))
        .or_else(|| fitting(panels(braille).join(&"─".repeat(Frame::WIDTH as usize / 2)), 0));
    let mut lines = match picture {
        Some(picture) => with_status(picture, scene),
        None => vec![Line::Plain("Enlarge the window to see the display.".to_owned())],
    };
    lines.extend(LEGEND.map(|line| Line::Plain(line.to_owned())));
    lines.truncate(room);
    let hidden = scene.log.len().saturating_sub(room - lines.len());
    lines.extend(notes);
    lines.extend(scene.log.iter().skip(hidden).map(|line| Line::Plain(one_line(line.trim_end()))));
    lines
}

fn side_by_side(panels: &[Vec<String>]) -> Vec<String> {
    let row = |y: usize| panels.iter().map(|panel| panel[y].as_str()).collect::<Vec<_>>().join(" │ ");
    (0..panels[0].len()).map(row).collect()
}

fn with_status(picture: Vec<String>, scene: &Scene) -> Vec<Line> {
    let width = picture[0].chars().count();
    let half = |side| if scene.lever_up == side { "▀▀ up ▀▀" } else { "▄ down ▄" };
    let hold = match scene.hold {
        Hold::Off if scene.dim => "dimmed".to_owned(),
        Hold::Off => String::new(),
        Hold::Armed => "hold which button?".to_owned(),
        Hold::Down(key) => format!("holding {}: any key lets go", key.name()),
    };
    let middle = format!("{hold} {}", if scene.tone { "♪ BEEP" } else { "" });
    let (left, right) = (half(Side::Left), half(Side::Right));
    let between = width - 2 * left.chars().count();
    let status = Line::Plain(format!("{left}{:^between$}{right}", middle.trim()));
    picture.into_iter().map(Line::Picture).chain([status]).collect()
}

/// One character for 1x2 pixels.
fn half_blocks(frame: &Frame) -> Vec<String> {
    characters(frame, 1, 2, |x, y| match (frame.pixel(x, y), frame.pixel(x, y + 1)) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    })
}

/// One character for 2x4 pixels.
fn braille(frame: &Frame) -> Vec<String> {
    const BLANK: u32 = 0x2800;
    /// Where the dot of each bit lies, lowest bit first.
    const DOTS: [(u32, u32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    characters(frame, 2, 4, |x, y| {
        let bits =
            DOTS.iter().rev().fold(0, |bits, (dx, dy)| bits << 1 | u32::from(frame.pixel(x + dx, y + dy)));
        // Some fonts draw the empty pattern as eight rings.
        char::from_u32(BLANK + bits).filter(|_| bits != 0).unwrap_or(' ')
    })
}

fn characters(frame: &Frame, width: usize, height: usize, at: impl Fn(u32, u32) -> char) -> Vec<String> {
    let row = |y| (0..Frame::WIDTH).step_by(width).map(|x| at(x, y)).collect();
    (0..frame.height()).step_by(height).map(row).collect()
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::BinaryColor;
    use embedded_graphics::prelude::*;

    use super::*;

    fn scene() -> Scene {
        let mut scene = Scene::new(vec!["x".repeat(130)]);
        let lit = [(0, 0), (1, 1), (1, 3)].map(|(x, y)| Pixel(Point::new(x, y), BinaryColor::On));
        let Ok(()) = scene.frames[0].draw_iter(lit);
        scene.log.extend(["one", "two", "three", "four", "\x1b[2Jfive\n"].map(String::from));
        scene
    }

    #[test]
    fn a_wide_terminal_gets_half_blocks_and_80x24_gets_braille() {
        assert_eq!(lay_out(&scene(), 128, 40)[0], Line::Picture(format!("{:128}", "▀▄")));
        assert_eq!(lay_out(&scene(), 80, 24)[0], Line::Picture(format!("{:64}", "⢑")));
    }

    #[test]
    fn two_panels_go_side_by_side_or_else_one_above_the_other() {
        let mut scene = scene();
        scene.frames.insert(0, Frame::new(64));
        assert_eq!(lay_out(&scene, 259, 40)[0], Line::Picture(format!("{:128} │ {:128}", "", "▀▄")));
        assert_eq!(lay_out(&scene, 131, 24)[0], Line::Picture(format!("{:64} │ {:64}", "", "⢑")));
        assert_eq!(lay_out(&scene, 80, 40)[17], Line::Picture(format!("{:64}", "⢑")));
    }

    #[test]
    fn the_notes_are_whole_and_nothing_overflows_at_any_size_that_can_hold_them() {
        let scene = scene();
        for columns in [40, 64, 80, 127, 128, 200] {
            for rows in 4..45 {
                let lines = lay_out(&scene, columns, rows);
                assert!(lines.contains(&Line::Note(scene.notes[0].clone())));
                assert!(
                    lines.iter().map(|line| line.rows(columns)).sum::<usize>() <= rows,
                    "{columns}x{rows}"
                );
            }
        }
    }

    #[test]
    fn the_newest_log_line_is_last_and_has_no_control_characters() {
        assert_eq!(lay_out(&scene(), 80, 24).pop(), Some(Line::Plain(" [2Jfive".to_owned())));
    }
}
