//! A scene in characters, each twice as tall as it is wide.

use super::scene::{Area, Look, Marker, Role, Scene, Stance, Stroke, boxes, wrapped};
use super::zone::Zone;
use crate::analysis::{Bounds, Piece, Vec2};
use crate::language::pitch::{CENTRE_CIRCLE, HALF_WIDTH};
use crate::model::Team;
use crate::print::verdict::point;

const MAX_KEY_LINES: usize = 12;

struct Grid {
    cells: Vec<Vec<char>>,
    /// Metres in a column.
    scale: f64,
}

impl Grid {
    fn cell(&self, at: Vec2) -> (usize, usize) {
        let place = |value: f64, count: usize| {
            ((count / 2) as f64 + value.round()).clamp(0.0, count as f64 - 1.0) as usize
        };
        (
            place(at.x / self.scale, self.cells[0].len()),
            place(at.y / self.scale / 2.0, self.cells.len()),
        )
    }

    fn centre(&self, column: usize, row: usize) -> Vec2 {
        let offset = |index: usize, count: usize| index as f64 - (count / 2) as f64;
        Vec2::new(
            offset(column, self.cells[0].len()),
            2.0 * offset(row, self.cells.len()),
        ) * self.scale
    }

    fn put(&mut self, at: Vec2, glyph: char) {
        let (column, row) = self.cell(at);
        self.cells[row][column] = glyph;
    }

    /// Writes around a place, or as near to it as hides no player and no ball.
    fn write(&mut self, at: Vec2, text: &str) {
        let ((column, row), columns) = (self.cell(at), self.cells[0].len());
        let length = text.chars().count().min(columns);
        let spot = |down: isize, right: isize| {
            let start = (column.saturating_add_signed(right))
                .saturating_sub((length.max(1) - 1) / 2)
                .min(columns - length);
            let row = row.saturating_add_signed(down).min(self.cells.len() - 1);
            (row, start)
        };
        let is_free = |&(row, start): &(usize, usize)| {
            let around =
                &self.cells[row][start.saturating_sub(1)..(start + length + 1).min(columns)];
            (around.iter()).all(|c| !c.is_ascii_digit() && !"●[]()".contains(*c))
        };
        let mut spots = [0, 1, -1, 2, -2]
            .into_iter()
            .flat_map(|down| [0, 1, -1, 2, -2, 3, -3, 4, -4].map(|right| spot(down, right)));
        let (row, start) = spots.find(is_free).unwrap_or(spot(0, 0));
        for (cell, glyph) in self.cells[row][start..].iter_mut().zip(text.chars()) {
            *cell = glyph;
        }
    }

    fn trace(&mut self, from: Vec2, to: Vec2, glyph: char) {
        let steps = ((to - from).length() / self.scale * 2.0).ceil().max(1.0);
        for step in 0..=steps as u32 {
            self.put(from + (to - from) * (f64::from(step) / steps), glyph);
        }
    }

    fn fill(&mut self, piece: &Piece, glyph: char) {
        let (bounds, mut is_seen) = (piece.bounds(), false);
        let ((left, top), (right, bottom)) = (self.cell(bounds.min), self.cell(bounds.max));
        for (row, column) in
            (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)))
        {
            // Cells are coarse, so a rectangle takes each that it touches.
            if matches!(piece, Piece::Rectangle(_)) || piece.contains(self.centre(column, row)) {
                (self.cells[row][column], is_seen) = (glyph, true);
            }
        }
        if !is_seen && Bounds::ground().contains(piece.middle()) {
            self.put(piece.middle(), glyph);
        }
    }

    fn shade(&mut self, zone: &Zone) {
        for row in 0..self.cells.len() {
            for column in 0..self.cells[row].len() {
                if zone.contains(self.centre(column, row)) {
                    self.cells[row][column] = '░';
                }
            }
        }
    }

    fn lines(&mut self) {
        // A bit for each neighbour that a cell's line joins: left, right, up, down.
        let mut joins = vec![vec![0; self.cells[0].len()]; self.cells.len()];
        let halfway = Bounds::new(Vec2::new(0.0, -HALF_WIDTH), Vec2::new(0.0, HALF_WIDTH));
        for lines in boxes().into_iter().chain([halfway]) {
            let ((left, top), (right, bottom)) = (self.cell(lines.min), self.cell(lines.max));
            for (row, column) in [top, bottom]
                .into_iter()
                .flat_map(|row| (left..right).map(move |column| (row, column)))
            {
                joins[row][column] |= 2;
                joins[row][column + 1] |= 1;
            }
            for (row, column) in (top..bottom).flat_map(|row| [(row, left), (row, right)]) {
                joins[row][column] |= 8;
                joins[row + 1][column] |= 4;
            }
        }
        for degrees in (0..360).step_by(30) {
            let (column, row) = self.cell(Vec2::toward(degrees.into()) * CENTRE_CIRCLE);
            if self.cells[row][column] == ' ' {
                self.cells[row][column] = '·';
            }
        }
        let glyphs: Vec<char> = " ───│┘└┴│┐┌┬│┤├┼".chars().collect();
        for (cell, joins) in self
            .cells
            .iter_mut()
            .flatten()
            .zip(joins.into_iter().flatten())
            .filter(|(_, joins)| *joins != 0)
        {
            *cell = glyphs[joins];
        }
    }
}

/// Of a region for the ball, the zone shows the part that counts.
fn glyph(area: &Area, scene: &Scene) -> char {
    match (area.look.role, area.piece) {
        (Role::Ball, _) if !scene.zone.is_empty() => ' ',
        (Role::Forbidden, _) => '×',
        (_, Piece::Point(_)) => '+',
        (Role::Ball | Role::Condition, _) => '░',
        _ => '▒',
    }
}

fn is_ghost(marker: &Marker) -> bool {
    marker.is_second || marker.stance == Stance::Assumed
}

fn entry(glyph: char, text: &str, look: Look) -> String {
    let idle = if look.is_idle { " (not told now)" } else { "" };
    format!("{glyph} {text}{idle}")
}

/// The picture, its key and its notes. `columns` is made to fit between 41 and 161.
pub fn text(scene: &Scene, columns: usize) -> String {
    let columns = (columns.clamp(41, 161) - 1) | 1;
    let size = Bounds::ground().max * 2.0;
    let scale = size.x / columns as f64;
    let mut grid = Grid {
        cells: vec![vec![' '; columns]; (size.y / scale / 2.0) as usize | 1],
        scale,
    };
    let (named, mut areas): (Vec<_>, Vec<_>) = scene
        .areas
        .iter()
        .partition(|area| area.look.role == Role::Named);
    areas.sort_by_key(|area| area.look.role as u8);
    let (points, areas): (Vec<_>, Vec<_>) = areas
        .into_iter()
        .partition(|area| matches!(area.piece, Piece::Point(_)));
    grid.shade(&scene.zone);
    for area in areas.iter().filter(|area| glyph(area, scene) != ' ') {
        grid.fill(&area.piece, glyph(area, scene));
    }
    grid.lines();
    for area in named.iter().filter(|area| !area.label.is_empty()) {
        let bounds = area
            .piece
            .bounds()
            .intersection(Bounds::ground())
            .unwrap_or(Bounds::ground());
        let is_box = matches!(area.piece, Piece::Rectangle(_));
        grid.write(
            if is_box {
                Vec2::new(
                    bounds.centre().x,
                    (bounds.min.y + 2.0 * scale).min(bounds.centre().y),
                )
            } else {
                area.piece.middle()
            },
            &area.label,
        );
    }

    let mut key = Vec::from_iter((!scene.zone.is_empty()).then(|| format!("░ {}", Zone::KEY)));
    let labelled = (areas.iter().chain(&points)).filter(|area| !area.label.is_empty());
    key.extend(labelled.map(|area| entry(glyph(area, scene), &area.label, area.look)));
    for call in &scene.calls {
        let text = format!("{}, at {}", call.label, point(call.at));
        key.push(entry('*', &text, call.look));
    }
    for arrow in &scene.arrows {
        let body = match (arrow.look.role, arrow.stroke) {
            (Role::Forbidden, _) => '×',
            (_, Stroke::Pass) => '•',
            (_, Stroke::Dribble) => '~',
            (_, Stroke::Move | Stroke::Tie) => '.',
        };
        let way = arrow.to - arrow.from;
        if way.length() < 3.0 {
            continue;
        }
        let tip = arrow.to - way * (2.0 * scale / way.length()).min(0.5);
        let eighth = (way.y.atan2(way.x).to_degrees() / 45.0)
            .round()
            .rem_euclid(8.0) as usize;
        grid.trace(arrow.from, tip, body);
        grid.put(tip, ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][eighth % 8]);
        if !arrow.label.is_empty() {
            let text = format!("{} to {}", arrow.label, point(arrow.to));
            key.push(entry(body, &text, arrow.look));
        }
    }
    for area in &points {
        grid.fill(&area.piece, glyph(area, scene));
    }
    for ball in &scene.balls {
        grid.put(*ball, '●');
    }
    let mut markers: Vec<_> = scene.markers.iter().collect();
    markers.sort_by_key(|marker| is_ghost(marker));
    for marker in &markers {
        let label = if marker.team == Team::Opp {
            format!("[{}]", marker.label)
        } else {
            marker.label.clone()
        };
        grid.write(
            marker.at,
            &if is_ghost(marker) {
                format!("({label})")
            } else {
                label
            },
        );
    }

    let signs = [
        (!scene.balls.is_empty(), "● ball"),
        (
            markers.iter().any(|marker| marker.team == Team::Opp),
            "[n] opponent",
        ),
        (
            scene.markers.iter().any(is_ghost),
            "(n) home, goal or assumed",
        ),
        (true, "our goal is on the left"),
    ];
    key.dedup();
    if key.len() > MAX_KEY_LINES {
        key.splice(
            MAX_KEY_LINES..,
            [format!("and {} more", key.len() - MAX_KEY_LINES)],
        );
    }
    key.push(
        signs
            .iter()
            .filter(|(is_used, _)| *is_used)
            .map(|(_, sign)| *sign)
            .collect::<Vec<_>>()
            .join("  "),
    );
    let rows = grid
        .cells
        .iter()
        .map(|row| row.iter().collect::<String>().trim_end().to_owned())
        .filter(|row| !row.is_empty());
    rows.chain(key)
        .chain(scene.notes.iter().flat_map(|note| wrapped(note, columns)))
        .collect::<Vec<_>>()
        .join("\n")
}
